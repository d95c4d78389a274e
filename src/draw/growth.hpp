#pragma once

#include "draw/records.hpp"

#include <array>
#include <span>

/// Shaders such as an outline draw beyond a sprite, so it is made larger for them. An untextured sprite
/// counts as having a texel for each unit.
namespace diorama::internal::draw {

/// The looks that draw one with `texels` more on each side that is an edge of its sprite, where it reads as
/// clear. An edge of the frame just moves out; one that cuts through the frame, or through a run of its
/// copies, gets a strip of its own. Copies with gaps between them each grow into half of the gap.
std::span<const Look> grown_pieces(const Quad& quad, const Look& look, float texels, Wrap wrap_x, Wrap wrap_y,
                                   std::array<Look, 9>& room);

/// The look with its edges around those pieces.
Look grown(const Quad& quad, Look look, float texels);

/// The most that growing by one texel moves a corner of any of the quads.
double growth_step(std::span<const Quad> quads, std::span<const Look> looks);

} // namespace diorama::internal::draw
