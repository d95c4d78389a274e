#pragma once

#include "draw/bounds.hpp"

#include <diorama/draw/viewport.hpp>

#include <optional>

namespace diorama::internal::draw {

/// A viewport's camera as a matrix from the world to view units. Both the planner and Viewport's conversions
/// go through it, so they cannot disagree. With d = point - origin, the point is seen at
///     (x . d + constant.x, y . d + constant.y) / (w . d + constant.z)
struct Lens {
    explicit Lens(const Viewport& viewport);

    /// The view point times w, and w.
    [[nodiscard]] Vec3 project(Vec3 point) const;

    [[nodiscard]] std::optional<Vec2> unproject(Vec2 view_point, double z) const;

    /// The box around the world points at height z that are seen in a part of the view.
    [[nodiscard]] Bounds seen(const Rect& part, double z) const;

    Vec2 origin; ///< The whole point nearest the camera.
    Vec3 x;
    Vec3 y;
    Vec3 w;
    Vec3 constant{0, 0, 1};

    bool perspective = false;
    double near = 0;
    double far = draw::Bounds::endless; ///< A limit on w under perspective, and otherwise on |z|.
    double eye_z = 0;                   ///< The height of a perspective camera.
    Vec2 upright; ///< Under perspective, what a world step adds to x and y when it faces the camera.

    /// Under pixel art, how far the world's grid is shifted from the view's: under a view unit, and a whole
    /// number of device pixels. `constant` includes it.
    Vec2 glide;

private:
    void tilt(const Camera& camera, Vec2 offset, Vec2 centre, double height);
    void snap(const Viewport& viewport);
};

} // namespace diorama::internal::draw
