#pragma once

#include "content/particles/kernels.hpp"

#include <diorama/content/particles.hpp>

namespace diorama::internal::content {

/// Births that emit() has asked for.
struct Request {
    std::int64_t count = 0;
    std::optional<Affine> place; ///< The emitter's by default.
};

/// All that a step changes.
struct Population {
    Columns columns;
    Extent extent;
    double time = 0;
    std::optional<Affine> place; ///< The emitter's, at the end of the last step.
    bool started = false;
    bool local = false;
    double owed = 0;            ///< The part of a birth that the rate has paid for.
    double streamed = 0;        ///< Births that the rate has been due, whether or not there was room.
    double burst_time = -1;     ///< Bursts up to here have been.
    std::vector<Request> asked; ///< Not yet born.
    std::int64_t answered = 0;  ///< By emit(), before those.
};

/// What LiveParticles holds.
struct Swarm {
    static Swarm& of(Particles& particles);

    /// Null before it is first needed.
    static const Swarm* find(const Particles& particles) { return particles.live.swarm_.get(); }

    /// Keeps the present, so that the steps from here can be taken back.
    void mark();
    void return_to_mark();

    Population now;
    Population marked;
    bool has_mark = false;

    // Scratch, kept for its capacity.
    std::vector<std::uint32_t> dead;
    mutable std::vector<draw::Quad> kinds;
};

/// Throws Error, with the field as its place, for a setting that is out of range.
void validate(const Particles& particles);

/// How many its rate and bursts can keep alive at once.
double most_alive(const Particles& particles);

/// Seconds until the last particle has died; infinite when it loops.
double time_left(const Particles& particles);

inline double longest_life(const Particles& particles) {
    return std::max(particles.lifetime.min, particles.lifetime.max);
}

} // namespace diorama::internal::content
