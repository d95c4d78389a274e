#include "plan/placement.hpp"

#include <cmath>

namespace diorama::internal::plan {

Placement nested(const Placement& place, const Affine& local) {
    Placement result = place;
    const auto back = local.inverse();
    const Vec2 origin = back ? back->apply_offset(place.origin - local.position.xy()) : Vec2();
    result.origin =
        std::isfinite(origin.x + origin.y) ? Vec2(std::round(origin.x), std::round(origin.y)) : Vec2();
    const Vec2 from_origin = (local.position.xy() - place.origin) + local.apply_offset(result.origin);
    for (Row* row : {&result.x, &result.y, &result.w}) {
        const Vec2 slope(row->x, row->y);
        *row = {dot(slope, local.x_axis), dot(slope, local.y_axis), row->z,
                row->at(from_origin.x, from_origin.y, local.position.z)};
    }
    const Affine upright(place.upright_x, place.upright_y, {});
    result.upright_x = upright.apply_offset(local.x_axis);
    result.upright_y = upright.apply_offset(local.y_axis);
    return result;
}

Placement rescaled(const Placement& place, double scale, Vec2 shift) {
    const Row& w = place.w;
    const auto moved = [&](const Row& row, double by) -> Row {
        return {row.x * scale + w.x * by, row.y * scale + w.y * by, row.z * scale + w.z * by,
                row.constant * scale + w.constant * by};
    };
    Placement result = place;
    result.x = moved(place.x, shift.x);
    result.y = moved(place.y, shift.y);
    result.upright_x *= scale;
    result.upright_y *= scale;
    return result;
}

Nearness plane_nearness(const Placement& place, double z) {
    // The plane's points map to (x, y, w) by a 3 x 3 matrix. The last row of its inverse gives 1 / w.
    const double dx = place.y.x * place.w.y - place.w.x * place.y.y;
    const double dy = place.w.x * place.x.y - place.x.x * place.w.y;
    const double constant = place.x.x * place.y.y - place.y.x * place.x.y;
    const double determinant =
        dx * place.x.at(0, 0, z) + dy * place.y.at(0, 0, z) + constant * place.w.at(0, 0, z);
    if (!std::isnormal(determinant)) {
        return {0, 0, 0};
    }
    return {dx / determinant, dy / determinant, constant / determinant};
}

Nearness nearness(const draw::Quad& quad, const Placement& place) {
    if (quad.facing == Facing::camera) {
        return {0, 0, 1 / place.project(quad.x, quad.y, quad.z).w};
    }
    return plane_nearness(place, quad.z);
}

} // namespace diorama::internal::plan
