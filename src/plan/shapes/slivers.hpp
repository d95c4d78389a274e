#pragma once

#include "plan/shapes/tracer.hpp"

namespace diorama::internal::plan {

/// Turns pixels that the planner has worked out into triangles in a thing's own plane, each of which covers
/// part of one row. They cost more than patches, but they have a depth and a uv.
class Slivers {
public:
    void begin(const Placement& place) {
        back_.emplace(place);
        vertices.clear();
    }

    /// Adds a triangle over the centres of some pixels and no others, and returns it to be given its uv. Two
    /// corners are by the first pixel, and the third by the last. None for pixels beyond the horizon.
    std::span<draw::MeshVertex> add(int y, int left, int right, std::uint32_t color) {
        constexpr double overhang = 1.0 / 16;
        const double start = left + 0.5 - overhang;
        const std::size_t first = vertices.size();
        for (const Vec2 corner :
             {Vec2(start, y), Vec2(start, y + 1), Vec2(right - 0.5 + overhang, y + 0.5)}) {
            if (!back_->sees(corner)) {
                vertices.resize(first);
                break;
            }
            const Vec2 point = (*back_)(corner);
            vertices.push_back({point.x, point.y, 0, 0, color});
        }
        return std::span(vertices).subspan(first);
    }

    std::vector<draw::MeshVertex> vertices; ///< Three a triangle.

private:
    std::optional<Unprojection> back_;
};

} // namespace diorama::internal::plan
