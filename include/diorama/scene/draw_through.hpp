#pragma once

#include <diorama/draw/camera.hpp>
#include <diorama/draw/view.hpp>
#include <diorama/scene/entity.hpp>

/// Looking at a scene from outside, as an editor or a debug camera does.
namespace diorama {

class Frame;
class Scene;

struct DrawThroughOptions {
    Output game{};    ///< The scene's own cameras go on as if they were drawing to this.
    bool post = true; ///< Whether the scene's passes over the finished picture are run.
};

/// As Scene::draw(), but through the view and the cameras that the frame already has.
void draw_through(Scene& scene, Frame& frame, const DrawThroughOptions& options = {});

/// What an entity's SceneCamera shows now, active or not. Throws Error when it has none that is enabled.
[[nodiscard]] Camera camera_of(const Scene& scene, Entity entity);

} // namespace diorama
