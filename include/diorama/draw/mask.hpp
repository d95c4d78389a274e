#pragma once

#include <cstdint>
#include <optional>

namespace diorama {

/// How a mask joins the one that would have decided without it. The scene file's word is "union".
enum class MaskCombine : std::uint8_t { replace, unite, intersect };

/// The last layer and order that a mask reaches.
struct MaskEnd {
    std::int32_t layer = INT32_MAX; ///< Ignored for a mask in a group.
    std::int16_t order = INT16_MAX;

    friend constexpr bool operator==(MaskEnd, MaskEnd) = default;
};

/// Makes a sprite clip other draws instead of painting. It reaches those that ask for it with `masked` and
/// whose (layer, order) is strictly greater than its own; in a group, only that group's members.
struct Mask {
    float alpha_cutoff = 0; ///< 0 clips to the sprite's box; more, to the pixels whose alpha reaches it.
    std::optional<MaskEnd> until{};
    MaskCombine combine = MaskCombine::replace;

    friend constexpr bool operator==(const Mask&, const Mask&) = default;
};

} // namespace diorama
