#include "vulkan/uprights.hpp"

#include "draw/bits.hpp"
#include "plan/rounding.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace diorama::internal::vulkan {
namespace {

constexpr std::size_t piece_size = 8192;

/// Fewer are written in less time than threads take to wake.
constexpr std::size_t worth_threads = 65536;

/// Memory keeps no more than this many busy.
constexpr int most_threads = 8;

using draw::Pair;
using Words [[gnu::vector_size(16)]] = std::int32_t;

Pair pair(Vec2 value) {
    return Pair{value.x, value.y};
}

/// The same steps as plan::corners() and plan::to_subpixels(), less the terms that are zero.
Uprights::Summary write_piece(std::span<const draw::Copy> copies, const Uprights::Kind* kinds,
                              const plan::Placement& place, Vec2 center, Vec2 guard, shader::Upright* out) {
    // A sum with this has the rounded number in its low word. Scaling by a power of two is exact.
    using plan::whole_numbers_only;
    const Pair origin = pair(place.origin);
    const Pair scale = Pair{place.x.x, place.y.y} * plan::subpixels;
    const Pair shift = Pair{place.x.constant, place.y.constant} * plan::subpixels;
    const Pair rounder = whole_numbers_only - pair(center) * plan::subpixels;
    const Pair least = whole_numbers_only - pair(guard) * plan::subpixels;
    const Pair most = whole_numbers_only + pair(guard) * plan::subpixels;
    std::uint32_t color = 0xffffffff;
    Words bits{};
    Words resized{};
    for (const draw::Copy& copy : copies) {
        const Uprights::Kind& kind = kinds[copy.kind];
        const Pair at = Pair{copy.x, copy.y} - origin;
        const Pair from = (scale * (at + pair(kind.from)) + shift) + rounder;
        const Pair to = (scale * (at + pair(kind.to)) + shift) + rounder;
        const auto near =
            std::bit_cast<Words>((from >= least) & (from <= most) & (to >= least) & (to <= most));
        const Words both = near & __builtin_shufflevector(near, near, 2, 3, 0, 1);
        const Words edges =
            both & __builtin_shufflevector(std::bit_cast<Words>(from), std::bit_cast<Words>(to), 0, 2, 4, 6);
        const Words size = __builtin_shufflevector(edges, edges, 2, 3, 2, 3) - edges;
        resized |= both & (size ^ Words{kind.size[0], kind.size[1], 0, 0});
        bits |= edges;
        color &= copy.color;
        out->edges = std::bit_cast<decltype(out->edges)>(edges);
        out->color = copy.color;
        out->look = kind.look;
        ++out;
    }
    return {color, ((bits[0] | bits[1]) & (plan::subpixels - 1)) == 0, (resized[0] | resized[1]) == 0};
}

} // namespace

bool Uprights::begin(std::span<const draw::Quad> kinds, const draw::Look* looks, const plan::Placement& place,
                     Vec2 most) {
    if (place.perspective || place.x.y != 0 || place.y.x != 0) {
        return false;
    }
    place_ = place;
    kinds_.clear();
    for (const draw::Quad& quad : kinds) {
        const draw::Look& look = looks[quad.look];
        const Vec2 axes(quad.x_axis[0], quad.y_axis[1]);
        const Vec2 from = axes * Vec2(look.left, place.y_up ? look.mirror - look.top : look.top);
        const Vec2 to = axes * Vec2(look.right, place.y_up ? look.mirror - look.bottom : look.bottom);
        const Vec2 size = (to - from) * Vec2(place.x.x, place.y.y);
        if (quad.x_axis[1] != 0 || quad.y_axis[0] != 0 ||
            !(std::abs(size.x) <= most.x && std::abs(size.y) <= most.y)) {
            return false;
        }
        kinds_.push_back({from,
                          to,
                          {static_cast<std::int32_t>(plan::to_subpixels(size.x)),
                           static_cast<std::int32_t>(plan::to_subpixels(size.y))}});
    }
    return true;
}

Uprights::Summary Uprights::write(std::span<const draw::Copy> copies, Vec2 center, Vec2 guard,
                                  shader::Upright* out) {
    if (threads_ == 1 || copies.size() < worth_threads) {
        return write_piece(copies, kinds_.data(), place_, center, guard, out);
    }
    if (!pool_) {
        pool_.emplace(std::min(threads_, most_threads));
    }
    pieces_.resize((copies.size() + piece_size - 1) / piece_size);
    pool_->run(pieces_.size(), [&](std::size_t piece, int /*thread*/) {
        const std::size_t first = piece * piece_size;
        pieces_[piece] = write_piece(copies.subspan(first, std::min(piece_size, copies.size() - first)),
                                     kinds_.data(), place_, center, guard, out + first);
    });
    Summary all;
    for (const Summary& piece : pieces_) {
        all = {all.color & piece.color, all.on_pixels && piece.on_pixels, all.sizes_kept && piece.sizes_kept};
    }
    return all;
}

} // namespace diorama::internal::vulkan
