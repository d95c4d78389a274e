#pragma once

#include "cpu/primitive.hpp"

#include <optional>

/// What one primitive does to one pixel, in plain arithmetic. This defines the picture.
namespace diorama::internal::cpu {

struct Fragment {
    std::uint32_t color = 0; ///< Premultiplied.
    std::uint32_t depth = 0; ///< Higher is nearer. 0 without perspective.
    bool in_gap = false;     ///< Between the copies of a tiled sprite, or discarded: it paints nothing.
};

/// None when the primitive's outline does not hold the canvas pixel.
std::optional<Fragment> fragment_at(const Primitive& primitive, int x, int y);

/// A picture's colour at the texel coordinates (u, v).
std::uint32_t sample_at(const Texels& texels, plan::Sampling sampling, const Axis& across, float u,
                        const Axis& down, float v);

/// Whether a fragment paints under a blend, which for `opaque` has a cutoff.
constexpr bool paints(const Fragment& fragment, std::uint8_t cutoff) {
    return !fragment.in_gap && fragment.color >> 24 >= cutoff;
}

std::uint32_t blend(Blend mode, std::uint32_t source, std::uint32_t destination);

} // namespace diorama::internal::cpu
