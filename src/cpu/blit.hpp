#pragma once

#include "cpu/outline.hpp"
#include "cpu/stamps.hpp"
#include "draw/bits.hpp"
#include "image/premultiply.hpp"

#include <array>
#include <bit>

/// The short cut past Setup for the commonest sprite: one whose texels land one to a pixel, unfiltered.
namespace diorama::internal::cpu {

using draw::Bits;
using draw::Pair;

/// What the sprites that share a look and a size have in common.
struct alignas(64) BlitKind {
    const draw::Look* look = nullptr;
    std::array<std::uint64_t, 2> axes{};
    const draw::Picture* picture = nullptr; ///< Null when they are never blits.
    Pair start{};                           ///< The edges, from the sprite's position.
    Pair end{};
    Bits subpixels{};                ///< From one to the other on the canvas, if it is a blit.
    std::uint64_t fraction_bits = 0; ///< Those that must be zero in a blit's place, in subpixels.
    PixelRect ink;                   ///< In the frame, which is clear outside it.
    int offset_x = 0;                ///< Of the frame, in the picture.
    int offset_y = 0;
    bool has_solid = false;
    bool solid_rows = false; ///< See Op.

    std::uint32_t last_color = 0;
    std::uint32_t uses = 0;
    std::uint32_t uses_of_color = 0; ///< Since another colour was used.
    const Stamp* tinted = nullptr;   ///< Times `last_color`.
    const Stamp* plain = nullptr;

    /// Null until the kind has been drawn often enough to repay a stamp. It is `tinted` or `plain`.
    const Stamp* stamp_for(std::uint32_t color, Stamps& stamps) {
        return color == last_color && tinted != nullptr ? tinted : other_stamp_for(color, stamps);
    }

private:
    const Stamp* other_stamp_for(std::uint32_t color, Stamps& stamps);
};

/// Finds the blits among the quads of one run.
class BlitFinder {
public:
    /// Starts a pass.
    void forget();

    /// Starts a run. False when its placement turns or tilts things, so that nothing is a blit.
    bool begin(const plan::Plan& plan, const plan::Run& run);

    /// Null unless the quad is a blit. Then (x, y) is the canvas pixel of its frame's first texel.
    BlitKind* find(const draw::Quad& quad, const draw::Look& look, int& x, int& y) {
        const std::array axes{std::bit_cast<std::uint64_t>(quad.x_axis),
                              std::bit_cast<std::uint64_t>(quad.y_axis)};
        BlitKind& kind = kinds_[quad.look % kinds_.size()];
        if (kind.look != &look || kind.axes[0] != axes[0] || kind.axes[1] != axes[1]) [[unlikely]] {
            learn(look, axes, kind);
        }
        // The edges are those of plan::corners(), less the terms that are zero. They are rounded as by
        // plan::to_subpixels(), whose sum has the whole number in its low bits.
        const Pair at = Pair{quad.x, quad.y} - origin_;
        const auto subpixels = [&](Pair edge) {
            return std::bit_cast<Bits>((scale_ * (at + edge) + shift_) * plan::subpixels +
                                       plan::whole_numbers_only) -
                   std::bit_cast<std::uint64_t>(plan::whole_numbers_only);
        };
        const Bits start = subpixels(kind.start);
        constexpr auto farthest = static_cast<std::uint64_t>(guard_band / 2) * plan::subpixels;
        static_assert(std::has_single_bit(farthest));
        const Bits faults = (subpixels(kind.end) ^ (start + kind.subpixels)) |
                            ((start + farthest) & -(2 * farthest)) | (start & kind.fraction_bits);
        x = first_pixel_at(static_cast<std::int32_t>(start[0]));
        y = first_pixel_at(static_cast<std::int32_t>(start[1]));
        return (faults[0] | faults[1]) == 0 && kind.picture != nullptr ? &kind : nullptr;
    }

private:
    void learn(const draw::Look& look, std::array<std::uint64_t, 2> axes, BlitKind& kind) const;

    const plan::Plan* plan_ = nullptr;
    bool y_up_ = false;
    Pair origin_{};
    Pair scale_{};
    Pair shift_{};
    std::array<BlitKind, 64> kinds_;
};

} // namespace diorama::internal::cpu
