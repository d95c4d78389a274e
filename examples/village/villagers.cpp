#include "villagers.hpp"

#include "walking.hpp"

#include <algorithm>

namespace village {
namespace {

constexpr double pacing_speed = 18;
constexpr double hurrying_speed = 44;

/// The velocity for this step.
Vec2 follow_route(Villager& villager, Vec2 place, bool lamp_lit, double dt) {
    villager.rest = lamp_lit ? 0 : std::max(villager.rest - dt, 0.0);
    if (villager.rest > 0 || villager.next >= villager.route.size()) {
        return {};
    }
    const Vec2 goal = villager.route[villager.next];
    if (length(goal - place) < 0.01) {
        villager.next = lamp_lit ? villager.next + 1 : 1 - villager.next;
        villager.rest = 1.5;
    }
    return toward(place, goal, lamp_lit ? hurrying_speed : pacing_speed, dt);
}

} // namespace

void step_villagers(Level& level, Entity talking, bool celebrating, double dt) {
    Scene& scene = level.scene;
    Angle beat = degrees(scene.time() * 560);
    for (const Entity entity : level.villagers) {
        auto& villager = scene.get<Villager>(entity);
        const Vec2 place = place_of(scene, entity);
        const bool lamp_lit = scene.get<Lamp>(villager.lamp).lit;
        walk(scene, entity, entity == talking ? Vec2{} : follow_route(villager, place, lamp_lit, dt), dt);

        const bool arrived = villager.next >= villager.route.size();
        if (arrived || entity == talking) {
            face(scene, entity, place_of(scene, level.player) - place);
        }
        beat += degrees(100);
        const double hop = arrived && celebrating ? 5 * std::max(beat.direction().y, 0.0) : 0;
        scene.transform(scene.get<Walker>(entity).figure).position.y = -hop;
    }
}

const std::string& words_of(const Scene& scene, Entity villager) {
    const auto& who = scene.get<Villager>(villager);
    return scene.get<Lamp>(who.lamp).lit ? who.glad : who.worried;
}

} // namespace village
