#pragma once

#include "draw/records.hpp"

#include <diorama/core/transform.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace diorama::internal::draw {

/// An upright box by its extremes, which unlike a Rect can be empty or endless. Empty by default.
struct Bounds {
    static constexpr double endless = std::numeric_limits<double>::infinity();

    Vec2 min{endless, endless};
    Vec2 max{-endless, -endless};

    static Bounds of(const Rect& rect) { return {rect.min(), rect.max()}; }
    static Bounds everything() { return {{-endless, -endless}, {endless, endless}}; }

    [[nodiscard]] bool empty() const { return !(min.x <= max.x && min.y <= max.y); }
    [[nodiscard]] Rect rect() const { return empty() ? Rect() : Rect(min, max - min); }

    void add(const Bounds& other) {
        min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y)};
        max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y)};
    }
    void add(Vec2 point) { add({point, point}); }

    /// Edges count. Written without branches, since culling cannot predict the answer.
    [[nodiscard]] bool touches(const Bounds& other) const {
        return static_cast<bool>(
            static_cast<int>(other.max.x >= min.x) & static_cast<int>(other.min.x <= max.x) &
            static_cast<int>(other.max.y >= min.y) & static_cast<int>(other.min.y <= max.y));
    }

    /// The box around this one after a transform.
    [[nodiscard]] Bounds through(const Affine& place) const {
        Bounds result;
        if (!empty()) {
            for (const Vec2 corner : {min, Vec2(max.x, min.y), max, Vec2(min.x, max.y)}) {
                result.add(place.apply(corner).xy());
            }
        }
        return result;
    }
};

/// The box around a quad that lies flat.
inline Bounds bounds(const Quad& quad, const Look& look, bool y_up) {
    const double across = (look.left + look.right) / 2;
    const double middle = (look.top + look.bottom) / 2;
    const double down = y_up ? look.mirror - middle : middle;
    const double half_width = (look.right - look.left) / 2;
    const double half_height = (look.bottom - look.top) / 2;
    const Vec2 x_axis(quad.x_axis[0], quad.x_axis[1]);
    const Vec2 y_axis(quad.y_axis[0], quad.y_axis[1]);
    const Vec2 centre = Vec2(quad.x, quad.y) + (x_axis * across + y_axis * down);
    const Vec2 reach = Vec2(std::abs(x_axis.x), std::abs(x_axis.y)) * half_width +
                       Vec2(std::abs(y_axis.x), std::abs(y_axis.y)) * half_height;
    return {centre - reach, centre + reach};
}

} // namespace diorama::internal::draw
