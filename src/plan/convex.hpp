#pragma once

#include "draw/bounds.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace diorama::internal::plan {

/// The points p where dot(normal, p) + offset is above 0.
struct HalfPlane {
    Vec2 normal;
    double offset = 0;

    /// The points p where cross(along, p - through) is above 0.
    static HalfPlane beside(Vec2 through, Vec2 along) { return {{-along.y, along.x}, cross(through, along)}; }

    [[nodiscard]] double at(Vec2 point) const { return dot(normal, point) + offset; }
    [[nodiscard]] HalfPlane opposite() const { return {-normal, -offset}; }

    /// The points that `place` takes into this.
    [[nodiscard]] HalfPlane before(const Affine& place) const {
        return {{dot(normal, place.x_axis), dot(normal, place.y_axis)}, at(place.position.xy())};
    }
};

/// What four half-planes share, as an area to search a BoxTree for.
struct Corridor {
    std::array<HalfPlane, 4> sides;

    static Corridor of(const draw::Bounds& box) {
        return {{{{{1, 0}, -box.min.x}, {{-1, 0}, box.max.x}, {{0, 1}, -box.min.y}, {{0, -1}, box.max.y}}}};
    }

    [[nodiscard]] Corridor before(const Affine& place) const {
        return {
            {sides[0].before(place), sides[1].before(place), sides[2].before(place), sides[3].before(place)}};
    }

    /// It errs only by saying yes.
    [[nodiscard]] bool touches(const draw::Bounds& box) const {
        return std::ranges::all_of(sides, [&](const HalfPlane& side) {
            return side.at({side.normal.x > 0 ? box.max.x : box.min.x,
                            side.normal.y > 0 ? box.max.y : box.min.y}) >= 0;
        });
    }
};

/// The pixels of a window whose centres are in some half-planes of the canvas. As for sprites, top and left
/// edges count, so a half-plane and its opposite share out every pixel. No pixel depends on the window.
class ConvexPixels {
public:
    explicit ConvexPixels(const PixelRect& window)
        : left_(window.x), right_(window.right()), top_(window.y), bottom_(window.bottom()) {}

    /// `slack` moves its edge outward by at least that many pixels.
    void keep(const HalfPlane& half, double slack = 0);

    /// Must follow keep(): leaves out rows that are clearly empty. False when all are.
    bool trim();

    [[nodiscard]] bool empty() const { return top_ >= bottom_; }
    [[nodiscard]] int top() const { return top_; }
    [[nodiscard]] int bottom() const { return bottom_; }

    /// Columns, from and up to, that hold all its pixels in the rows from and up to these.
    [[nodiscard]] std::pair<int, int> columns(int from, int to) const;

    /// Calls visit(y, from, to) for each row that has pixels.
    template <class Visit>
    void for_each_row(Visit&& visit) const {
        for (int y = top_; y < bottom_; ++y) {
            double from = left_;
            double to = right_;
            for (int i = 0; i < lefts_.count; ++i) {
                from = std::max(from, lefts_.lines[i].at(y));
            }
            for (int i = 0; i < rights_.count; ++i) {
                to = std::min(to, rights_.lines[i].at(y));
            }
            if (from < to && round_up(from) < round_up(to)) {
                visit(y, round_up(from), round_up(to));
            }
        }
    }

private:
    /// Where an edge crosses each row, in columns.
    struct Line {
        double slope;
        double start;

        [[nodiscard]] double at(int y) const { return slope * y + start; }
    };

    struct Lines {
        std::array<Line, 11> lines;
        int count = 0;
    };

    /// For a place on a canvas. Without SSE4 this is several times faster than std::ceil.
    static int round_up(double place) {
        constexpr int beyond = 1 << 22;
        return beyond - static_cast<int>(beyond - place);
    }

    int left_;
    int right_;
    int top_;
    int bottom_;
    Lines lefts_;
    Lines rights_;
};

} // namespace diorama::internal::plan
