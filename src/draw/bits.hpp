#pragma once

#include <diorama/core/optional.hpp>

#include "image/premultiply.hpp"

#include <array>
#include <bit>
#include <optional>

/// The tests that recording makes of every sprite.
namespace diorama::internal::draw {

using Bits [[gnu::vector_size(16)]] = std::uint64_t;
using Pair [[gnu::vector_size(16)]] = double; ///< An x and a y, which are worked on at once.

/// All zero when two values of 16 bytes have the same bits, which is all that sharing needs and cheaper to
/// test than equal numbers. Several can be joined with `|`, and cost one branch.
template <class T>
[[gnu::always_inline]] inline Bits difference(const T& a, const T& b) {
    return std::bit_cast<Bits>(a) ^ std::bit_cast<Bits>(b);
}

[[gnu::always_inline]] inline bool is_zero(Bits bits) {
    return (bits[0] | bits[1]) == 0;
}

template <class T>
[[gnu::always_inline]] inline bool same_bits(const T& a, const T& b) {
    using Words = std::array<std::uint64_t, sizeof(T) / 8>;
    const auto x = std::bit_cast<Words>(a);
    const auto y = std::bit_cast<Words>(b);
    std::uint64_t bits = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < x.size(); ++i) {
        bits |= x[i] ^ y[i];
    }
    return bits == 0;
}

template <class T>
[[gnu::always_inline]] inline bool same_bits(const Optional<T>& a, const Optional<T>& b) {
    return a.has_value() == b.has_value() && (!a || same_bits(*a, *b));
}

/// Zero times a number is zero unless that number is infinite or NaN.
[[gnu::always_inline]] inline bool is_finite(const Color& color) {
    return (color.r * 0 + color.g * 0) + (color.b * 0 + color.a * 0) == 0;
}

} // namespace diorama::internal::draw
