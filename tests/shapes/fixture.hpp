#pragma once

#include "coverage.hpp"
#include "render/dice.hpp"

#include <diorama/draw/shape.hpp>

#include <numbers>
#include <vector>

namespace diorama::test {

using std::numbers::pi;

inline const std::vector<Vec2> arrow{{-20, -15}, {20, 0}, {-20, 15}, {-8, 0}};
inline constexpr double arrow_area = 40 * 15 - 12 * 15;

struct Measured {
    Shape shape;
    double area;
};

/// Each type, filled and stroked, with the area that it covers.
inline std::vector<Measured> measured_shapes() {
    constexpr Color clear = colors::transparent;
    return {
        {{.size = {30, 20}}, 600},
        {{.size = {30, 20}, .stroke = 4}, 34 * 24},
        {{.size = {30, 20}, .fill_color = clear, .stroke = 3}, 2 * (30 + 20) * 3},
        {{.size = {30, 2}, .fill_color = clear, .stroke = 8}, 38 * 10},
        {{.type = ShapeType::rounded_rect, .size = {30, 20}, .corner_radius = 6}, 600 - (4 - pi) * 36},
        {{.type = ShapeType::rounded_rect, .size = {30, 20}, .corner_radius = 99}, 200 + pi * 100},
        {{.type = ShapeType::rounded_rect,
          .size = {30, 20},
          .corner_radius = 1,
          .fill_color = clear,
          .stroke = 6},
         36 * 26 - (4 - pi) * 16 - 24 * 14},
        {{.type = ShapeType::circle, .size = {30, 30}}, pi * 225},
        {{.type = ShapeType::circle, .size = {40, 10}}, pi * 100},
        {{.type = ShapeType::circle, .size = {30, 30}, .fill_color = clear, .stroke = 2}, pi * 30 * 2},
        {{.type = ShapeType::circle, .size = {6, 6}, .fill_color = clear, .stroke = 20}, pi * 169},
        {{.type = ShapeType::capsule, .size = {40, 10}}, 300 + pi * 25},
        {{.type = ShapeType::capsule, .size = {10, 40}, .stroke = 2}, 360 + pi * 36},
        {{.type = ShapeType::polygon, .points = arrow}, arrow_area},
        {{.type = ShapeType::polygon, .points = {arrow.rbegin(), arrow.rend()}}, arrow_area},
        // A right triangle with sides of 3, 4 and 5 times its inner radius grows as that radius does.
        {{.type = ShapeType::polygon, .points = {{-10, -10}, {14, -10}, {-10, 8}}, .stroke = 2}, 6 * 49},
        {{.type = ShapeType::line, .points = {{-15, -20}, {15, 20}}, .stroke = 3}, 150},
        {{.type = ShapeType::line, .points = {{-15, 0}, {10, 0}, {10, 0}, {10, 15}}, .stroke = 4}, 160},
    };
}

inline std::vector<Measured> coloured_shapes() {
    std::vector<Measured> kinds = measured_shapes();
    Dice dice(3);
    for (Measured& kind : kinds) {
        kind.shape.fill_color = dice.color();
        kind.shape.stroke_color = dice.color();
    }
    return kinds;
}

class ShapeTest : public PictureTest {
protected:
    Image picture(const Shape& shape, const Affine& place, Size size = {64, 64}) {
        Frame frame(resources, {.size = size});
        frame.draw_shape(shape, place);
        return render(frame);
    }
};

} // namespace diorama::test
