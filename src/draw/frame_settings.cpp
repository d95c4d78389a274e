#include <diorama/draw/frame.hpp>

#include "draw/bounds.hpp"
#include "draw/checks.hpp"
#include "draw/frame_data.hpp"

#include <algorithm>

// The part of Frame that says how it is seen: output, view, layers and cameras.
namespace diorama {

using namespace internal;

const Output& Frame::output() const {
    return data_->output;
}

void Frame::set_output(const Output& output) {
    draw::validate(output);
    data_->output = output;
}

const View& Frame::view() const {
    return data_->view;
}

void Frame::set_view(const View& view) {
    draw::validate(view);
    data_->view = view;
}

Color Frame::ambient() const {
    return data_->ambient;
}

void Frame::set_ambient(Color ambient) {
    draw::require_finite("ambient", ambient);
    data_->ambient = ambient;
}

double Frame::time() const {
    return data_->time;
}

void Frame::set_time(double seconds) {
    draw::require_finite("the time", {seconds});
    data_->time = seconds;
}

const Layers& Frame::layers() const {
    return data_->layers;
}

Layers& Frame::layers() {
    return data_->layers;
}

std::span<const Camera> Frame::cameras() const {
    return data_->cameras;
}

void Frame::set_cameras(std::span<const Camera> cameras) {
    for (const Camera& camera : cameras) {
        validate(camera);
    }
    // The span may be of this frame's own cameras, so it is copied before they change.
    std::vector<Camera>& stack = data_->stack;
    stack.assign(cameras.begin(), cameras.end());
    data_->cameras = stack;
    stack.clear();
    for (const Camera& camera : data_->cameras) {
        const auto rival = std::ranges::find(stack, camera.viewport, &Camera::viewport);
        if (rival != stack.end()) {
            if (rival->priority > camera.priority) {
                continue;
            }
            stack.erase(rival);
        }
        stack.insert(std::ranges::upper_bound(stack, camera.priority, {}, &Camera::priority), camera);
    }
}

Viewport Frame::viewport() const {
    return {output(), view(), data_->stack.empty() ? std::nullopt : std::optional(data_->stack.front())};
}

Viewport Frame::viewport_at(Vec2 screen_point) const {
    for (std::size_t i = data_->stack.size(); i > 1; --i) {
        const Viewport upper(output(), view(), data_->stack[i - 1]);
        if (Rect(upper.pixels()).contains(screen_point)) {
            return upper;
        }
    }
    return viewport();
}

bool Frame::visible(const Rect& bounds, const Style& style) const {
    draw::require_finite("bounds", bounds);
    draw::validate(style);
    const Layer layer = layers()[style.layer];
    const auto touches = [&](const Rect& seen) {
        return draw::Bounds::of(seen).touches(draw::Bounds::of(bounds));
    };
    const auto seen_through = [&](const Viewport& viewport) {
        return touches(
            viewport.with_parallax(layer.parallax * style.parallax, layer.parallax_origin).visible_bounds());
    };
    if (!layer.visible) {
        return false;
    }
    const Space space = style.space.value_or(layer.space);
    if (space != Space::world) {
        return touches({{}, space == Space::view ? viewport().view_size() : output().size.vec()});
    }
    if (data_->stack.empty()) {
        return seen_through(viewport());
    }
    return std::ranges::any_of(data_->stack, [&](const Camera& camera) {
        return camera.layers.contains(style.layer) && seen_through({output(), view(), camera});
    });
}

} // namespace diorama
