#pragma once

#include "draw/box_tree.hpp"
#include "draw/picture.hpp"

#include <vector>

namespace diorama::internal::draw {

/// An edge of a shape. Points p with cross(to - from, p - from) above 0 are on its outer side.
struct Segment {
    Vec2 from;
    Vec2 to;

    /// Whether it crosses the line from a point toward -x. An odd number do when the point is inside.
    [[nodiscard]] bool lies_left_of(Vec2 point) const {
        return (from.y > point.y) != (to.y > point.y) &&
               (cross(to - from, point - from) < 0) == (to.y > from.y);
    }
};

/// The edges around a shape, which may have holes and separate parts, in no order.
struct Contour {
    explicit Contour(std::vector<Segment> around);

    [[nodiscard]] bool contains(Vec2 point) const;

    std::uint64_t identity = new_identity();
    std::vector<Segment> edges;
    BoxTree tree;
};

/// The cells of row y from `left` up to `right`.
struct CellRun {
    int y;
    int left;
    int right;
};

/// The longest straight edges around some cells. The runs are in reading order, and none touch in a row.
std::vector<Segment> trace_cells(const std::vector<CellRun>& runs);

} // namespace diorama::internal::draw
