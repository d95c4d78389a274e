#pragma once

#include "plan/placement.hpp"

#include <diorama/core/rect.hpp>

#include <array>
#include <cstddef>

namespace diorama::internal::vulkan {

/// A convex polygon on its way to the screen, cut down in doubles to what floats can place.
struct Polygon {
    struct Point {
        plan::Corner at;
        Vec2 uv;
        std::uint32_t color;
    };

    /// Four corners, and one more for each of six cuts.
    std::array<Point, 10> points;
    std::size_t count = 0;
    bool faces_camera = false;

    /// Whether a step of one pixel moves more than a texel, at the middle of its box on the canvas. It must
    /// not have been cut yet.
    [[nodiscard]] bool minified(Size canvas) const;

    /// Keeps the part where `distance`, a function of a corner's x, y and w, is not negative. Two polygons
    /// that share an edge still share it afterward.
    void keep(const plan::Row& distance);
};

} // namespace diorama::internal::vulkan
