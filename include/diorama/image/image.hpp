#pragma once

#include <diorama/core/rect.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace diorama {

/// One pixel of an Image: sRGB with straight alpha.
struct Pixel {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    friend constexpr bool operator==(Pixel, Pixel) = default;
};

/// A picture in memory: rows from the top, with no padding between them.
class Image {
public:
    Image() = default;

    /// Throws Error when a side is under 1 or past limits::picture_side.
    explicit Image(Size size, Pixel fill = {});

    /// Copies `rgba`, which has four bytes for each pixel.
    Image(Size size, std::span<const std::uint8_t> rgba);
    Image(const Image&) = default;
    Image& operator=(const Image&) = default;
    /// These leave `other` with no size.
    Image(Image&& other) noexcept
        : size_(std::exchange(other.size_, {})), pixels_(std::exchange(other.pixels_, {})) {}
    Image& operator=(Image&& other) noexcept {
        size_ = std::exchange(other.size_, {});
        pixels_ = std::exchange(other.pixels_, {});
        return *this;
    }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int width() const { return size_.width; }
    [[nodiscard]] int height() const { return size_.height; }

    [[nodiscard]] std::span<Pixel> pixels() { return pixels_; }
    [[nodiscard]] std::span<const Pixel> pixels() const { return pixels_; }

    /// The pixel at a place, which must be inside.
    Pixel& operator()(int x, int y) { return pixels_[offset(x, y)]; }
    const Pixel& operator()(int x, int y) const { return pixels_[offset(x, y)]; }

    /// A copy of a part. Throws Error when the part leaves the image.
    [[nodiscard]] Image crop(const PixelRect& part) const;

    friend bool operator==(const Image&, const Image&) = default;

private:
    [[nodiscard]] std::size_t offset(int x, int y) const {
        return static_cast<std::size_t>(y) * size_.width + x;
    }

    Size size_;
    std::vector<Pixel> pixels_;
};

} // namespace diorama
