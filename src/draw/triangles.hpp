#pragma once

#include "draw/records.hpp"

#include <diorama/draw/mesh.hpp>

#include <vector>

namespace diorama::internal::draw {

/// Checks triangles, appends them, and returns the rectangle around them. The indices that it appends count
/// from the first vertex that it appends.
Rect append_triangles(const Triangles& triangles, std::vector<MeshVertex>& vertices,
                      std::vector<std::uint32_t>& indices);

/// Replaces `vertices` and `indices` with a closed line around a polygon, measured from its first point.
void stroke_polygon(std::span<const Vec2> points, double width, std::vector<Vertex>& vertices,
                    std::vector<std::uint32_t>& indices);

} // namespace diorama::internal::draw
