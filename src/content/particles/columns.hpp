#pragma once

#include "draw/bounds.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace diorama::internal::content {

/// Particles, oldest first, with one array for each of their numbers. A particle's place is where it was
/// born, in doubles, plus how far it has gone, so distance from the origin costs no precision.
struct Columns {
    /// The most that a kernel takes at once. Every array has room for whole groups.
    static constexpr std::size_t group = 16;

    std::vector<double> origin_x, origin_y, born;
    std::vector<float> x, y, velocity_x, velocity_y, lifetime;
    std::vector<float> axis_x, axis_y; ///< Where its +x pointed at birth, as long as its scale.
    std::vector<float> spin;           ///< Turns a second.
    std::vector<float> luck;           ///< From 0 up to 1: chooses a random frame.
    std::size_t count = 0;

    /// Makes room for this many in all.
    void make_room(std::size_t wanted);

    /// Closes the gaps left by the particles at these rising places, keeping the order of the rest.
    void remove(std::span<const std::uint32_t> dead);

private:
    template <class Visit>
    void each_array(Visit visit);
};

} // namespace diorama::internal::content
