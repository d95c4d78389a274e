#include "plan/mipmaps/footprint.hpp"

#include "draw/coverage.hpp"

namespace diorama::internal::plan {
namespace {

/// A thing is even up to this many pixels a side, or this ratio of its farthest distance to its nearest.
constexpr double longest_even = 48;
constexpr double deepest_even = 1.15;

Vec3 cross(const Corner& a, const Corner& b) {
    return {a.y * b.w - a.w * b.y, a.w * b.x - a.x * b.w, a.x * b.y - a.y * b.x};
}

} // namespace

Footprint::Footprint(std::span<const Corner> corners, Vec3 u, Vec3 v, const Placement& place) {
    // The inverse of the matrix of three corners takes a pixel to their shares of it, over its distance.
    const Vec3 a = cross(corners[1], corners[2]);
    const Vec3 b = cross(corners[2], corners[0]);
    const Vec3 c = cross(corners[0], corners[1]);
    const double scale = 1 / (a.x * corners[0].x + a.y * corners[0].y + a.z * corners[0].w);
    const auto plane = [&](Vec3 values) {
        const Vec3 sum = (a * values.x + b * values.y + c * values.z) * scale;
        return Row{sum.x, sum.y, 0, sum.z};
    };
    nearness_ = plane({1, 1, 1});
    u_ = plane(u);
    v_ = plane(v);

    double nearest = draw::Bounds::endless;
    double farthest = 0;
    for (const auto [x, y, w] : corners) {
        nearest = std::min(nearest, w);
        farthest = std::max(farthest, w);
        around_.add(Vec2(x, y) / w);
        middle_ += Vec2(x, y) / (w * static_cast<double>(corners.size()));
    }
    const bool cut = place.perspective && nearest < place.near;
    around_ = cut ? draw::Bounds::everything() : around_;
    most_nearness_ = 1 / (cut ? place.near : nearest);
    least_nearness_ = 1 / (place.perspective ? std::min(farthest, place.far) : farthest);
    const Vec2 extent = around_.max - around_.min;
    uneven_ = cut || (farthest > nearest * deepest_even && std::max(extent.x, extent.y) > longest_even);
}

Vec2 Footprint::texel_at(Vec2 pixel) const {
    const double nearness =
        std::max(std::min(nearness_.at(pixel.x, pixel.y, 0), most_nearness_), least_nearness_);
    const auto along = [&](const Row& row) {
        const double here = row.at(pixel.x, pixel.y, 0) / nearness;
        const Vec2 slope(row.x - here * nearness_.x, row.y - here * nearness_.y);
        return nearness / std::sqrt(dot(slope, slope));
    };
    return {along(u_), along(v_)};
}

PixelRect Footprint::box(const PixelRect& clip) const {
    return draw::covered_pixels(around_.min - Vec2(1, 1), around_.max + Vec2(1, 1), clip);
}

bool Footprint::may_reach(const PixelRect& pixels) const {
    const Vec2 centre = Rect(pixels).center();
    const double here = nearness_.at(centre.x, centre.y, 0);
    const double spread =
        std::abs(nearness_.x) * (pixels.width / 2.0 + 1) + std::abs(nearness_.y) * (pixels.height / 2.0 + 1);
    return here + spread >= least_nearness_ && here - spread <= most_nearness_;
}

} // namespace diorama::internal::plan
