#pragma once

#include <diorama/image/image.hpp>

namespace diorama::internal::io::aseprite {

/// In the order of their numbers in a file.
enum class BlendMode : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide,
    /// These are in no file. They are the two modes as Aseprite had them until version 1.3.15.
    early_hue,
    early_saturation,
};

/// a * b / 255, to the nearest.
constexpr int scaled(int a, int b) {
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/// Paints a row over one as long, in straight alpha and rounding as Aseprite does. `opacity` is out of 255.
void blend_row(std::span<Pixel> under, std::span<const Pixel> over, BlendMode mode, int opacity);

} // namespace diorama::internal::io::aseprite
