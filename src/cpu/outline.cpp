#include "cpu/outline.hpp"

#include "draw/bounds.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::internal::cpu {
namespace {

/// A corner, rounded if it can be.
struct Point {
    Vec3 at; ///< (x w, y w, w)
    bool rounded;
    Vec2 subpixel; ///< When it is in front of the camera.
};

Point round_corner(const plan::Corner& corner) {
    const Vec2 pixel = corner.w == 1 ? Vec2(corner.x, corner.y) : Vec2(corner.x, corner.y) / corner.w;
    const auto round = [](double value) {
        return plan::to_subpixels(std::clamp(value, -guard_band, guard_band));
    };
    const Vec2 subpixel(round(pixel.x), round(pixel.y));
    if (corner.w > 0 && std::abs(pixel.x) < guard_band && std::abs(pixel.y) < guard_band) {
        return {{subpixel * (corner.w / plan::subpixels), corner.w}, true, subpixel};
    }
    return {{corner.x, corner.y, corner.w}, false, subpixel};
}

Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The side of the line from one corner to the next that `winding` makes the inside. It depends on those two
/// alone, and the neighbour across it gets exactly the other pixels.
Edge edge_between(const Point& from, const Point& to, double winding) {
    constexpr std::int64_t half = plan::subpixels / 2;
    std::int64_t a = 0;
    std::int64_t b = 0;
    std::int64_t c = 0; // At the centre of pixel (0, 0), with a and b for each subpixel.
    if (from.rounded && to.rounded) {
        a = static_cast<std::int64_t>((from.subpixel.y - to.subpixel.y) * winding);
        b = static_cast<std::int64_t>((to.subpixel.x - from.subpixel.x) * winding);
        c = a * (half - static_cast<std::int64_t>(from.subpixel.x)) +
            b * (half - static_cast<std::int64_t>(from.subpixel.y));
    } else {
        const Vec3 line = cross(from.at, to.at) * winding;
        // Scaled so that the largest term fits; a line far off the canvas keeps only its side.
        const double largest =
            std::max({std::abs(line.x), std::abs(line.y), std::abs(line.z) / (2 * guard_band)});
        if (!std::isnormal(largest) || !std::isfinite(line.x + line.y + line.z)) {
            return {0, 0, -1};
        }
        const Vec3 scaled = Vec3(line.xy() / largest, line.z / largest) * 0x1p29;
        a = std::llround(scaled.x);
        b = std::llround(scaled.y);
        c = (a + b) * half + std::llround(scaled.z * plan::subpixels);
    }
    const bool top_or_left = a > 0 || (a == 0 && b > 0);
    return {static_cast<double>(a), static_cast<double>(b),
            static_cast<double>((c - (top_or_left ? 0 : 1)) >> 8)};
}

bool upright(std::span<const Point> p) {
    const auto level = [&](int i, int j) { return p[i].subpixel.y == p[j].subpixel.y; };
    const auto plumb = [&](int i, int j) { return p[i].subpixel.x == p[j].subpixel.x; };
    return p.size() == 4 && std::ranges::all_of(p, &Point::rounded) &&
           ((level(0, 1) && level(2, 3) && plumb(0, 3) && plumb(1, 2)) ||
            (plumb(0, 1) && plumb(2, 3) && level(0, 3) && level(1, 2)));
}

PixelRect box_around(std::span<const Point> points, const PixelRect& canvas) {
    draw::Bounds around;
    for (const Point& point : points) {
        if (!(point.at.z > 0)) {
            return canvas;
        }
        around.add(point.subpixel);
    }
    const auto pixel = [](double subpixel) { return first_pixel_at(static_cast<std::int64_t>(subpixel)); };
    const int left = pixel(around.min.x);
    const int top = pixel(around.min.y);
    return intersection({left, top, pixel(around.max.x) - left, pixel(around.max.y) - top}, canvas);
}

} // namespace

Plane Slope::narrowed() const {
    // Far beyond any texel, yet small enough that no sum over a canvas overflows. NaN becomes the lower end.
    const auto narrow = [](double value) {
        return static_cast<float>(std::min(1e15, std::max(-1e15, value)));
    };
    return {narrow(base), narrow(dx), narrow(dy)};
}

bool Outline::trace(std::span<const plan::Corner> corners, const PixelRect& canvas, const PixelRect& clip,
                    Primitive& out) {
    std::array<Point, 4> room;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (!std::isfinite(corners[i].x + corners[i].y + corners[i].w)) {
            return false;
        }
        room[i] = round_corner(corners[i]);
    }
    const std::span<const Point> points(room.data(), corners.size());
    const PixelRect whole = box_around(points, canvas);
    out.box = intersection(whole, clip);
    if (out.box.empty()) {
        return false;
    }
    out.anchor_x = whole.x;
    out.anchor_y = whole.y;
    extent_ = whole.size();

    // A point of the plane is first + s (second - first) + t (last - first). Inverting that, with pixels
    // counted from the anchor's centre, gives s / w, t / w and 1 / w.
    const Vec2 centre(whole.x + 0.5, whole.y + 0.5);
    const auto from_anchor = [&](const Point& p) { return Vec3(p.at.xy() - centre * p.at.z, p.at.z); };
    const Vec3 first = from_anchor(points.front());
    const Vec3 across = from_anchor(points[1]) - first;
    const Vec3 down = from_anchor(points.back()) - first;
    const Vec3 normal = cross(across, down);
    const double determinant = normal.x * first.x + normal.y * first.y + normal.z * first.z;
    if (!std::isnormal(determinant)) {
        return false;
    }
    const auto slope = [inverse = 1 / determinant](Vec3 row) {
        return Slope{row.z * inverse, row.x * inverse, row.y * inverse};
    };
    toward_second_ = slope(cross(down, first));
    toward_last_ = slope(cross(first, across));
    divisor_ = across.z == 0 && down.z == 0 ? Slope{1 / first.z} : slope(normal);

    out.edge_count = upright(points) ? 0 : static_cast<int>(points.size());
    for (int i = 0; i < out.edge_count; ++i) {
        out.edges[i] = edge_between(points[i], points[(i + 1) % points.size()], determinant > 0 ? 1 : -1);
    }
    return true;
}

Slope Outline::interpolate(Vec3 values) const {
    const auto mix = [&](double Slope::* term) {
        return values.x * divisor_.*term + (values.y - values.x) * toward_second_.*term +
               (values.z - values.x) * toward_last_.*term;
    };
    return {mix(&Slope::base), mix(&Slope::dx), mix(&Slope::dy)};
}

} // namespace diorama::internal::cpu
