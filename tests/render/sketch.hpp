#pragma once

#include "support/primaries.hpp"

#include <diorama/core/color.hpp>
#include <diorama/image/image.hpp>

#include <functional>
#include <initializer_list>
#include <string_view>

/// Small pictures, for textures and for what a test expects.
namespace diorama::test {

inline constexpr Pixel clear{0, 0, 0, 0};
inline constexpr Pixel black{0, 0, 0, 255};
inline constexpr Pixel magenta{255, 0, 255, 255};

constexpr Color color_of(Pixel pixel) {
    return {pixel.r / 255.0, pixel.g / 255.0, pixel.b / 255.0, pixel.a / 255.0};
}

/// One letter a pixel: r, g, b, m for magenta, w, k for black, and a dot for clear.
Image sketch(std::initializer_list<std::string_view> rows);

Image paint(Size size, const std::function<Pixel(int x, int y)>& pixel_at);

/// Opaque pixels of random colours, so that reading a wrong one shows.
Image confetti(Size size, int seed = 1);

/// As confetti(), but a third of the pixels are clear and a third translucent.
Image lace(Size size, int seed = 1);

/// Confetti in a soft-edged ellipse with clear corners, as most sprites are.
Image blob(Size size, int seed = 1);

Image enlarged(const Image& image, int times);
Image flipped_x(const Image& image);
Image flipped_y(const Image& image);
Image turned_clockwise(const Image& image, int quarters = 1);

/// `canvas` with some pixels replaced. What falls outside it is dropped.
Image pasted(Image canvas, const Image& patch, int left, int top);
Image filled(Image canvas, const PixelRect& part, Pixel pixel);

/// The rectangle around the pixels that are within two levels of `pixel`; empty when there are none.
PixelRect extent_of(const Image& image, Pixel pixel);

} // namespace diorama::test
