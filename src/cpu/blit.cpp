#include "cpu/blit.hpp"

#include "cpu/tile.hpp"

#include <utility>

namespace diorama::cpu {
namespace {

/// Narrows a small frame to its ink. For a large one the tiles find that out themselves, for less.
void trim(BlitKind& kind) {
    BlitAxis& x = kind.x;
    BlitAxis& y = kind.y;
    const int width = x.after_last - x.first;
    if (width <= 0 || width > 64 || y.after_last - y.first > 128) {
        return;
    }
    const int left = x.offset + x.first;
    const std::uint64_t* column = kind.picture->ink(left / 64);
    const std::uint64_t* next = kind.picture->ink((left + width - 1) / 64);
    const auto ink = [&](int row) {
        const std::uint64_t bits = column[y.offset + row] >> (left & 63) | next[y.offset + row]
                                                                               << (-left & 63);
        return bits & ~std::uint64_t{0} >> (64 - width);
    };
    while (y.first < y.after_last && ink(y.first) == 0) {
        ++y.first;
    }
    while (y.first < y.after_last && ink(y.after_last - 1) == 0) {
        --y.after_last;
    }
    const std::uint64_t both_edges = 1 | std::uint64_t{1} << (width - 1);
    std::uint64_t columns = 0;
    for (int row = y.first; row < y.after_last && (columns & both_edges) != both_edges; ++row) {
        columns |= ink(row);
    }
    x.after_last = x.first + 64 - std::countl_zero(columns);
    x.first += std::countr_zero(columns);
}

} // namespace

const Stamp* BlitKind::other_stamp_for(std::uint32_t& color, Stamps& stamps) {
    constexpr std::uint32_t uses_that_repay = 8;
    const PixelRect part{x.offset + x.first, y.offset + y.first, x.after_last - x.first,
                         y.after_last - y.first};
    if (part.width > Stamps::largest.width || part.height > Stamps::largest.height) {
        return nullptr;
    }
    uses_of_color = color == std::exchange(last_color, color) ? uses_of_color + 1 : 1;
    tinted = uses_of_color == uses_that_repay ? stamps.find(*picture, part, color) : nullptr;
    if (tinted != nullptr) {
        color = image::white;
        return tinted;
    }
    if (++uses == 2 * uses_that_repay) {
        plain = stamps.find(*picture, part, image::white);
    }
    return plain;
}

void BlitFinder::forget() {
    for (BlitKind& kind : kinds_) {
        kind.look = nullptr;
    }
}

bool BlitFinder::begin(const plan::Plan& plan, const plan::Run& run) {
    const plan::Placement& place = plan.placements[run.placement];
    if (place.y_up != place_.y_up) {
        forget();
    }
    plan_ = &plan;
    place_ = place;
    return place.x.y == 0 && place.y.x == 0 && !place.perspective;
}

void BlitFinder::learn(const draw::Quad& quad, const draw::Look& look, BlitKind& kind) const {
    const plan::Texture& texture = plan_->textures[look.texture];
    const bool upright = quad.x_axis[1] == 0 && quad.y_axis[0] == 0;
    kind.picture = plan::is_shown_once(look) && upright && look.texture != 0 ? texture.picture : nullptr;
    if (kind.picture == nullptr) {
        return;
    }
    const auto down = [&](double edge) { return quad.y_axis[1] * (place_.y_up ? look.mirror - edge : edge); };
    kind.x = {quad.x_axis[0] * look.left, quad.x_axis[0] * look.right, look.x};
    kind.y = {down(look.top), down(look.bottom), look.y};
    trim(kind);
    kind.uses = kind.uses_of_color = 0;
    kind.tinted = kind.plain = nullptr;
    kind.fraction_bits = texture.mag == plan::Sampling::nearest ? 0 : plan::subpixels - 1;
    // A round sprite's corner is clear.
    kind.solid_rows =
        look.x.size > tile_side ||
        kind.picture->row(look.y.offset + look.y.last)[look.x.offset + look.x.first] >> 24 == 255;
}

} // namespace diorama::cpu
