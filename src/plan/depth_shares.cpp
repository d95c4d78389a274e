#include "plan/depth_shares.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::internal::plan {
namespace {

using draw::QuadKind;

/// The heights that the key z runs over when no camera sets a limit.
constexpr double default_heights = 1000;

double fraction(double value, double low, double high) {
    return high > low ? std::clamp((value - low) / (high - low), 0.0, 1.0) : 0.5;
}

/// From 0 at the back of a layer to 1 at its front.
double forwardness(const Sight& sight, Sort sort, SortKey key, Vec3 at) {
    const Placement& place = sight.placement;
    if (sort == Sort::depth && place.perspective) {
        return 1 - fraction(place.project(at.x, at.y, at.z).w, place.near, place.far);
    }
    const double down = place.y_up ? -at.y : at.y;
    const double top = place.y_up ? -sight.seen.max.y : sight.seen.min.y;
    const double bottom = place.y_up ? -sight.seen.min.y : sight.seen.max.y;
    const auto keyed = [&](double own) { return key.kind == SortKey::Kind::number ? key.number : own; };
    if (sort == Sort::y || key.kind == SortKey::Kind::y) {
        return fraction(keyed(down), top, bottom);
    }
    if (sort == Sort::top_down) {
        return fraction(keyed(down + at.z), top, bottom);
    }
    if (sort == Sort::isometric) {
        return fraction(keyed(at.x + down + at.z), sight.seen.min.x + top, sight.seen.max.x + bottom);
    }
    const double heights = std::isfinite(sight.farthest) ? sight.farthest : default_heights;
    return fraction(keyed(at.z), -heights, heights);
}

} // namespace

void DepthShares::find_layers(const draw::FrameData& frame) {
    const std::vector<draw::StyleRecord>& styles = frame.recorder.styles;
    used_.assign(styles.size(), false);
    for (const draw::Quad& quad : frame.recorder.quads) {
        if (quad.kind == QuadKind::chunk) {
            const draw::ChunkDraw& chunk = frame.chunks[quad.look];
            std::fill_n(used_.begin() + chunk.first_style, chunk.chunk->styles.size(), true);
        } else if (quad.kind != QuadKind::group && quad.kind != QuadKind::mask &&
                   quad.kind != QuadKind::hit_area) {
            used_[quad.style] = true;
        }
    }
    shares_.clear();
    for (std::size_t i = 0; i < styles.size(); ++i) {
        const Style& style = styles[i].style;
        const Layer layer = frame.layers[style.layer];
        const bool on_screen = style.space.value_or(layer.space) == Space::screen;
        if (used_[i] && layer.visible && !(on_screen && style.layer >= layer::debug)) {
            shares_.emplace_back(on_screen, style.layer);
        }
    }
    std::ranges::sort(shares_);
    shares_.erase(std::unique(shares_.begin(), shares_.end()), shares_.end());
}

std::uint32_t DepthShares::mark(const Stage& stage, std::uint32_t style, Vec3 position) const {
    const Style& own = stage.frame().recorder.styles[style].style;
    const Sight& sight = stage.sight_of(style);
    const auto behind =
        std::ranges::lower_bound(shares_, Share(sight.space == Space::screen, own.layer)) - shares_.begin();
    const double forward =
        static_cast<double>(behind) +
        forwardness(sight, stage.frame().layers[own.layer].sort, own.sort_key,
                    stage.frame().recorder.styles[style].anchor.value_or(position) + own.sort_offset);
    const double depth = 1 - forward / static_cast<double>(std::max<std::size_t>(shares_.size(), 1));
    // The farthest draw is still told from nothing, and a NaN is the nearest.
    const auto grey = static_cast<std::uint32_t>(std::lround(std::min(254.0, std::max(0.0, depth * 255))));
    return 0xff000000 | grey * 0x010101;
}

} // namespace diorama::internal::plan
