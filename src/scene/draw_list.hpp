#pragma once

#include "scene/items.hpp"

#include <diorama/core/limits.hpp>
#include <diorama/core/transform.hpp>

#include <vector>

namespace diorama {
class Frame;
}

namespace diorama::internal::scene {

struct World;

/// The enabled entities, flattened in sequence, and kept until the hierarchy or a set of components changes.
/// Walking it composes each world transform from its parent's, which is on a stack. That reads less memory
/// than keeping world transforms would, and needs no record of what a game has written to.
class DrawList {
public:
    void changed() { stale_ = true; }

    /// A component was added, removed or switched. False if its kind makes no difference.
    bool changed(const Pool& pool, const World& world);

    /// Gives the frame the active cameras, with the fraction `back` of the last step undone.
    void submit_cameras(const World& world, Frame& frame, double back);

    /// Adds the draws, likewise.
    void submit(World& world, Frame& frame, double back);

private:
    /// An entity's rotation when it was last drawn: a sine and cosine cost more than all the rest.
    struct Turn {
        Angle angle;
        Vec2 direction{1, 0};
    };

    void refresh(const World& world);
    Affine to_affine(const Transform& transform, Index index);
    void submit_items(const World& world, Frame& frame, double back);

    bool stale_ = true;
    Items items_;
    std::vector<Camera> cameras_;
    std::vector<Turn> turns_;
    std::array<Affine, limits::nesting + 1> places_; ///< Of the entity being drawn and its ancestors.
};

} // namespace diorama::internal::scene
