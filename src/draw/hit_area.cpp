#include <diorama/draw/hit_area.hpp>

#include <diorama/core/rect.hpp>

#include <cstddef>

namespace diorama {

bool contains(std::span<const Vec2> polygon, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2 a = polygon[i] - point;
        const Vec2 b = polygon[(i + 1) % polygon.size()] - point;
        // Counts the edges that a ray toward +x crosses.
        if ((a.y > 0) != (b.y > 0) && (b.y > a.y ? cross(a, b) : cross(b, a)) > 0) {
            inside = !inside;
        }
    }
    return inside;
}

bool contains(const HitArea& area, Vec2 point, const Affine& place) {
    const auto back = place.inverse();
    if (!back) {
        return false;
    }
    const Vec2 local = back->apply_offset(point - place.position.xy());
    if (area.type == HitAreaType::polygon) {
        return contains(area.points, local);
    }
    const Rect box(-area.pivot * area.size, area.size);
    if (area.type == HitAreaType::rect) {
        return box.contains(local);
    }
    const Vec2 radii = (local - box.center()) / (area.size / 2);
    return dot(radii, radii) <= 1;
}

} // namespace diorama
