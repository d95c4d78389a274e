#pragma once

#include "plan/room.hpp"
#include "plan/shapes/tracer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace diorama::plan {

/// Four whole numbers that are worked on together, such as a colour's channels.
using Channels [[gnu::vector_size(16)]] = std::int32_t;

/// Pixels are finished this many at a time.
inline constexpr int pixel_group = 4;

constexpr int in_whole_groups(int pixels) {
    return (pixels + pixel_group - 1) / pixel_group * pixel_group;
}

/// Writes four premultiplied colours, from channels that count `fine_steps` to a level. Fractions are
/// dropped.
inline void write_colors(const std::array<Channels, pixel_group>& fine, std::uint32_t* out) {
    static_assert(fine_steps == 1 << 16 && std::endian::native == std::endian::little);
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

/// Some rows of the canvas, part of the way to being colours. They are read once, from the left.
class Strip {
public:
    static constexpr int most_rows = 64;

    [[nodiscard]] const PixelRect& window() const { return window_; }

    /// The first column from `x` on that was touched, or that was not; the window's right if there is none.
    /// No row changes colour in an untouched column.
    [[nodiscard]] int next_column(int x, bool touched) const {
        const std::uint8_t* from = touched_.data() + (x - window_.x);
        const void* found = std::memchr(from, touched ? 1 : 0, window_.right() - x);
        return found != nullptr ? x + static_cast<int>(static_cast<const std::uint8_t*>(found) - from)
                                : window_.right();
    }

    /// Writes the premultiplied colours of some columns, rounded up to whole groups.
    virtual void write(int left, int right, std::uint32_t* out, std::ptrdiff_t pitch) = 0;

    /// The colour of a row in the untouched columns that follow those written.
    [[nodiscard]] virtual std::uint32_t color_after(int y) const = 0;

protected:
    ~Strip() = default;

    // NOLINTBEGIN(readability-identifier-naming): as private as can be while derived classes fill them
    PixelRect window_;
    std::vector<std::uint8_t> touched_; ///< By column.
    // NOLINTEND(readability-identifier-naming)
};

/// A Strip that keeps a value for each pixel. Reading a value must leave `Value{}` in its place.
template <class Value>
class StripOf : public Strip {
public:
    /// The last window's touched columns must all have been read.
    void begin(const PixelRect& window) {
        window_ = window;
        pitch_ = window.width + pixel_group;
        room(values_, static_cast<std::size_t>(pitch_ * window.height));
        std::ranges::fill(room(touched_, window.width), 0);
    }

    /// Notes that the columns from `left` up to `right` are about to be changed.
    void touch(int left, int right) { std::memset(&touched_[left - window_.x], 1, right - left); }

    Value* at(int x, int y) { return &values_[(y - window_.y) * pitch_ + (x - window_.x)]; }

protected:
    ~StripOf() = default;

private:
    std::ptrdiff_t pitch_ = 0;
    std::vector<Value> values_;
};

} // namespace diorama::plan
