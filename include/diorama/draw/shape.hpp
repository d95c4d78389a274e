#pragma once

#include <diorama/draw/style.hpp>

#include <cstdint>
#include <vector>

namespace diorama {

enum class ShapeType : std::uint8_t {
    rect,
    rounded_rect,
    circle,  ///< An ellipse when its width and height differ.
    capsule, ///< A rectangle whose shorter sides are half circles.
    polygon, ///< Of either winding, and may be concave. Where it crosses itself, the even-odd rule fills it.
    line,    ///< Only a stroke, through the points, cut square at the first and the last.
};

/// A filled and stroked outline. Each pixel is painted once, by the share of its area that is covered.
struct Shape {
    ShapeType type = ShapeType::rect;
    Vec2 size{100, 100};        ///< In world units. A polygon and a line have their points instead.
    Vec2 pivot{0.5, 0.5};       ///< The fraction of the size that sits at the position.
    double corner_radius = 0;   ///< Of a rounded_rect; held to half its shorter side.
    std::vector<Vec2> points{}; ///< From the position: at least 3 for a polygon, and 2 for a line.
    Color fill_color{};
    double stroke = 0; ///< A width in world units, centred on the outline. Corners are mitred.
    Color stroke_color{};
    Style style{}; ///< Its colour multiplies the fill and the stroke as one picture.

    friend bool operator==(const Shape&, const Shape&) = default;
};

} // namespace diorama
