#pragma once

#include "content/frame_fit.hpp"
#include "scene/world.hpp"

namespace diorama::internal::scene {

/// Whether a sprite's pivot is counted from its bottom.
inline bool points_up(const World& world, const Sprite& sprite) {
    return world.view.y_up && sprite.space.value_or(world.layers[sprite.layer].space) == Space::world;
}

} // namespace diorama::internal::scene
