#pragma once

#include <diorama/scene/scene.hpp>

#include <string>
#include <vector>

namespace village {

using namespace diorama;

/// A character. Its parts are in prefabs/walker.json.
struct Walker {
    Entity figure; ///< The group of parts, which turns and hops.
    Entity body;
    Entity head;
    Entity tag;
    Vec2 velocity;
};

/// Someone who paces the first leg of a route until their lamp is lit, and then follows the rest.
struct Villager {
    Entity lamp;
    std::string worried; ///< What they say before that,
    std::string glad;    ///< and after.
    std::vector<Vec2> route;
    std::size_t next = 1; ///< The point that they are walking to.
    double rest = 0;      ///< Seconds left to stand still.
};

struct Lamp {
    Entity flame;
    Entity marker;
    double reach = 16;
    bool last = false; ///< It takes a flame only once all the others have.
    bool lit = false;
};

/// The ground that a thing stands on, centred on it.
struct Solid {
    Vec2 size;
};

/// Lets the scene files say the above.
ComponentTypes component_types();

inline Vec2 place_of(const Scene& scene, Entity entity) {
    return scene.world(entity).position.xy();
}

} // namespace village
