#pragma once

#include "cpu/primitive.hpp"
#include "plan/rounding.hpp"

#include <span>

namespace diorama::internal::cpu {

/// A corner farther than this many pixels from the canvas's own is not rounded, nor used in exact arithmetic.
inline constexpr double guard_band = 1 << 21;

/// The first pixel whose centre is at or past a place given in subpixels.
inline int first_pixel_at(std::int64_t subpixel) {
    static_assert(plan::subpixels == 1 << 8);
    return static_cast<int>((subpixel + plan::subpixels / 2 - 1) >> 8);
}

/// A value over the pixels from an anchor, before it is narrowed to a Plane.
struct Slope {
    double base = 0;
    double dx = 0;
    double dy = 0;

    [[nodiscard]] Plane narrowed() const;
};

/// Anchored at the canvas's corner.
inline Plane plane_of(const plan::Nearness& nearness) {
    return Slope{nearness.constant + (nearness.dx + nearness.dy) / 2, nearness.dx, nearness.dy}.narrowed();
}

/// The geometry of a triangle, or of a quad that is a parallelogram in its own plane.
class Outline {
public:
    /// Sets the primitive's box, anchor and edges. False when it can cover no pixel.
    bool trace(std::span<const plan::Corner> corners, const PixelRect& canvas, const PixelRect& clip,
               Primitive& out);

    /// The value that is x at the first corner, y at the second and z at the last, over the divisor.
    [[nodiscard]] Slope interpolate(Vec3 values) const;

    /// 1 without perspective.
    [[nodiscard]] const Slope& divisor() const { return divisor_; }

    /// The pixels from the anchor that it may cover, whatever the clip.
    [[nodiscard]] Size extent() const { return extent_; }

private:
    Slope toward_second_;
    Slope toward_last_;
    Slope divisor_;
    Size extent_;
};

} // namespace diorama::internal::cpu
