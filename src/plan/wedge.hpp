#pragma once

#include "draw/contour.hpp"
#include "plan/ground.hpp"

namespace diorama::internal::plan {

/// A light as its shadows see it. The numbers are plan::Light's, in doubles.
struct Lamp {
    Vec2 position;
    double w = 1;
    double height = 0;
    double radius = 0;
    double softness = 0;

    [[nodiscard]] Vec2 seen_from(Vec2 point) const { return position - point * w; }

    /// How far it is on an edge's inner side, times the edge's length.
    [[nodiscard]] double behind(const draw::Segment& edge) const {
        return cross(seen_from(edge.from), edge.to - edge.from);
    }
};

/// The pixels of a window where a wall on an edge, seen from its outer side, hides the middle of a lamp. With
/// `spread` the lamp's softness, it holds all where the wall hides any of the lamp; with minus that, only
/// some where it hides the whole. The lamp must be behind the edge by more than minus the spread.
ConvexPixels wedge(const Ground& ground, const PixelRect& window, const Lamp& lamp, const draw::Segment& edge,
                   double height, double spread);

} // namespace diorama::internal::plan
