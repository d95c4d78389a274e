#include "plan/shapes/tracer.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::internal::plan {
namespace {

/// The canvas's four edges, then the near and the far plane.
constexpr int sides = 6;

/// In pixels: an arc that bulges less than the first is drawn as two lines, which stray a third as far. Only
/// the detail of a thin stroke asks for less, down to the second.
constexpr double flat_enough = 0.1;
constexpr double flattest = 0.004;

/// Halving a quarter turn more often than this is lost in a double's rounding.
constexpr int most_halvings = 28;

} // namespace

Vec2 Arc::at(Vec2 direction) const {
    if (radii.x == radii.y) {
        return centre + direction * std::max(radii.x + offset, 0.0);
    }
    const Vec2 normal = Vec2(radii.y, radii.x) * direction;
    const Vec2 point = radii * direction + (dot(normal, normal) > 0 ? unit(normal) : direction) * offset;
    // Moved inward past a tip's curvature, the line loops over the axis. The loop is not part of the inside.
    return centre + Vec2(point.x * direction.x > 0 ? point.x : 0, point.y * direction.y > 0 ? point.y : 0);
}

void Tracer::begin(const Placement& place, Size canvas, double detail) {
    place_ = &place;
    canvas_ = canvas.vec();
    detail_ = detail;
    open_.clear();
    points_.clear();
    rings_.clear();
    around_ = {};
}

inline double Tracer::distance(const Corner& corner, int side) const {
    switch (side) {
    case 0:
        return corner.x;
    case 1:
        return corner.y;
    case 2:
        return canvas_.x * corner.w - corner.x;
    case 3:
        return canvas_.y * corner.w - corner.y;
    default:
        return !place_->perspective ? 0 : side == 4 ? corner.w - place_->near : place_->far - corner.w;
    }
}

inline unsigned Tracer::sides_beyond(const Corner& corner) const {
    unsigned beyond = 0;
    for (int side = 0; side < sides; ++side) {
        beyond |= (distance(corner, side) >= 0 ? 0U : 1U) << side;
    }
    return beyond;
}

double square_in_pixels(const Placement& place, Vec2 from, Vec2 step) {
    Vec2 moved(place.x.x * step.x + place.x.y * step.y, place.y.x * step.x + place.y.y * step.y);
    if (place.perspective) {
        const Corner start = place.project(from.x, from.y, 0);
        const Corner end = place.project(from.x + step.x, from.y + step.y, 0);
        const double nearest = place.near / 2;
        moved = std::min(start.w, end.w) > nearest
                    ? Vec2(end.x, end.y) / end.w - Vec2(start.x, start.y) / start.w
                    : moved / nearest;
    }
    return dot(moved, moved);
}

inline bool Tracer::strays(Vec2 from, Vec2 to, Vec2 bulge) const {
    const double square = square_in_pixels((from + to) / 2, bulge);
    if (square < 1) {
        return square > flat_enough * flat_enough ||
               (square > flattest * flattest && 64 * dot(bulge, bulge) > detail_ * detail_);
    }
    // However large it is, an arc that cannot be seen needs no more lines.
    return std::isfinite(square) &&
           (sides_beyond(project(from)) & sides_beyond(project(to)) &
            sides_beyond(project(from + bulge * 2)) & sides_beyond(project(to + bulge * 2))) == 0;
}

void Tracer::bend(const Arc& arc, const Station& from, const Station& to, int depth) {
    const Vec2 direction = unit(from.direction + to.direction);
    const Station middle{direction, arc.at(direction)};
    const Vec2 chord_middle = (from.point + to.point) / 2;
    const Vec2 bulge = middle.point - chord_middle;
    if (dot(from.direction, to.direction) < 0.5 ||
        (depth < most_halvings && strays(from.point, to.point, bulge))) {
        bend(arc, from, middle, depth + 1);
        bend(arc, middle, to, depth + 1);
        return;
    }
    // A short arc is nearly a parabola, which encloses as much as a triangle a third higher.
    add(chord_middle + bulge * (4.0 / 3));
    add(to.point);
}

/// The short cut for a modest arc of a circle, which takes equal steps.
bool Tracer::add_evenly(const Arc& arc, const Station& from, const Station& to) {
    constexpr double largest_radius = 1024;
    const double radius = arc.radii.x + arc.offset;
    const Vec2 across(place_->x.x, place_->y.x);
    const Vec2 down(place_->x.y, place_->y.y);
    // No direction is stretched more than this.
    const double scale =
        std::sqrt(std::max(dot(across, across), dot(down, down)) + std::abs(dot(across, down)));
    if (place_->perspective || arc.radii.x != arc.radii.y || !(radius * scale < largest_radius)) {
        return false;
    }
    const double greatest_bulge = std::clamp(detail_ / 8, flattest / scale, flat_enough / scale);
    const auto halved = [](Vec2 turn) {
        const double cosine = std::sqrt((1 + turn.x) / 2);
        return Vec2(cosine, turn.y / (2 * cosine));
    };
    Vec2 turn = halved({dot(from.direction, to.direction), cross(from.direction, to.direction)});
    int steps = 1;
    for (; turn.x < 0.9 || radius * (1 - turn.x) > greatest_bulge; steps *= 2) {
        turn = halved(turn);
    }
    const Corner centre = project(arc.centre);
    const double peak = radius * (turn.x + (1 - turn.x) * (4.0 / 3));
    Vec2 direction = from.direction;
    for (int i = 1; i < 2 * steps; ++i) {
        direction = direction * turn.x + normal_of(direction) * turn.y;
        const Vec2 offset = (across * direction.x + down * direction.y) * (i % 2 == 1 ? peak : radius);
        open_.emplace_back() = {centre.x + offset.x, centre.y + offset.y, 1};
    }
    add(to.point);
    return true;
}

