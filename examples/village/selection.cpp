#include "selection.hpp"

#include <diorama/draw/sprite.hpp>

namespace village {

Entity villager_under_pointer(const App& app, const Scene& scene) {
    for (const Entity part : scene.entities(app.pick(app.input().mouse_screen(), PickBy::alpha))) {
        for (Entity owner = part; owner; owner = scene.parent(owner)) {
            if (scene.find<Villager>(owner) != nullptr) {
                return owner;
            }
        }
    }
    return {};
}

Entity villager_nearby(const Level& level) {
    Entity nearest;
    double least = 64;
    for (const Entity villager : level.villagers) {
        const double distance = length(place_of(level.scene, villager) - place_of(level.scene, level.player));
        if (distance < least) {
            nearest = villager;
            least = distance;
        }
    }
    return nearest;
}

void Selection::set(Scene& scene, Entity entity) {
    for (const Entity outline : outlines_) {
        scene.destroy(outline);
    }
    outlines_.clear();
    entity_ = entity;
    if (entity) {
        for (const Entity part : scene.children(scene.get<Walker>(entity).figure)) {
            scene.add<Sprite>(outlines_.emplace_back(scene.create("outline", part)));
        }
    }
}

// An outline on each part would run across the others. Outlined copies behind them all leave only the rim.
void Selection::follow(Scene& scene) const {
    for (const Entity outline : outlines_) {
        Sprite& copy = scene.get<Sprite>(outline) = scene.get<Sprite>(scene.parent(outline));
        copy.material = scene.material("selected");
        copy.order = -1;
        copy.lit = false;
    }
}

} // namespace village
