#pragma once

#include "draw/records.hpp"

#include <diorama/core/transform.hpp>

#include <array>

namespace diorama::internal::plan {

/// A function of a point: x * p.x + y * p.y + z * p.z + constant.
struct Row {
    double x = 0;
    double y = 0;
    double z = 0;
    double constant = 0;

    [[nodiscard]] double at(double px, double py, double pz) const {
        return x * px + y * py + (z * pz + constant);
    }
};

/// A point on a pass's canvas, in pixels, times its distance w from the camera. Without perspective w is 1.
struct Corner {
    double x;
    double y;
    double w;
};

/// Takes a run's own coordinates to its pass's canvas. Camera, parallax, view scale and the transform of a
/// retained thing are all folded in.
struct Placement {
    /// Subtracted first, which leaves small numbers however far out the camera is. It is a whole point, so
    /// the subtraction is exact and sprites that share a corner still do.
    Vec2 origin;
    Row x{1, 0, 0, 0};
    Row y{0, 1, 0, 0};
    Row w{0, 0, 0, 1};
    bool y_up = false; ///< Mirror each Look; see Look::mirror.

    bool perspective = false;
    double near = 0; ///< Only pixels whose w lies from near to far are drawn.
    double far = 0;
    Vec2 upright_x; ///< What a step along x or y adds to a Corner of a quad that faces the camera.
    Vec2 upright_y;

    [[nodiscard]] Corner project(double px, double py, double pz) const {
        const double dx = px - origin.x;
        const double dy = py - origin.y;
        return {x.at(dx, dy, pz), y.at(dx, dy, pz), w.at(dx, dy, pz)};
    }
};

/// The placement of a thing whose own coordinates `local` takes to those of `place`.
Placement nested(const Placement& place, const Affine& local);

/// The same placement with its canvas scaled, then shifted.
Placement rescaled(const Placement& place, double scale, Vec2 shift);

/// Corners are rounded to this many steps a pixel, after the division by w, as a GPU rounds them. That makes
/// coverage a question about integers, and hides the rounding error of far-off positions.
inline constexpr int subpixels = 256;

/// The corners of a quad's picture: top-left, top-right, bottom-right, bottom-left.
inline std::array<Corner, 4> corners(const draw::Quad& quad, const draw::Look& look, const Placement& place) {
    const double top = place.y_up ? look.mirror - look.top : look.top;
    const double bottom = place.y_up ? look.mirror - look.bottom : look.bottom;
    const double x = quad.x - place.origin.x;
    const double y = quad.y - place.origin.y;
    const auto corner = [&](double across, double down) -> Corner {
        const double dx = quad.x_axis[0] * across + quad.y_axis[0] * down;
        const double dy = quad.x_axis[1] * across + quad.y_axis[1] * down;
        if (!place.perspective) {
            return {place.x.at(x + dx, y + dy, 0), place.y.at(x + dx, y + dy, 0), 1};
        }
        if (quad.facing == Facing::camera) {
            const Vec2 step = place.upright_x * dx + place.upright_y * dy;
            return {place.x.at(x, y, quad.z) + step.x, place.y.at(x, y, quad.z) + step.y,
                    place.w.at(x, y, quad.z)};
        }
        return {place.x.at(x + dx, y + dy, quad.z), place.y.at(x + dx, y + dy, quad.z),
                place.w.at(x + dx, y + dy, quad.z)};
    };
    return {corner(look.left, top), corner(look.right, top), corner(look.right, bottom),
            corner(look.left, bottom)};
}

/// 1 / w over the canvas, for a flat thing: dx * x + dy * y + constant, with pixel centres at halves.
struct Nearness {
    double dx = 0;
    double dy = 0;
    double constant = 1;
};

/// The nearness of the plane at height z, under perspective. It does not depend on any corner, so everything
/// in one plane gets the same bits and nothing flickers. All zero when the plane is seen edge-on.
Nearness plane_nearness(const Placement& place, double z);

/// The nearness of a quad under perspective: its plane's, or a constant when it faces the camera.
Nearness nearness(const draw::Quad& quad, const Placement& place);

} // namespace diorama::internal::plan