void Tracer::add(const Arc& arc, Vec2 from, Vec2 to) {
    const Station start{from, arc.at(from)};
    const Station end{to, arc.at(to)};
    add(start.point);
    if (start.point != end.point && !add_evenly(arc, start, end)) {
        bend(arc, start, end, 0);
    }
}

void Tracer::cut(int side) {
    uncut_.swap(open_);
    open_.clear();
    for (std::size_t i = 0; i < uncut_.size(); ++i) {
        Corner kept = uncut_[i];
        Corner lost = uncut_[i + 1 < uncut_.size() ? i + 1 : 0];
        const bool inside = distance(kept, side) >= 0;
        if (inside) {
            open_.push_back(kept);
        }
        if (inside == (distance(lost, side) >= 0)) {
            continue;
        }
        // From the nearer end, which keeps the precision of a line that runs far off the canvas.
        if (std::abs(distance(lost, side)) < std::abs(distance(kept, side))) {
            std::swap(kept, lost);
        }
        const double share = distance(kept, side) / (distance(kept, side) - distance(lost, side));
        const auto mix = [&](double from, double to) { return from + (to - from) * share; };
        Corner& crossing =
            open_.emplace_back(Corner{mix(kept.x, lost.x), mix(kept.y, lost.y), mix(kept.w, lost.w)});
        // When both ends are far off, rounding could leave it anywhere but on the edge.
        if (side < 4) {
            (side % 2 == 0 ? crossing.x : crossing.y) =
                side < 2 ? 0 : (side == 2 ? canvas_.x : canvas_.y) * crossing.w;
        }
    }
}

void Tracer::close(int role) {
    const bool whole = !place_->perspective && std::ranges::all_of(open_, [&](const Corner& corner) {
        return corner.x >= 0 && corner.y >= 0 && corner.x <= canvas_.x && corner.y <= canvas_.y;
    });
    // The near plane first: behind it, the other sides are turned over.
    for (int side = sides - 1; !whole && side >= 0; --side) {
        cut(side);
    }
    const std::size_t first = points_.size();
    points_.resize(first + open_.size());
    const std::span<Vec2> points = std::span(points_).subspan(first);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto [x, y, w] = open_[i];
        // In this order, the two also turn NaN into a number.
        points[i] = {on_fine_grid(std::min(canvas_.x, std::max(0.0, w == 1 ? x : x / w))),
                     on_fine_grid(std::min(canvas_.y, std::max(0.0, w == 1 ? y : y / w)))};
    }
    draw::Bounds around;
    double area = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        area += cross(points[i > 0 ? i - 1 : 0] - points[0], points[i] - points[0]);
        around.add(points[i]);
    }
    if (open_.size() >= 3) {
        rings_.push_back({first, open_.size(), role, area > 0 ? -1 : 1, pixels_touched(around)});
        around_.add(around);
    }
    open_.clear();
}

PixelRect Tracer::box() const {
    return around_.empty() ? PixelRect() : pixels_touched(around_);
}

Unprojection::Unprojection(const Placement& place) : origin_(place.origin), perspective_(place.perspective) {
    const auto row = [](const Row& a, const Row& b, const Row& c, auto first, auto second) {
        const auto cofactor = [&](const Row& p, const Row& q) {
            return p.*first * q.*second - p.*second * q.*first;
        };
        return Row{cofactor(b, c), cofactor(c, a), 0, cofactor(a, b)};
    };
    x_ = row(place.x, place.y, place.w, &Row::y, &Row::constant);
    y_ = row(place.x, place.y, place.w, &Row::constant, &Row::x);
    nearness_ = row(place.x, place.y, place.w, &Row::x, &Row::y);
    const double determinant = nearness_.x * place.x.constant + nearness_.y * place.y.constant +
                               nearness_.constant * place.w.constant;
    const double scale = std::isnormal(determinant) ? 1 / determinant : 0;
    for (Row* each : {&x_, &y_, &nearness_}) {
        *each = {each->x * scale, each->y * scale, 0, each->constant * scale};
    }
}

} // namespace diorama::internal::plan
