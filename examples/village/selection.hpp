#pragma once

#include "level.hpp"

#include <diorama/app/app.hpp>

namespace village {

/// The villager who is drawn under the pointer, or none.
Entity villager_under_pointer(const App& app, const Scene& scene);

/// The villager nearest the player, or none if they are all out of earshot.
Entity villager_nearby(const Level& level);

/// At most one character, with an outline around it.
class Selection {
public:
    [[nodiscard]] Entity entity() const { return entity_; }
    void set(Scene& scene, Entity entity);

    /// Keeps the outline to the frames that the character shows. Call it before drawing.
    void follow(Scene& scene) const;

private:
    Entity entity_;
    std::vector<Entity> outlines_;
};

} // namespace village
