#pragma once

#include "art.hpp"
#include "world.hpp"

#include <diorama/draw/frame.hpp>

namespace runner {

/// Draws the gems, the enemies, the hero and the lighthouse's beam straight from the World, `blend` of the
/// way through its last step. `flash` is a material of the built-in shader of that name.
void draw_actors(Frame& frame, const Art& art, MaterialId flash, const World& world, double blend);

} // namespace runner
