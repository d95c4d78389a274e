#pragma once

#include "components.hpp"

#include <span>

namespace village {

/// The velocity that heads for `to` at `speed`, and arrives without passing it.
Vec2 toward(Vec2 from, Vec2 to, double speed, double dt);

/// Moves a Walker, sliding along what is in the way.
void walk(Scene& scene, Entity entity, Vec2 velocity, double dt, std::span<const Rect> obstacles = {});

/// Turns a Walker left or right, unless `direction` is nearly straight up or down.
void face(Scene& scene, Entity entity, Vec2 direction);

/// A system: moves each Walker's legs and head to suit its velocity.
void animate_walkers(Scene& scene, double dt);

} // namespace village
