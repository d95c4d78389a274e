#include "cpu/blit.hpp"

#include "cpu/tile.hpp"

#include <algorithm>
#include <utility>

namespace diorama::internal::cpu {
namespace {

/// Narrows a small frame to its ink. For a large one the tiles find that out themselves, for less.
void trim(BlitKind& kind) {
    const int width = kind.ink.width;
    if (width <= 0 || width > Stamps::largest.width || kind.ink.height > Stamps::largest.height) {
        return;
    }
    const int left = kind.offset_x + kind.ink.x;
    const std::uint64_t* column = kind.picture->ink(left / 64);
    const std::uint64_t* next = kind.picture->ink((left + width - 1) / 64);
    const auto ink = [&](int row) {
        row += kind.offset_y;
        return (column[row] >> (left & 63) | next[row] << (-left & 63)) & ~std::uint64_t{0} >> (64 - width);
    };
    int top = kind.ink.y;
    int bottom = kind.ink.bottom();
    while (top < bottom && ink(top) == 0) {
        ++top;
    }
    while (top < bottom && ink(bottom - 1) == 0) {
        --bottom;
    }
    const std::uint64_t both_edges = 1 | std::uint64_t{1} << (width - 1);
    std::uint64_t columns = 0;
    for (int row = top; row < bottom && (columns & both_edges) != both_edges; ++row) {
        columns |= ink(row);
    }
    const int first = std::countr_zero(columns);
    kind.ink = {kind.ink.x + first, top, 64 - std::countl_zero(columns) - first, bottom - top};
}

} // namespace

const Stamp* BlitKind::other_stamp_for(std::uint32_t color, Stamps& stamps) {
    constexpr std::uint32_t uses_that_repay = 8;
    if (ink.width > Stamps::largest.width || ink.height > Stamps::largest.height) {
        return nullptr;
    }
    const PixelRect part{offset_x + ink.x, offset_y + ink.y, ink.width, ink.height};
    uses_of_color = color == std::exchange(last_color, color) ? uses_of_color + 1 : 1;
    tinted = uses_of_color == uses_that_repay ? stamps.find(*picture, part, color) : nullptr;
    if (tinted == nullptr && ++uses == 2 * uses_that_repay) {
        plain = stamps.find(*picture, part, image::white);
    }
    return tinted != nullptr ? tinted : plain;
}

void BlitFinder::forget() {
    for (BlitKind& kind : kinds_) {
        kind.look = nullptr;
    }
}

bool BlitFinder::begin(const plan::Plan& plan, const plan::Run& run) {
    const plan::Placement& place = plan.placements[run.placement];
    if (std::exchange(y_up_, place.y_up) != place.y_up) {
        forget();
    }
    plan_ = &plan;
    origin_ = Pair{place.origin.x, place.origin.y};
    scale_ = Pair{place.x.x, place.y.y};
    shift_ = Pair{place.x.constant, place.y.constant};
    return place.x.y == 0 && place.y.x == 0 && !place.perspective;
}

void BlitFinder::learn(const draw::Look& look, std::array<std::uint64_t, 2> axes, BlitKind& kind) const {
    const plan::Texture& texture = plan_->textures[look.texture];
    const auto [width, lean_x, lean_y, height] = std::bit_cast<std::array<float, 4>>(axes);
    const bool may_blit = plan::is_shown_once(look) && lean_x == 0 && lean_y == 0 && look.texture != 0;
    kind.look = &look;
    kind.axes = axes;
    kind.picture = may_blit ? texture.picture : nullptr;
    if (kind.picture == nullptr) {
        return;
    }
    const auto down = [&](double edge) { return y_up_ ? look.mirror - edge : edge; };
    kind.start = Pair{width * look.left, height * down(look.top)};
    kind.end = Pair{width * look.right, height * down(look.bottom)};
    kind.subpixels = Bits{static_cast<std::uint64_t>(look.x.size), static_cast<std::uint64_t>(look.y.size)} *
                     plan::subpixels;
    kind.fraction_bits = texture.mag == plan::Sampling::nearest ? 0 : plan::subpixels - 1;
    kind.ink = intersection(
        {look.x.first, look.y.first, look.x.last + 1 - look.x.first, look.y.last + 1 - look.y.first},
        {0, 0, look.x.size, look.y.size});
    kind.offset_x = look.x.offset;
    kind.offset_y = look.y.offset;
    trim(kind);
    kind.has_solid = kind.picture->has_solid();
    // A round sprite's corner is clear.
    kind.solid_rows =
        look.x.size > tile_side ||
        kind.picture->row(look.y.offset + look.y.last)[look.x.offset + look.x.first] >> 24 == 255;
    kind.uses = kind.uses_of_color = 0;
    kind.tinted = kind.plain = nullptr;
}

} // namespace diorama::internal::cpu
