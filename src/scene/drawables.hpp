#pragma once

#include "scene/pool.hpp"

#include <diorama/core/transform.hpp>
#include <diorama/draw/style.hpp>

#include <vector>

namespace diorama {
class Frame;
}

namespace diorama::internal::scene {

struct World;

/// One entity's component, on its way into a frame.
struct Submission {
    const World& world;
    Index entity;
    Frame& frame;
    const Affine& place; ///< The entity's, in the world.
    double back;         ///< The fraction of the last step that is undone.
};

/// A kind of component, other than a sprite, that adds something to a frame.
struct Drawable {
    const Pool* pool;
    void (*submit)(void* component, const Submission& to);
    /// Null for one that is not drawn itself, such as a light.
    const Style* (*style)(const void* component);
};

/// In the sequence that one entity's are drawn. Its sprite comes after the first, the tile map.
std::vector<Drawable> built_in_drawables(World& world);

} // namespace diorama::internal::scene
