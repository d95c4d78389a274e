#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

/// Small vectors, for the pixels that the planner works out itself.
namespace diorama::internal::plan {

/// A premultiplied colour, each part from 0 to 255.
using Shade [[gnu::vector_size(16)]] = float;

/// Four whole numbers that are worked on together, such as a colour's channels.
using Channels [[gnu::vector_size(16)]] = std::int32_t;

/// Pixels are finished this many at a time.
inline constexpr int pixel_group = 4;

constexpr int in_whole_groups(int pixels) {
    return (pixels + pixel_group - 1) / pixel_group * pixel_group;
}

/// Writes four premultiplied colours, from channels that count 2^16 to a level. Fractions are
/// dropped.
inline void write_colors(const std::array<Channels, pixel_group>& fine, std::uint32_t* out) {
    static_assert(std::endian::native == std::endian::little);
    using Words [[gnu::vector_size(16)]] = std::uint32_t;
    using Shorts [[gnu::vector_size(16)]] = std::int16_t;
    using Bytes [[gnu::vector_size(16)]] = std::uint8_t;
    // Two pixels share each channel's word, and are held from 0 to their alpha together.
    const auto levels = [](Channels low, Channels high) {
        auto both = std::bit_cast<Shorts>(std::bit_cast<Words>(low) >> 16 |
                                          (std::bit_cast<Words>(high) & 0xffff0000));
        const auto least = [](Shorts a, Shorts b) { return a < b ? a : b; };
        both = least(both > Shorts{} ? both : Shorts{}, Shorts{} + 255);
        const auto words = std::bit_cast<Words>(both);
        return std::bit_cast<Words>(
            least(both, std::bit_cast<Shorts>(__builtin_shufflevector(words, words, 3, 3, 3, 3))));
    };
    // Shuffling the two halves together twice turns four bytes of each channel into four of each pixel.
    const auto riffled = [](Bytes bytes) {
        const auto words = std::bit_cast<Words>(bytes);
        const auto upper = std::bit_cast<Bytes>(__builtin_shufflevector(words, words, 2, 3, 2, 3));
        return __builtin_shufflevector(bytes, upper, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    };
    const Bytes colors =
        riffled(riffled(std::bit_cast<Bytes>(levels(fine[0], fine[2]) | levels(fine[1], fine[3]) << 8)));
    std::memcpy(out, &colors, sizeof colors);
}

inline Channels channels_of(std::uint32_t color) {
    using Shorts [[gnu::vector_size(16)]] = std::uint16_t;
    using Bytes [[gnu::vector_size(16)]] = std::uint8_t;
    const auto bytes = std::bit_cast<Bytes>(Channels{static_cast<std::int32_t>(color)});
    const auto shorts = std::bit_cast<Shorts>(
        __builtin_shufflevector(bytes, Bytes{}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
    return std::bit_cast<Channels>(__builtin_shufflevector(shorts, Shorts{}, 0, 8, 1, 9, 2, 10, 3, 11));
}

inline Shade shade_of(std::uint32_t color) {
    return __builtin_convertvector(channels_of(color), Shade);
}

} // namespace diorama::internal::plan
