#include "vulkan/polygon.hpp"

#include "image/premultiply.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::vulkan {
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

} // namespace diorama::vulkan
