#pragma once

#include "content/particles/columns.hpp"
#include "content/particles/flight.hpp"
#include "draw/stamps.hpp"

#include <diorama/content/particles.hpp>

/// The work that is done for every particle, in vector code. Each instruction set does the same operations in
/// the same order, with no fused or approximate ones, and so gives the same bits.
namespace diorama::internal::content {

/// How far some particles reach.
struct Extent {
    draw::Bounds centres;
    float scale_squared = 0; ///< The greatest.
    float speed_squared = 0;
};

/// Flies every particle on to the moment `time`. Returns the extent of the living, and adds the places of the
/// rest to `dead`.
Extent fly(Columns& columns, const Flight& flight, double time, std::vector<std::uint32_t>& dead);

/// How particles look at one moment.
struct Sitting {
    const Particles& settings;
    double time;
    Flight flight; ///< From the moment that the columns hold to this one.
    int frames;
};

/// Fills `stamps` with the particles from `first` on, as many as it holds.
void pose(const Columns& columns, std::size_t first, const Sitting& sitting, draw::Stamps& stamps);

/// Those two, for one instruction set.
struct ParticleKernels {
    decltype(&content::fly) fly;
    decltype(&content::pose) pose;
};

/// Best first.
std::vector<ParticleKernels> supported_particle_kernels();

/// The ones in use: the best, unless a test has put others here.
ParticleKernels& particle_kernels();

} // namespace diorama::internal::content
