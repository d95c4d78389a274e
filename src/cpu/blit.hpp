#pragma once

#include "cpu/outline.hpp"
#include "cpu/stamps.hpp"
#include "image/premultiply.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

/// The short cut past Setup for the commonest sprite: one whose texels land one to a pixel, unfiltered.
namespace diorama::cpu {

/// One axis of the sprites that share a look and a size.
struct BlitAxis {
    double start = 0; ///< The edges, from the sprite's position.
    double end = 0;
    double subpixels = 0; ///< From one to the other on the canvas, if it is a blit.
    int first = 0;        ///< Outside these texels the frame is clear.
    int after_last = 0;
    int offset = 0;

    BlitAxis() = default;
    BlitAxis(double from, double to, const draw::FrameAxis& frame)
        : start(from), end(to), subpixels(static_cast<double>(frame.size) * plan::subpixels),
          first(std::max(frame.first, 0)), after_last(std::min(frame.last + 1, frame.size)),
          offset(frame.offset) {}
};

/// What the sprites that share a look and a size have in common.
struct BlitKind {
    const draw::Look* look = nullptr;
    std::array<std::uint64_t, 2> axes{};
    const draw::Picture* picture = nullptr; ///< Null when they are never blits.
    std::int64_t fraction_bits = 0;         ///< Those that must be zero in a blit's place, in subpixels.
    bool solid_rows = false;                ///< See Op.
    BlitAxis x;
    BlitAxis y;

    /// Null until the kind has been drawn often enough to repay a stamp. `color` becomes white if the stamp
    /// is tinted already.
    const Stamp* stamp_for(std::uint32_t& color, Stamps& stamps) {
        if (color != last_color || tinted == nullptr) {
            return other_stamp_for(color, stamps);
        }
        color = image::white;
        return tinted;
    }

    std::uint32_t last_color = 0;
    std::uint32_t uses = 0;
    std::uint32_t uses_of_color = 0; ///< Since another colour was used.
    const Stamp* tinted = nullptr;   ///< Times `last_color`.
    const Stamp* plain = nullptr;

private:
    const Stamp* other_stamp_for(std::uint32_t& color, Stamps& stamps);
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
        if (kind.look != &look || kind.axes[0] != axes[0] || kind.axes[1] != axes[1]) {
            kind.look = &look;
            kind.axes = axes;
            learn(quad, look, kind);
        }
        // The edges are those of plan::corners(), less the terms that are zero.
        const auto lands = [&](const BlitAxis& axis, double at, double scale, double shift, int& pixel) {
            const double start = plan::to_subpixels(scale * (at + axis.start) + shift);
            const double end = plan::to_subpixels(scale * (at + axis.end) + shift);
            if (!(std::abs(start) < guard_band / 2 * plan::subpixels) || end - start != axis.subpixels) {
                return false;
            }
            pixel = first_pixel_at(static_cast<std::int64_t>(start));
            return (static_cast<std::int64_t>(start) & kind.fraction_bits) == 0;
        };
        return kind.picture != nullptr &&
                       lands(kind.x, quad.x - place_.origin.x, place_.x.x, place_.x.constant, x) &&
                       lands(kind.y, quad.y - place_.origin.y, place_.y.y, place_.y.constant, y)
                   ? &kind
                   : nullptr;
    }

private:
    void learn(const draw::Quad& quad, const draw::Look& look, BlitKind& kind) const;

    const plan::Plan* plan_ = nullptr;
    plan::Placement place_;
    std::array<BlitKind, 64> kinds_;
};

} // namespace diorama::cpu
