#pragma once

#include "document/document.hpp"
#include "viewport/handles.hpp"
#include "viewport/sight.hpp"
#include "viewport/sketch.hpp"

#include <vector>

/// What the viewport draws over a scene.
namespace diorama::editor {

/// Lines every `step` units around `centre`, or at a multiple of it where they would be too close.
void draw_grid(Sketch& sketch, const Projector& projector, Vec2 centre, double step);

/// The world at the corners of what a camera shows in the game, or of what it shows with none.
Quad game_outline(const Scene& scene, const Output& game, const std::optional<Camera>& camera);

/// Cameras, lights, emitters, casters, masks and hit areas.
void draw_gizmos(Sketch& sketch, Document& document, const Sight& sight, const Output& game);

/// The entities whose icons are at a pixel. They go before what is drawn there.
std::vector<Entity> icons_at(Scene& scene, const Sight& sight, Vec2 pixel, double scale);

/// The masks and casters at a pixel. They paint nothing, and go after what does.
std::vector<Entity> outlines_at(Scene& scene, const Sight& sight, Vec2 pixel);

void draw_selection(Sketch& sketch, const Document& document, const Sight& sight);

/// `lit` is the grip that the pointer is on.
void draw_handles(Sketch& sketch, const Handles& handles, Grip lit);

} // namespace diorama::editor
