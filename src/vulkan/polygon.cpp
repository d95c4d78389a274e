#include "vulkan/polygon.hpp"

#include "plan/rounding.hpp"

#include "draw/bounds.hpp"
#include "draw/coverage.hpp"
#include "image/premultiply.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace diorama::internal::vulkan {
namespace {

/// Always from the point that is kept, so that either way along an edge gives the same bits.
Polygon::Point toward(const Polygon::Point& kept, const Polygon::Point& lost, double share) {
    const auto mix = [&](double from, double to) { return from + (to - from) * share; };
    return {{mix(kept.at.x, lost.at.x), mix(kept.at.y, lost.at.y), mix(kept.at.w, lost.at.w)},
            {mix(kept.uv.x, lost.uv.x), mix(kept.uv.y, lost.uv.y)},
            image::from_channels([&](int i) {
                return std::lround(mix(image::channel(kept.color, i), image::channel(lost.color, i)));
            })};
}

} // namespace

bool Polygon::minified(Size canvas) const {
    draw::Bounds around;
    for (const Point& point : std::span(points).first(count)) {
        const Vec2 pixel = Vec2(point.at.x, point.at.y) / point.at.w;
        around.add(point.at.w > 0 ? draw::Bounds{pixel, pixel} : draw::Bounds::everything());
    }
    const PixelRect box = draw::covered_pixels(around.min, around.max, {0, 0, canvas.width, canvas.height});
    const Vec2 middle = Rect(box).center() + Vec2(0.5, 0.5);

    // The point first + s across + t down is seen at `middle` when its x and y, measured from there, are 0.
    const auto seen = [&](const Point& point) { return Vec2(point.at.x, point.at.y) - middle * point.at.w; };
    const Point& first = points[0];
    const Point& second = points[1];
    const Point& last = points[count - 1];
    const Vec2 across = seen(second) - seen(first);
    const Vec2 down = seen(last) - seen(first);
    const auto solve = [&](Vec2 to) {
        return Vec2(cross(to, down), cross(across, to)) / cross(across, down);
    };
    const double w =
        first.at.w + dot(solve(-seen(first)), {second.at.w - first.at.w, last.at.w - first.at.w});
    const auto moves_over_a_texel = [&](Vec2 step) {
        const auto [s, t] = solve(step * w);
        const Vec2 texels = (second.uv - first.uv) * s + (last.uv - first.uv) * t;
        return dot(texels, texels) > plan::minified_beyond;
    };
    return moves_over_a_texel({1, 0}) || moves_over_a_texel({0, 1});
}

void Polygon::keep(const plan::Row& distance) {
    std::array<double, std::tuple_size_v<decltype(points)>> distances{};
    bool all_kept = true;
    for (std::size_t i = 0; i < count; ++i) {
        distances[i] = distance.at(points[i].at.x, points[i].at.y, points[i].at.w);
        if (!std::isfinite(distances[i])) {
            count = 0;
        }
        all_kept = all_kept && distances[i] >= 0;
    }
    if (all_kept) {
        return;
    }
    const Polygon whole = *this;
    count = 0;
    // Rounding can leave a sliver that is not quite convex, and crosses more than twice.
    const auto add = [&](const Point& point) {
        if (count < points.size()) {
            points[count++] = point;
        }
    };
    for (std::size_t i = 0; i < whole.count; ++i) {
        const std::size_t next = (i + 1) % whole.count;
        if (distances[i] >= 0) {
            add(whole.points[i]);
        }
        if ((distances[i] >= 0) != (distances[next] >= 0)) {
            const auto [kept, lost] = distances[i] >= 0 ? std::pair(i, next) : std::pair(next, i);
            add(toward(whole.points[kept], whole.points[lost],
                       distances[kept] / (distances[kept] - distances[lost])));
        }
    }
}

} // namespace diorama::internal::vulkan
