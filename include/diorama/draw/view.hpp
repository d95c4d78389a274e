#pragma once

#include <diorama/core/color.hpp>
#include <diorama/core/optional.hpp>
#include <diorama/core/rect.hpp>

#include <cstdint>
#include <optional>

namespace diorama {

/// The picture being drawn.
struct Output {
    Size size{1280, 720}; ///< In device pixels.
    double scale = 1;     ///< Device pixels to a logical pixel: the display's scale.
    /// Draw only this part, with the same bytes as a crop of the whole.
    Optional<PixelRect> region{};

    /// The part that is drawn.
    [[nodiscard]] constexpr PixelRect drawn() const {
        return region.value_or(PixelRect{0, 0, size.width, size.height});
    }

    friend constexpr bool operator==(const Output&, const Output&) = default;
};

/// How the design size meets the output.
enum class ScaleMode : std::uint8_t {
    fit,          ///< All of it, centred, with bars.
    expand,       ///< Scaled as `fit`, and the view grows to fill the bars.
    crop,         ///< Scaled to cover.
    fixed_width,  ///< The widths match.
    fixed_height, ///< The heights match.
    none,         ///< One unit is one logical pixel.
};

/// The game's design size, and how it is shown at any output size.
struct View {
    Vec2 size{}; ///< In view units. 0 by 0 is the output's, in logical pixels.
    ScaleMode scale = ScaleMode::fit;
    bool integer = false;   ///< Rounds the scale down to a whole number, at least 1; `crop` rounds up.
    bool pixel_art = false; ///< Draws world and view space on the grid of view units, then enlarges.
    Color background = colors::transparent;
    Color bars = colors::black;
    bool y_up = false; ///< World +y points up. Pictures stay upright, and pivot {0, 0} is bottom-left.

    friend constexpr bool operator==(const View&, const View&) = default;
};

} // namespace diorama
