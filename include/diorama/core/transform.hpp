#pragma once

#include <diorama/core/angle.hpp>
#include <diorama/core/vec.hpp>

#include <optional>
#include <type_traits>

namespace diorama {

/// Scales, then rotates, then moves.
struct Transform {
    Vec3 position{};
    Angle rotation{};
    Vec2 scale{1, 1};

    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

/// Any chain of Transforms, which may shear. Heights add up.
struct Affine {
    Vec2 x_axis{1, 0}; ///< Where a step along +x goes.
    Vec2 y_axis{0, 1}; ///< Where a step along +y goes.
    Vec3 position;     ///< Where the origin goes.

    constexpr Affine() = default;
    constexpr Affine(Vec2 along_x, Vec2 along_y, Vec3 origin)
        : x_axis(along_x), y_axis(along_y), position(origin) {}
    Affine(const Transform& transform);
    /// A point is a place too: `text.draw(frame, {8, 8})`.
    template <class Point>
        requires std::is_same_v<Point, Vec2> || std::is_same_v<Point, Vec3>
    constexpr Affine(Point origin) : position(origin) {}
    constexpr Affine(Number auto x, Number auto y) : position(x, y) {}

    /// Maps an offset, which the position does not move.
    [[nodiscard]] constexpr Vec2 apply_offset(Vec2 offset) const {
        return x_axis * offset.x + y_axis * offset.y;
    }

    /// Maps a point.
    [[nodiscard]] constexpr Vec3 apply(Vec3 point) const {
        return position + Vec3(apply_offset(point.xy()), point.z);
    }

    /// None when a scale of zero has flattened it.
    [[nodiscard]] std::optional<Affine> inverse() const;

    /// `child` first, then `parent`.
    friend constexpr Affine operator*(const Affine& parent, const Affine& child) {
        return {parent.apply_offset(child.x_axis), parent.apply_offset(child.y_axis),
                parent.apply(child.position)};
    }

    /// A point is mapped by apply().
    friend void operator*(const Affine&, Vec3) = delete;
    friend constexpr bool operator==(const Affine&, const Affine&) = default;
};

} // namespace diorama
