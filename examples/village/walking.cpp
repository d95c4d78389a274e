#include "walking.hpp"

#include <diorama/content/animation.hpp>

#include <algorithm>
#include <cmath>

namespace village {

Vec2 toward(Vec2 from, Vec2 to, double speed, double dt) {
    return normalized(to - from) * std::min(speed, length(to - from) / dt);
}

void walk(Scene& scene, Entity entity, Vec2 velocity, double dt, std::span<const Rect> obstacles) {
    constexpr Vec2 feet{8, 4};
    const Vec2 start = place_of(scene, entity);
    Vec2 place = start;
    // One axis at a time, so that a wall stops only the part of the move that goes into it.
    for (const Vec2 move : {Vec2(velocity.x * dt, 0), Vec2(0, velocity.y * dt)}) {
        const Rect ahead(place + move - feet / 2, feet);
        const auto in_the_way = [&](const Rect& obstacle) {
            return obstacle.overlaps(ahead);
        };
        if (std::ranges::none_of(obstacles, in_the_way)) {
            place += move;
        }
    }
    scene.transform(entity).position = place;
    scene.get<Walker>(entity).velocity = (place - start) / dt;
    face(scene, entity, velocity);
}

void face(Scene& scene, Entity entity, Vec2 direction) {
    if (std::abs(direction.x) > 0.2 * std::abs(direction.y)) {
        scene.transform(scene.get<Walker>(entity).figure).scale.x = direction.x < 0 ? -1 : 1;
    }
}

void animate_walkers(Scene& scene, double /*dt*/) {
    scene.each<const Walker>([&](Entity, const Walker& walker) {
        // The body's first frame stands, and the next four walk.
        const bool walking = length(walker.velocity) > 1;
        auto& legs = scene.get<Animation>(walker.body);
        legs.first = walking ? 1 : 0;
        legs.frames = walking ? 4 : 1;
        scene.transform(walker.head).position.y = -(legs.index() % 2);
    });
}

} // namespace village
