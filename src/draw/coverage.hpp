#pragma once

#include <diorama/core/rect.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::internal::draw {

/// The first pixel whose centre is at or past an edge. An edge that rounding has left a hair past a centre
/// counts as on it.
inline double first_pixel(double edge) {
    return std::ceil(edge - (0.5 + 1.0 / 512));
}

/// The pixels of `within` whose centres a rectangle contains.
inline PixelRect covered_pixels(Vec2 min, Vec2 max, const PixelRect& within) {
    const auto pixel = [](double edge, int low, int high) {
        return static_cast<int>(std::min<double>(high, std::max<double>(low, first_pixel(edge))));
    };
    const int left = pixel(min.x, within.x, within.right());
    const int top = pixel(min.y, within.y, within.bottom());
    return {left, top, pixel(max.x, left, within.right()) - left, pixel(max.y, top, within.bottom()) - top};
}

} // namespace diorama::internal::draw
