#include <diorama/content/map_object.hpp>

#include "draw/bounds.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace diorama {

using namespace internal;

namespace {

/// A box whose corners are quarters of an ellipse, clockwise from its right side.
std::vector<Vec2> rounded_box(const Rect& box, Vec2 radius) {
    constexpr int steps = 8;
    constexpr std::array<Vec2, 4> corners{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    std::vector<Vec2> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec2 center = box.center() + (box.size() / 2 - radius) * corners[quarter];
        for (int step = 0; step <= steps; ++step) {
            points.push_back(center + degrees(90.0 * (quarter * steps + step) / steps).direction() * radius);
        }
    }
    const auto twins = std::ranges::unique(points);
    points.erase(twins.begin(), twins.end());
    if (points.size() > 1 && points.back() == points.front()) {
        points.pop_back();
    }
    return points;
}

std::vector<Vec2> own_outline(const MapObject& object) {
    const Rect box(-object.pivot * object.size, object.size);
    const double radius = std::min(std::abs(box.width), std::abs(box.height)) / 2;
    switch (object.shape) {
    case ObjectShape::point:
        return {Vec2()};
    case ObjectShape::polygon:
    case ObjectShape::polyline:
        return object.points;
    case ObjectShape::ellipse:
        return rounded_box(box, box.size() / 2);
    case ObjectShape::capsule:
        return rounded_box(box, {radius, radius});
    default:
        return {box.min(), {box.max().x, box.y}, box.max(), {box.x, box.max().y}};
    }
}

} // namespace

Affine MapObject::place() const {
    return Affine(Transform{position, rotation}) * slant;
}

std::vector<Vec2> MapObject::outline() const {
    const Affine to_layer = place();
    std::vector<Vec2> result = own_outline(*this);
    for (Vec2& point : result) {
        point = to_layer.apply(point).xy();
    }
    return result;
}

Rect MapObject::bounds() const {
    draw::Bounds around;
    for (const Vec2 point : outline()) {
        around.add(point);
    }
    return around.rect();
}

} // namespace diorama
