#include "viewport/projector.hpp"

namespace diorama::editor {

Projector::Projector(const Viewport& viewport, Space space) : viewport_(viewport), space_(space) {
    if (space == Space::view) {
        flat_ = {{viewport.scale(), 0}, {0, viewport.scale()}, viewport.view_to_screen({})};
    } else if (space == Space::world) {
        const Camera camera = viewport.camera().value_or(Camera{});
        perspective_ = camera.projection == Projection::perspective;
        anchor_ = camera.position;
        const auto at = [&](Vec2 offset) {
            return viewport.world_to_screen(anchor_ + offset).value_or(Vec2());
        };
        flat_ = {at({1, 0}) - at({}), at({0, 1}) - at({}), at({})};
    }
}

std::optional<Vec2> Projector::to_screen(Vec3 point) const {
    return perspective_ ? viewport_.world_to_screen(point) : flat_.apply(point.xy() - anchor_).xy();
}

std::optional<Vec2> Projector::to_plane(Vec2 pixel, double z) const {
    if (space_ == Space::world) {
        return viewport_.screen_to_world(pixel, z);
    }
    return space_ == Space::view ? viewport_.screen_to_view(pixel) : pixel;
}

std::optional<double> Projector::along(Vec3 origin, Vec3 direction, Vec2 pixel) const {
    const double step = units_per_pixel(origin) * 8;
    const auto middle = to_screen(origin);
    const auto ahead = to_screen(origin + direction * step);
    const auto behind = to_screen(origin - direction * step);
    if (!middle || !ahead || !behind || length(*ahead - *behind) < 1e-3) {
        return std::nullopt;
    }
    // t steps from the origin are seen s = a t / (1 + b t) pixels from it, and the two samples give a and b.
    const double forward = length(*ahead - *middle);
    const double backward = length(*behind - *middle);
    const double b = (backward - forward) / (forward + backward);
    const double a = forward * (1 + b);
    const double s = dot(pixel - *middle, (*ahead - *middle) / forward);
    return a - b * s > 0 ? std::optional(s / (a - b * s) * step) : std::nullopt;
}

double Projector::units_per_pixel(Vec3 point) const {
    if (!perspective_) {
        return 1 / length(flat_.x_axis);
    }
    // A step to the camera's own right stays at the same distance from it.
    const Camera& camera = *viewport_.camera();
    const Vec2 yaw = camera.yaw.direction();
    const auto here = to_screen(point);
    const auto beside = to_screen(point + Vec3(camera.rotation.direction() * yaw.x, -yaw.y));
    return here && beside && *here != *beside ? 1 / length(*beside - *here) : 1;
}

} // namespace diorama::editor
