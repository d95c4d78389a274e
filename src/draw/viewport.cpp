#include <diorama/draw/viewport.hpp>

#include "draw/checks.hpp"
#include "draw/coverage.hpp"
#include "draw/lens.hpp"

#include <algorithm>
#include <cmath>

namespace diorama {

using namespace internal;

namespace {

double view_scale(const Output& output, const View& view, Vec2 design) {
    const Vec2 ratio = output.size.vec() / design;
    double scale = std::min(ratio.x, ratio.y);
    if (view.scale == ScaleMode::none || view.size == Vec2()) {
        scale = output.scale;
    } else if (view.scale == ScaleMode::crop) {
        scale = std::max(ratio.x, ratio.y);
    } else if (view.scale == ScaleMode::fixed_width) {
        scale = ratio.x;
    } else if (view.scale == ScaleMode::fixed_height) {
        scale = ratio.y;
    }
    if (!view.integer) {
        return scale;
    }
    constexpr double hair = 1e-9;
    return std::max(1.0, view.scale == ScaleMode::crop ? std::ceil(scale - hair) : std::floor(scale + hair));
}

/// Where something starts when it is centred, on a whole pixel so that it stays sharp.
Vec2 centred(Vec2 room, Vec2 size) {
    return {draw::first_pixel((room.x - size.x) / 2) + 0.0, draw::first_pixel((room.y - size.y) / 2) + 0.0};
}

} // namespace

Viewport::Viewport(const Output& output, const View& view, const std::optional<Camera>& camera)
    : view_(view), camera_(camera) {
    draw::validate(output);
    draw::validate(view);
    if (camera) {
        validate(*camera);
    }
    const Vec2 pixels = output.size.vec();
    design_size_ = view.size == Vec2() ? pixels / output.scale : view.size;
    scale_ = view_scale(output, view, design_size_);
    draw::require_positive("the view's scale", {scale_});
    view_size_ = pixels / scale_;
    if (view.scale == ScaleMode::fit) {
        view_size_ = {std::min(view_size_.x, design_size_.x), std::min(view_size_.y, design_size_.y)};
        corner_ = centred(pixels, view_size_ * scale_);
    } else if (view.scale == ScaleMode::none) {
        design_size_ = view_size_;
    }
    design_corner_ = centred(view_size_ * scale_, design_size_ * scale_) / scale_;
    view_pixels_ = draw::covered_pixels(corner_, view_to_screen(view_size_),
                                        {0, 0, output.size.width, output.size.height});
    const Rect part = camera ? camera->viewport : Rect(0, 0, 1, 1);
    pixels_ = draw::covered_pixels(view_to_screen(part.min() * view_size_),
                                   view_to_screen(part.max() * view_size_), view_pixels_);
}

std::optional<Vec2> Viewport::world_to_view(Vec3 point) const {
    const Vec3 seen = draw::Lens(*this).project(point);
    return seen.z > 0 ? std::optional(seen.xy() / seen.z) : std::nullopt;
}

std::optional<Vec2> Viewport::world_to_screen(Vec3 point) const {
    const auto seen = world_to_view(point);
    return seen ? std::optional(view_to_screen(*seen)) : std::nullopt;
}

std::optional<Vec2> Viewport::view_to_world(Vec2 point, double z) const {
    return draw::Lens(*this).unproject(point, z);
}

std::optional<Vec2> Viewport::screen_to_world(Vec2 point, double z) const {
    return view_to_world(screen_to_view(point), z);
}

Rect Viewport::visible_bounds(double z) const {
    const Rect part = camera_ ? camera_->viewport : Rect(0, 0, 1, 1);
    return draw::Lens(*this).seen({part.min() * view_size_, part.size() * view_size_}, z).rect();
}

Viewport Viewport::with_parallax(Vec2 factor, Vec2 origin) const {
    draw::require_finite("parallax", factor);
    draw::require_finite("parallax_origin", origin);
    Viewport result = *this;
    if (result.camera_) {
        // Drawing at position + (camera - origin)(1 - factor) is the same as moving the camera the other way.
        Vec2& position = result.camera_->position;
        const Vec2 moved = origin + (position - origin) * factor;
        position = {factor.x == 1 ? position.x : moved.x, factor.y == 1 ? position.y : moved.y};
    }
    return result;
}

} // namespace diorama
