#pragma once

#include "draw/bounds.hpp"
#include "plan/placement.hpp"

#include <optional>
#include <span>
#include <vector>

namespace diorama::internal::plan {

/// Points on the canvas lie on a grid of this many steps to a pixel, so that heights add up exactly.
inline constexpr int fine_steps = 1 << 16;

/// The nearest place on that grid.
inline double on_fine_grid(double pixels) {
    constexpr double whole_steps_only = 0x1.8p52 / fine_steps;
    return (pixels + whole_steps_only) - whole_steps_only;
}

/// For bounds on the canvas.
inline PixelRect pixels_touched(const draw::Bounds& bounds) {
    const auto left = static_cast<int>(bounds.min.x);
    const auto top = static_cast<int>(bounds.min.y);
    return {left, top, static_cast<int>(std::ceil(bounds.max.x)) - left,
            static_cast<int>(std::ceil(bounds.max.y)) - top};
}

/// The square of how long a step from a point is on the canvas.
double square_in_pixels(const Placement& place, Vec2 from, Vec2 step);

/// A closed line on the canvas.
struct Ring {
    std::size_t first = 0; ///< In the tracer's points.
    std::size_t count = 0;
    int role = 0; ///< What its maker called it.
    /// What makes the inside count as positive, when an edge adds the height that it descends to its right.
    int sign = 1;
    PixelRect box; ///< The pixels that it touches.
};

/// Part of an ellipse, moved out along its normals by `offset`. A place on it is named by a unit vector: the
/// point of the unit circle that `radii` stretch to there.
struct Arc {
    Vec2 centre;
    Vec2 radii;
    double offset = 0;

    [[nodiscard]] Vec2 at(Vec2 direction) const;
};

/// Takes closed lines from a flat thing's own coordinates to the canvas, and cuts away what is off it or
/// outside the camera's range. Nothing depends on the output's region.
class Tracer {
public:
    /// Arcs stray less than a few hundredths of a pixel, and much less than `detail`, in their own units.
    void begin(const Placement& place, Size canvas, double detail = draw::Bounds::endless);

    void add(Vec2 point) { open_.push_back(project(point)); }

    /// Adds an arc of at most a quarter turn, with both ends. Its lines enclose the area that it does.
    void add(const Arc& arc, Vec2 from, Vec2 to);

    /// Makes what was added since the last one a ring, if any of it is left.
    void close(int role);

    [[nodiscard]] std::span<const Ring> rings() const { return rings_; }
    [[nodiscard]] std::span<const Vec2> points(const Ring& ring) const {
        return std::span(points_).subspan(ring.first, ring.count);
    }

    [[nodiscard]] double square_in_pixels(Vec2 from, Vec2 step) const {
        return plan::square_in_pixels(*place_, from, step);
    }

    /// The pixels that the rings touch.
    [[nodiscard]] PixelRect box() const;

private:
    struct Station {
        Vec2 direction;
        Vec2 point;
    };

    [[nodiscard]] Corner project(Vec2 point) const { return place_->project(point.x, point.y, 0); }
    [[nodiscard]] double distance(const Corner& corner, int side) const;
    [[nodiscard]] unsigned sides_beyond(const Corner& corner) const;
    [[nodiscard]] bool strays(Vec2 from, Vec2 to, Vec2 bulge) const;
    void bend(const Arc& arc, const Station& from, const Station& to, int depth);
    bool add_evenly(const Arc& arc, const Station& from, const Station& to);
    void cut(int side);

    const Placement* place_ = nullptr;
    Vec2 canvas_;
    double detail_ = 0;
    std::vector<Corner> open_;
    std::vector<Corner> uncut_;
    std::vector<Vec2> points_;
    std::vector<Ring> rings_;
    draw::Bounds around_;
};

/// Takes canvas points back to a flat thing's own coordinates.
class Unprojection {
public:
    explicit Unprojection(const Placement& place);

    /// False for a point that shows no part of the plane.
    [[nodiscard]] bool sees(Vec2 pixel) const { return nearness_.at(pixel.x, pixel.y, 0) > 0; }

    [[nodiscard]] Vec2 operator()(Vec2 pixel) const {
        const Vec2 scaled(x_.at(pixel.x, pixel.y, 0), y_.at(pixel.x, pixel.y, 0));
        return origin_ + (perspective_ ? scaled / nearness_.at(pixel.x, pixel.y, 0) : scaled);
    }

private:
    Vec2 origin_;
    Row x_;
    Row y_;
    Row nearness_;
    bool perspective_;
};

/// A quarter turn, from +x toward +y.
constexpr Vec2 normal_of(Vec2 direction) {
    return {-direction.y, direction.x};
}

inline Vec2 unit(Vec2 vector) {
    return vector / std::sqrt(dot(vector, vector));
}

} // namespace diorama::internal::plan
