#pragma once

#include <diorama/draw/camera.hpp>
#include <diorama/draw/view.hpp>
#include <diorama/scene/entity.hpp>

/// Looking at a scene from outside, as an editor or a debug camera does.
namespace diorama {

class Frame;
class Scene;

/// As Scene::draw(), but through the view and the cameras that the frame already has. The scene's own cameras
/// go on as if they were drawing to `game`.
void draw_through(Scene& scene, Frame& frame, const Output& game = {});

/// What an entity's SceneCamera shows now, active or not. Throws Error when it has none that is enabled.
[[nodiscard]] Camera camera_of(const Scene& scene, Entity entity);

} // namespace diorama
