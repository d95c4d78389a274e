#pragma once

#include <diorama/core/color.hpp>
#include <diorama/image/image.hpp>

#include <algorithm>
#include <cstdint>

/// Inside Diorama a pixel is one premultiplied word, red in the low byte. Every step rounds to nearest.
namespace diorama::internal::image {

inline constexpr std::uint32_t white = 0xffffffff;

/// round(a * b / 255), for bytes.
constexpr std::uint32_t multiply_bytes(std::uint32_t a, std::uint32_t b) {
    return ((a * b + 128) * 257) >> 16;
}

/// The byte of one channel: 0 is red and 3 alpha.
constexpr std::uint32_t channel(std::uint32_t pixel, int index) {
    return pixel >> (8 * index) & 0xff;
}

/// The pixel whose channel i is make(i).
template <class Make>
constexpr std::uint32_t from_channels(Make&& make) {
    const auto at = [&](int index) { return static_cast<std::uint32_t>(make(index)) << (8 * index); };
    return at(0) | at(1) | at(2) | at(3);
}

/// Channel by channel.
constexpr std::uint32_t multiply(std::uint32_t a, std::uint32_t b) {
    return from_channels([&](int i) { return multiply_bytes(channel(a, i), channel(b, i)); });
}

constexpr std::uint32_t premultiply(Pixel p) {
    return multiply_bytes(p.r, p.a) | multiply_bytes(p.g, p.a) << 8 | multiply_bytes(p.b, p.a) << 16 |
           std::uint32_t{p.a} << 24;
}

/// Parts outside 0 to 1 are clamped, and NaN is 0.
inline std::uint32_t premultiply(Color color) {
    const auto unit = [](float value) { return std::min(1.0F, std::max(0.0F, value)); };
    const float alpha = unit(color.a) * 255;
    // Nothing is negative, so adding a half and truncating rounds.
    const auto byte = [](float value) {
        return static_cast<std::uint32_t>(value + 0.5F); // NOLINT(bugprone-incorrect-roundings)
    };
    return byte(unit(color.r) * alpha) | byte(unit(color.g) * alpha) << 8 |
           byte(unit(color.b) * alpha) << 16 | byte(alpha) << 24;
}

/// A clear pixel becomes clear black.
constexpr Pixel unpremultiply(std::uint32_t pixel) {
    const std::uint32_t alpha = pixel >> 24;
    const auto straight = [&](int i) {
        const std::uint32_t value = channel(pixel, i);
        if (alpha == 255 || alpha == 0) {
            return static_cast<std::uint8_t>(value & alpha);
        }
        return static_cast<std::uint8_t>(std::min(255U, (value * 255 + alpha / 2) / alpha));
    };
    return {straight(0), straight(1), straight(2), static_cast<std::uint8_t>(alpha)};
}

} // namespace diorama::internal::image
