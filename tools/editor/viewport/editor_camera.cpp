#include "viewport/editor_camera.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::editor {
namespace {

constexpr double least_zoom = 1.0 / 1024;
constexpr double most_zoom = 256;

} // namespace

void EditorCamera::set_picture(const Output& output, const View& scene_view) {
    output_ = output;
    view_ = {.scale = ScaleMode::none,
             .pixel_art = scene_view.pixel_art,
             .background = scene_view.background,
             .y_up = scene_view.y_up};
}

Viewport EditorCamera::viewport() const {
    Camera camera{.position = position_, .zoom = zoom_ * output_.scale, .far_plane = 1e6};
    if (in_3d_) {
        // About how far away it stands, so that the planes that clip keep pace with the zoom.
        const double distance = output_.size.height / camera.zoom;
        camera.projection = Projection::perspective;
        camera.fov = degrees(45);
        camera.rotation = degrees(spin_);
        camera.pitch = degrees(pitch_);
        camera.yaw = degrees(yaw_);
        camera.near_plane = distance / 100;
        camera.far_plane = distance * 30;
    }
    return {{.size = output_.size}, view_, camera};
}

void EditorCamera::pan(Vec2 from, Vec2 to) {
    const Viewport seen = viewport();
    const auto held = seen.screen_to_world(from);
    const auto wanted = seen.screen_to_world(to);
    // Near the horizon a pixel is any distance at all.
    if (held && wanted && length(*held - *wanted) * zoom_ <= 20 * length(to - from)) {
        position_ += *held - *wanted;
    }
}

void EditorCamera::zoom_about(Vec2 pixel, double factor) {
    const auto held = viewport().screen_to_world(pixel);
    const double zoom = std::clamp(zoom_ * factor, least_zoom, most_zoom);
    if (held && length(*held - position_) * zoom_ <= 4 * length(output_.size.vec())) {
        position_ = *held + (position_ - *held) * (zoom_ / zoom);
    }
    zoom_ = zoom;
}

void EditorCamera::orbit(Vec2 pixels, bool spin) {
    constexpr double steepest = 85;
    const Vec2 turn = pixels * (0.3 / output_.scale);
    pitch_ = std::clamp(pitch_ - turn.y, -steepest, steepest);
    if (spin) {
        spin_ += view_.y_up ? -turn.x : turn.x;
    } else {
        yaw_ = std::clamp(yaw_ - turn.x, -steepest, steepest);
    }
}

void EditorCamera::show(const Rect& area) {
    position_ = area.center();
    if (area.width > 0 || area.height > 0) {
        const Vec2 room = output_.size.vec() * (0.88 / output_.scale);
        const double fit = 1 / std::max(area.width / room.x, area.height / room.y);
        zoom_ = std::clamp(fit >= 2 ? std::min(std::floor(fit), 8.0) : fit, least_zoom, most_zoom);
    }
}

} // namespace diorama::editor
