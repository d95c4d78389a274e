#pragma once

#include <diorama/core/transform.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace diorama {

enum class HitAreaType : std::uint8_t { rect, circle, polygon };

/// A shape that picking uses in place of a drawable's box.
struct HitArea {
    HitAreaType type = HitAreaType::rect;
    Vec2 size{100, 100};        ///< Of a rect, or a circle's diameters.
    Vec2 pivot{0.5, 0.5};       ///< The fraction of the size that sits at the origin.
    std::vector<Vec2> points{}; ///< Of a polygon, which may be concave.

    friend bool operator==(const HitArea&, const HitArea&) = default;
};

/// Whether a point is in an area that `place` has moved, turned and scaled.
[[nodiscard]] bool contains(const HitArea& area, Vec2 point, const Affine& place = {});

/// Whether a point is in a polygon, by the even-odd rule.
[[nodiscard]] bool contains(std::span<const Vec2> polygon, Vec2 point);

} // namespace diorama
