#pragma once

#include "draw/records.hpp"

#include <span>

/// Shaders such as an outline draw beyond a sprite's frame, so its quad is made larger for them.
namespace diorama::draw {

/// The look with `texels` more on each side that is an edge of the frame, which read as clear. An axis that
/// repeats has no such edge. An untextured sprite counts as having a texel for each unit.
Look grown(const Quad& quad, Look look, float texels);

/// The most that growing by one texel moves a corner of any of the quads.
double growth_step(std::span<const Quad> quads, std::span<const Look> looks);

} // namespace diorama::draw
