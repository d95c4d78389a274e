#pragma once

#include "scene/pool.hpp"

#include <diorama/scene/scene_camera.hpp>

namespace diorama::internal::scene {

struct World;

/// The Camera with these settings, at the origin, with its zoom clamped.
Camera lens_of(const SceneCamera& settings);

/// Whether a camera trails or leads its target, so that where it is depends on where it was.
bool lags(const World& world, const SceneCamera& camera);

/// Puts each camera that has not been stepped yet on its target. With `for_good`, it follows from there on.
void start_cameras(World& world, bool for_good);

/// Makes the cameras that are in, or follow something in, a subtree start again.
void restart_cameras_on(World& world, Index root);

/// Clamps zoom, follows, and applies bounds. Returns whether any camera that lags has moved.
bool follow_targets(World& world, double dt, double real_dt);

/// What an entity's camera shows, shake included, with the fraction `back` of the last step undone.
Camera shown_camera(const World& world, Index index, double back);

} // namespace diorama::internal::scene
