#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <typeindex>

namespace diorama {

/// How a premultiplied source `s` meets the destination `d`.
enum class Blend : std::uint8_t {
    alpha,    ///< s + d(1 - s.a)
    additive, ///< s + d, saturating
    multiply, ///< d.rgb(s.rgb + 1 - s.a), alpha kept
    opaque,   ///< The straight colour at alpha 1; pixels under the cutoff are dropped.
};

/// A material in a Resources. A Blend stands for the built-in material of its name.
struct MaterialId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0; ///< 0 for the built-in ones.

    constexpr MaterialId() = default;
    constexpr MaterialId(Blend blend) : index(static_cast<std::uint32_t>(blend)) {}

    friend constexpr auto operator<=>(MaterialId, MaterialId) = default;
};

} // namespace diorama

template <>
struct std::hash<diorama::MaterialId> {
    constexpr std::size_t operator()(diorama::MaterialId material) const noexcept { return material.index; }
};
