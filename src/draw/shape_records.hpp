#pragma once

#include "draw/bounds.hpp"

#include <diorama/draw/ribbon.hpp>
#include <diorama/draw/shape.hpp>

#include <vector>

/// How a frame keeps shapes and ribbons. They become pixels only in the planner, which knows their scale.
namespace diorama::internal::draw {

/// A stroke's corner is cut off when its mitre would reach farther than this many half widths.
inline constexpr double mitre_limit = 4;

constexpr bool is_shape(QuadKind kind) {
    return kind == QuadKind::shape || kind == QuadKind::ribbon;
}

struct ShapeDraw {
    Affine place;
    Bounds reach; ///< Around all that it paints.
    ShapeType type = ShapeType::rect;
    Rect box; ///< Around its outline.
    double corner_radius = 0;
    double stroke = 0;
    std::uint32_t fill_color = 0; ///< Premultiplied.
    std::uint32_t stroke_color = 0;
    std::size_t first_point = 0; ///< In ShapeRecords::points. No point is where the one before it is.
    std::size_t point_count = 0;
};

struct RibbonDraw {
    Affine place;
    Bounds reach;
    std::uint32_t look = 0;
    std::size_t first_point = 0; ///< In ShapeRecords::ribbon_points.
    std::size_t point_count = 0;
};

struct ShapeRecords {
    std::vector<ShapeDraw> shapes;
    std::vector<Vec2> points;
    std::vector<RibbonDraw> ribbons;
    std::vector<RibbonPoint> ribbon_points;

    void clear() {
        shapes.clear();
        points.clear();
        ribbons.clear();
        ribbon_points.clear();
    }
};

/// Throws Error, with "points" as its place, for a polygon or a line that has too few.
void require_enough_points(const Shape& shape);

} // namespace diorama::internal::draw
