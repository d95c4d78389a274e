#include "content/text/showing.hpp"

#include "draw/frame_data.hpp"
#include "draw/lens.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::internal::content {
namespace {

double enlargement(const Affine& place) {
    return std::sqrt(std::max(dot(place.x_axis, place.x_axis), dot(place.y_axis, place.y_axis)));
}

/// `window` is in pixels.
Showing flat(const Affine& to_pixels, const Rect& window) {
    Showing showing{.scale = enlargement(to_pixels)};
    const Vec2 error = to_pixels.x_axis - Vec2(showing.scale, 0);
    const Vec2 other_error = to_pixels.y_axis - Vec2(0, showing.scale);
    if (dot(error, error) + dot(other_error, other_error) < showing.scale * showing.scale * 1e-14) {
        showing.origin = to_pixels.position.xy();
    }
    if (const auto back = to_pixels.inverse()) {
        showing.seen = draw::Bounds::of(window).through(*back);
    }
    return showing;
}

/// From view units to pixels. A grid that glides takes its pixels along.
Affine view_to_pixels(const Viewport& viewport, Vec2 glide) {
    const double scale = viewport.scale();
    return viewport.view().pixel_art ? Affine({1, 0}, {0, 1}, -glide)
                                     : Affine({scale, 0}, {0, scale}, viewport.view_to_screen({}));
}

/// `part` is a fraction of the view.
Showing in_view(const Viewport& viewport, const Affine& to_view, const Rect& part, Vec2 glide) {
    const Affine to_pixels = view_to_pixels(viewport, glide);
    return flat(to_pixels * to_view, {to_pixels.apply(part.min() * viewport.view_size()).xy(),
                                      to_pixels.apply_offset(part.size() * viewport.view_size())});
}

Showing in_world(const Viewport& viewport, const Rect& bounds, const Affine& place) {
    const draw::Lens lens(viewport);
    if (!lens.perspective) {
        const auto step = [&](Vec2 axis) { return Vec2(dot(lens.x.xy(), axis), dot(lens.y.xy(), axis)); };
        return in_view(viewport, {step(place.x_axis), step(place.y_axis), lens.project(place.position).xy()},
                       viewport.camera() ? viewport.camera()->viewport : Rect(0, 0, 1, 1), lens.glide);
    }
    // Its nearest corner is the largest.
    draw::Bounds depths;
    for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
        depths.add(Vec2(lens.project(place.apply(bounds.min() + bounds.size() * corner)).z, 0));
    }
    if (depths.max.x < lens.near) {
        return {};
    }
    return {.scale = enlargement(view_to_pixels(viewport, {}) * place) * lens.upright.x /
                     std::max(depths.min.x, lens.near),
            .seen = draw::Bounds::everything()};
}

} // namespace

Showing showing_of(const Frame& frame, const Rect& bounds, const Affine& place, const Style& style) {
    const draw::FrameData& data = draw::FrameData::of(frame);
    const std::int32_t index =
        data.open_group == draw::no_group ? style.layer : data.groups[data.open_group].layer;
    const Layer layer = data.layers[index];
    const Space space = style.space.value_or(layer.space);
    if (space == Space::screen) {
        return flat(place, {{}, data.output.size.vec()});
    }
    if (space == Space::view) {
        return in_view({data.output, data.view}, place, {0, 0, 1, 1}, {});
    }

    const Affine upright(place.x_axis, data.view.y_up ? -place.y_axis : place.y_axis, place.position);
    Showing best;
    draw::Bounds seen;
    const auto look_through = [&](const Viewport& viewport) {
        const Showing showing = in_world(
            viewport.with_parallax(layer.parallax * style.parallax, layer.parallax_origin), bounds, upright);
        const auto merit = [&](const Showing& each) {
            return std::pair(each.seen.touches(draw::Bounds::of(bounds)), each.scale);
        };
        best = merit(showing) > merit(best) ? showing : best;
        seen.add(showing.seen);
    };
    if (data.stack.empty()) {
        look_through({data.output, data.view});
    }
    for (const Camera& camera : data.stack) {
        if (camera.layers.contains(index)) {
            look_through({data.output, data.view, camera});
        }
    }
    for (const draw::TargetDraw& target : data.passes.targets) {
        if (target.frame == nullptr && target.camera.layers.contains(index)) {
            look_through({{.size = target.picture->size()},
                          {.pixel_art = data.view.pixel_art, .y_up = data.view.y_up},
                          target.camera});
        }
    }
    return {best.scale, best.origin, seen, data.view.y_up};
}

} // namespace diorama::internal::content
