#include "draw/checks.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>
#include <diorama/draw/camera.hpp>

#include <fmt/core.h>

#include <cmath>

namespace diorama {

using namespace internal;

namespace internal::draw {
namespace {

template <class Test>
void require(std::string_view field, std::initializer_list<double> numbers, std::string_view rule,
             Test test) {
    for (const double number : numbers) {
        if (!std::isfinite(number)) {
            throw Error(fmt::format("{} must be finite, but has {}", field, number));
        }
        if (!test(number)) {
            throw Error(fmt::format("{} must be {}, but has {}", field, rule, number));
        }
    }
}

} // namespace

void require_finite(std::string_view field, std::initializer_list<double> numbers) {
    require(field, numbers, {}, [](double) { return true; });
}

void require_finite(std::string_view field, Vec3 point) {
    require_finite(field, std::initializer_list<double>{point.x, point.y, point.z});
}

void require_finite(std::string_view field, const Rect& rect) {
    require_finite(field, std::initializer_list<double>{rect.x, rect.y, rect.width, rect.height});
}

void require_finite(std::string_view field, Color color) {
    require_finite(field, std::initializer_list<double>{color.r, color.g, color.b, color.a});
}

void require_finite(std::string_view field, const Affine& place) {
    require_finite(field, place.position);
    require_finite(field, Rect(place.x_axis, place.y_axis));
}

void require_not_negative(std::string_view field, std::initializer_list<double> numbers) {
    require(field, numbers, "0 or more", [](double number) { return number >= 0; });
}

void require_positive(std::string_view field, std::initializer_list<double> numbers) {
    require(field, numbers, "above 0", [](double number) { return number > 0; });
}

void require_fraction(std::string_view field, double number) {
    require(field, {number}, "from 0 to 1", [](double value) { return value >= 0 && value <= 1; });
}

void require_within(std::string_view field, const PixelRect& part, Size texture) {
    if (!part.fits(texture)) {
        throw Error(fmt::format("{} {} {} the texture {}", field, describe(part),
                                part.empty() ? "has no area in" : "leaves",
                                describe({0, 0, texture.width, texture.height})));
    }
}

void validate(const Output& output) {
    const auto [width, height] = output.size;
    require_positive("the output's size", {static_cast<double>(width), static_cast<double>(height)});
    require_positive("the output's scale", {output.scale});
    if (width > limits::output_side || height > limits::output_side) {
        throw Error(
            fmt::format("an output of {} x {} pixels is past the limit of {} pixels a side, of which a "
                        "region of {} can be drawn at once",
                        width, height, limits::output_side, limits::picture_side));
    }
    const PixelRect drawn = output.drawn();
    if (!drawn.fits(output.size)) {
        throw Error(fmt::format("the region {} must have an area and lie in the output {}", describe(drawn),
                                describe({0, 0, width, height})));
    }
    if (drawn.width > limits::picture_side || drawn.height > limits::picture_side) {
        throw Error(
            fmt::format("an output of {} x {} pixels is past the limit of {} pixels a side; draw it a "
                        "region at a time",
                        drawn.width, drawn.height, limits::picture_side));
    }
}

void validate(const View& view) {
    if (view.size != Vec2()) {
        require_positive("the view's size", {view.size.x, view.size.y});
    }
    require_finite("the view's background", view.background);
    require_finite("the view's bars", view.bars);
}

void validate(const Style& style) {
    require_finite("color", style.color);
    require_finite("custom", {style.custom.x, style.custom.y, style.custom.z, style.custom.w});
    require_finite("parallax", style.parallax);
    require_finite("sort_offset", style.sort_offset);
    require_finite("sort_key", {style.sort_key.number});
    if (style.clip_rect) {
        require_finite("clip_rect", *style.clip_rect);
    }
}

void validate_pose(const Sprite& sprite) {
    require_finite("position", sprite.position);
    require_finite("rotation", {sprite.rotation.degrees()});
    require_finite("scale", sprite.scale);
    require_finite("color", sprite.color);
    if (sprite.size) {
        require_not_negative("size", {sprite.size->x, sprite.size->y});
    }
}

std::string describe(const PixelRect& rect) {
    return fmt::format("[{}, {}, {}, {}]", rect.x, rect.y, rect.width, rect.height);
}

} // namespace internal::draw

void validate(const Camera& camera) {
    using namespace draw;
    require_finite("the camera's position", camera.position);
    require_finite("the camera's rotation", {camera.rotation.degrees()});
    require_positive("the camera's zoom", {camera.zoom});
    require_finite("the camera's viewport", camera.viewport);
    require_positive("the size of the camera's viewport", {camera.viewport.width, camera.viewport.height});
    require_finite("the camera's background", camera.background.value_or(Color()));
    require_finite("the camera's pitch", {camera.pitch.degrees()});
    require_finite("the camera's yaw", {camera.yaw.degrees()});
    require("the camera's fov", {camera.fov.degrees()}, "between 0 and 180 degrees",
            [](double fov) { return fov > 0 && fov < 180; });
    require_positive("the camera's near", {camera.near_plane});
    require_positive("the camera's far", {camera.far_plane.value_or(1)});
    if (camera.projection == Projection::perspective && camera.far_plane &&
        *camera.far_plane <= camera.near_plane) {
        throw Error(fmt::format("the camera's far ({}) must be beyond its near ({})", *camera.far_plane,
                                camera.near_plane));
    }
    if (camera.layers.from > camera.layers.to) {
        throw Error(fmt::format("the camera's layers run backward, from {} to {}", camera.layers.from,
                                camera.layers.to));
    }
}

} // namespace diorama
