#include "plan/ground.hpp"

#include <cmath>

namespace diorama::internal::plan {

Ground::Ground(const Stage& stage, double scale, Vec2 corner, const PixelRect& pass, const PixelRect& drawn)
    : region(pass), clip(drawn), columns((pass.width + light_tile_side - 1) / light_tile_side),
      y_up(stage.frame().view.y_up) {
    const Sight sight = stage.make_sight(Space::world, {1, 1}, {});
    const Placement place = rescaled(sight.placement, scale, corner);
    origin = place.origin;
    perspective = place.perspective;
    if (!perspective) {
        near_origin = {{place.x.x, place.y.x}, {place.x.y, place.y.y}, {place.x.constant, place.y.constant}};
        unit = length(near_origin.x_axis);
        seen = draw::Bounds::of(Rect(clip));
        return;
    }
    const Camera& camera = *stage.viewport().camera();
    const Vec2 turn = camera.rotation.direction();
    const double down = y_up ? -1 : 1;
    near_origin = {{turn.x, -turn.y * down}, {turn.y, turn.x * down}, {}};
    pixel = 1 / (camera.zoom * scale);
    seen = sight.seen.through(from({}));

    // The inverse of the matrix from the ground to the canvas, scaled so that the divisor is 1 where the
    // camera looks. Each of its rows is the cross product of two of that matrix's columns.
    const auto column = [&](Vec2 step, double constant) {
        const auto of = [&](const Row& row) {
            return row.x * step.x + row.y * step.y + row.constant * constant;
        };
        return Vec3(of(place.x), of(place.y), of(place.w));
    };
    const std::array by{column(turn, 0), column(Vec2(-turn.y, turn.x) * down, 0), column({}, 1)};
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 p = by[(i + 1) % 3];
        const Vec3 q = by[(i + 2) % 3];
        rows[i] = {{p.y * q.z - p.z * q.y, p.z * q.x - p.x * q.z}, p.x * q.y - p.y * q.x};
    }
    const double determinant = dot(rows[0].normal, by[0].xy()) + rows[0].offset * by[0].z;
    const double factor = std::isnormal(determinant)
                              ? place.project(camera.position.x, camera.position.y, 0).w / determinant
                              : 0;
    for (HalfPlane& row : rows) {
        row = {row.normal * factor, row.offset * factor};
    }
}

ConvexPixels Ground::around(const draw::Bounds& box) const {
    ConvexPixels result = pixels(clip);
    for (const HalfPlane& side : Corridor::of(box).sides) {
        result.keep(on_canvas(side), 1);
    }
    return result;
}

PixelRect Ground::tiles_over(const PixelRect& pixels) const {
    const int left = (pixels.x - region.x) / light_tile_side;
    const int top = (pixels.y - region.y) / light_tile_side;
    return {left, top, (pixels.right() - 1 - region.x) / light_tile_side + 1 - left,
            (pixels.bottom() - 1 - region.y) / light_tile_side + 1 - top};
}

PixelRect Ground::box_of(const ConvexPixels& pixels) const {
    int left = clip.right();
    int right = clip.x;
    for (int y = pixels.top(); y < pixels.bottom(); y += light_tile_side) {
        if (const auto [from, to] = pixels.columns(y, y + light_tile_side); from < to) {
            left = std::min(left, from);
            right = std::max(right, to);
        }
    }
    return left < right ? PixelRect{left, pixels.top(), right - left, pixels.bottom() - pixels.top()}
                        : PixelRect();
}

} // namespace diorama::internal::plan
