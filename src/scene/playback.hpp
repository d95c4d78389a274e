#pragma once

namespace diorama::internal::scene {

struct World;

/// Moves every tween on by `dt`, and sets the field that it drives.
void play_tweens(World& world, double dt);

/// Moves every animation on by `dt`, and sets its sprite's frame.
void play_animations(World& world, double dt);

/// Only sets the frames, and leaves time and events alone.
void show_animations(World& world);

/// Whether any system runs in a step.
bool has_step_systems(const World& world);

/// For how many more seconds the scene's state depends on the way that it got there: infinite with a system,
/// and 0 when all of it can be worked out from the time, once cameras have caught up.
double history_left(const World& world);

} // namespace diorama::internal::scene
