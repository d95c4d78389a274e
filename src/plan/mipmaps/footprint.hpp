#pragma once

#include "draw/bounds.hpp"
#include "plan/placement.hpp"

#include <diorama/core/rect.hpp>

#include <cmath>
#include <span>

namespace diorama::internal::plan {

/// How many pixels it takes to cross a parallelogram in each of its two directions, without perspective.
inline Vec2 pixels_across(Vec2 first_side, Vec2 second_side, const Placement& place) {
    const auto on_canvas = [&](Vec2 side) {
        return Vec2(place.x.x * side.x + place.x.y * side.y, place.y.x * side.x + place.y.y * side.y);
    };
    const Vec2 a = on_canvas(first_side);
    const Vec2 b = on_canvas(second_side);
    const double area = std::abs(cross(a, b));
    return {area / std::sqrt(dot(b, b)), area / std::sqrt(dot(a, a))};
}

/// How large a quad's or a triangle's texels are on the canvas, which under perspective varies over it.
class Footprint {
public:
    /// `u` and `v` are the texel coordinates of the first three corners.
    Footprint(std::span<const Corner> corners, Vec3 u, Vec3 v, const Placement& place);

    /// Pixels to a texel along u and along v. Not a number for a thing with no area.
    [[nodiscard]] Vec2 texel_at(Vec2 pixel) const;

    /// On the canvas.
    [[nodiscard]] Vec2 middle() const { return middle_; }

    /// Whether it is both long and deep enough that the size at its middle will not do for all of it.
    [[nodiscard]] bool uneven() const { return uneven_; }

    [[nodiscard]] bool recedes_sideways() const { return std::abs(nearness_.x) > 2 * std::abs(nearness_.y); }

    /// The pixels of `clip` around it.
    [[nodiscard]] PixelRect box(const PixelRect& clip) const;

    /// False when the plane that it lies in is all too near or too far there.
    [[nodiscard]] bool may_reach(const PixelRect& pixels) const;

private:
    Row nearness_; ///< 1 / w over the canvas, and then u / w and v / w.
    Row u_;
    Row v_;
    double least_nearness_ = 0;
    double most_nearness_ = 0;
    draw::Bounds around_;
    Vec2 middle_;
    bool uneven_ = false;
};

} // namespace diorama::internal::plan
