#pragma once

#include "draw/bounds.hpp"
#include "plan/placement.hpp"

#include <diorama/core/rect.hpp>

/// What the culler asks of each draw.
namespace diorama::internal::plan {

/// Without perspective. Most sprites whose position is in view are, and keeping one that is not does no harm.
inline bool is_in_view(const draw::Quad& quad, const draw::Look& look, const draw::Bounds& seen, bool y_up) {
    return seen.touches({{quad.x, quad.y}, {quad.x, quad.y}}) || seen.touches(bounds(quad, look, y_up));
}

/// False when all four corners are beyond one side of the camera's pyramid.
inline bool in_pyramid(const std::array<Corner, 4>& points, const Placement& place, const Rect& window) {
    unsigned beyond = ~0U;
    for (const auto [x, y, w] : points) {
        beyond &= (x < window.x * w ? 1U : 0U) | (x > window.max().x * w ? 2U : 0U) |
                  (y < window.y * w ? 4U : 0U) | (y > window.max().y * w ? 8U : 0U) |
                  (w < place.near ? 16U : 0U) | (w > place.far ? 32U : 0U);
    }
    return (place.perspective ? beyond : beyond % 16) == 0;
}

} // namespace diorama::internal::plan
