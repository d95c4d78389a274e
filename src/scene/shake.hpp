#pragma once

#include <diorama/scene/scene_camera.hpp>

namespace diorama::internal::scene {

/// Throws `camera` about as `settings` say, `seconds` into the shake. It depends on nothing else.
void shake(Camera& camera, const SceneCamera& settings, double seconds);

} // namespace diorama::internal::scene
