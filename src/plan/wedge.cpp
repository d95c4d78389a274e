#include "plan/wedge.hpp"

#include <cmath>

namespace diorama::internal::plan {

ConvexPixels wedge(const Ground& ground, const PixelRect& window, const Lamp& lamp, const draw::Segment& edge,
                   double height, double spread) {
    ConvexPixels pixels = ground.pixels(window);
    const double slack = spread > 0 ? 1 : 0;
    const Vec2 along = edge.to - edge.from;
    const HalfPlane outside = HalfPlane::beside(edge.from, along);
    pixels.keep(ground.on_canvas(outside), slack);

    // Edges that share a corner get the same line from it, facing opposite ways, so no light gets between.
    const auto keep_side = [&](Vec2 corner, double turn) {
        Vec2 toward = lamp.seen_from(corner);
        if (spread != 0) {
            const double sine = spread * turn / length(toward);
            if (!(std::abs(sine) < 1)) {
                return;
            }
            toward = toward * std::sqrt(1 - sine * sine) + Vec2(-toward.y, toward.x) * sine;
            if (spread > 0 && cross(toward, along) <= 0) {
                return;
            }
        }
        pixels.keep(ground.on_canvas(HalfPlane::beside(corner, toward * turn)), slack);
    };
    keep_side(edge.from, 1);
    keep_side(edge.to, -1);

    // The line from a pixel up to the lamp clears the wall once outside(pixel) * rise is more than this.
    if (const double rise = (lamp.height - spread) / height - lamp.w; rise > 0) {
        const double reach = (lamp.behind(edge) + (spread != 0 ? spread * length(along) : 0)) / rise;
        pixels.keep(ground.on_canvas({-outside.normal, reach - outside.offset}), slack);
    }
    pixels.trim();
    return pixels;
}

} // namespace diorama::internal::plan
