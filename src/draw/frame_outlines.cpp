#include <diorama/draw/frame.hpp>

#include "draw/checks.hpp"
#include "draw/frame_data.hpp"
#include "draw/styled.hpp"
#include "draw/triangles.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

// The part of Frame that draws plain rectangles, lines and outlines.
namespace diorama {

using namespace internal;

namespace {

/// A white unit square from the origin, which a parent's transform makes any parallelogram.
Sprite unit_square(const Style& style, Vec2 pivot) {
    return draw::styled({.size = Vec2(1, 1), .pivot = pivot}, style);
}

void require_rect(const Rect& rect) {
    draw::require_finite("the rectangle", rect);
    draw::require_not_negative("the rectangle's size", {rect.width, rect.height});
}

} // namespace

void Frame::draw_rect(const Rect& rect, const Style& style) {
    require_rect(rect);
    draw(unit_square(style, {}), {{rect.width, 0}, {0, rect.height}, rect.min()});
}

void Frame::draw_line(Vec2 from, Vec2 to, double width, const Style& style) {
    draw::require_finite("the line's ends", Rect(from, to));
    draw::require_not_negative("the line's width", {width});
    const Vec2 along = to - from;
    const double reach = length(along);
    const Vec2 across = reach > 0 ? Vec2(-along.y, along.x) / reach * width : Vec2();
    draw(unit_square(style, {0, 0.5}), {along, across, from});
}

void Frame::draw_rect_outline(const Rect& rect, double width, const Style& style) {
    require_rect(rect);
    draw::require_not_negative("the outline's width", {width});
    const Vec2 size = rect.size();
    const Vec2 near(std::min(width, size.x / 2), std::min(width, size.y / 2));
    const Vec2 far = size - near;
    const std::array<Vertex, 8> corners{{{{0, 0}},
                                         {near},
                                         {{size.x, 0}},
                                         {{far.x, near.y}},
                                         {size},
                                         {far},
                                         {{0, size.y}},
                                         {{near.x, far.y}}}};
    static constexpr std::array<std::uint32_t, 24> sides{0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5,
                                                         4, 6, 5, 5, 6, 7, 6, 0, 7, 7, 0, 1};
    draw_triangles({corners, sides}, Transform{rect.min()}, style);
}

void Frame::draw_polygon_outline(std::span<const Vec2> points, double width, const Style& style) {
    if (points.size() < 3) {
        throw Error(fmt::format("a polygon needs at least 3 points, but has {}", points.size()));
    }
    for (const Vec2 point : points) {
        draw::require_finite("the polygon's points", point);
    }
    draw::require_not_negative("the outline's width", {width});
    draw::stroke_polygon(points, width, data_->outline_vertices, data_->outline_indices);
    draw_triangles({data_->outline_vertices, data_->outline_indices}, Transform{points.front()}, style);
}

} // namespace diorama
