#include "plan/lighting.hpp"

#include <cmath>

namespace diorama::internal::plan {

MapAxes map_axes(const std::array<Corner, 3>& corners, Vec3 u, Vec3 v, const Lighting* ground) {
    const auto side = [&](const Corner& to) -> Vec2 {
        const Corner& from = corners[0];
        if (ground != nullptr && ground->perspective != 0) {
            // A difference of corners is a direction, which is the same on every plane parallel to the
            // ground.
            const auto along = [&](const std::array<float, 3>& row) {
                return row[0] * (to.x - from.x) + row[1] * (to.y - from.y) + row[2] * (to.w - from.w);
            };
            return {along(ground->to_ground[0]), along(ground->to_ground[1])};
        }
        return {to.x / to.w - from.x / from.w, to.y / to.w - from.y / from.w};
    };
    const Vec2 first = side(corners[1]);
    const Vec2 second = side(corners[2]);
    const Vec2 du(u.y - u.x, u.z - u.x);
    const Vec2 dv(v.y - v.x, v.z - v.x);
    const auto unit = [sign = std::copysign(1.0, cross(du, dv))](Vec2 step) -> std::array<float, 2> {
        const double size = std::sqrt(dot(step, step));
        if (!std::isnormal(size)) {
            return {};
        }
        return {static_cast<float>(step.x / size * sign), static_cast<float>(step.y / size * sign)};
    };
    return {unit(first * dv.y - second * dv.x), unit(first * du.y - second * du.x)};
}

} // namespace diorama::internal::plan
