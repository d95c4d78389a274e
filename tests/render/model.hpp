#pragma once

#include "support/pictures.hpp"

#include <diorama/draw/sprite.hpp>

#include <array>
#include <functional>

/// The rules for pixels, written out once more in doubles, one point at a time, sharing no code with the
/// library's. Tests take their expected values from here.
namespace diorama::test {

/// A premultiplied colour in levels from 0 to 255, not rounded.
using Shade = std::array<double, 4>;

/// Rounded to whole levels, as a texture holds it.
Shade shade_of(Pixel pixel);

/// Rounds to whole levels, and gives straight alpha.
Pixel pixel_of(const Shade& shade);

/// Channel by channel, with 255 as one.
Shade product(const Shade& a, const Shade& b);

Shade blended(const Shade& source, const Shade& destination, Blend blend = Blend::alpha, double cutoff = 0.5);

/// A texture as the model sees it. `filter` is nearest or linear.
struct Texels {
    Image image;
    Filter filter = Filter::nearest;
    Wrap wrap_x = Wrap::clamp;
    Wrap wrap_y = Wrap::clamp;

    [[nodiscard]] Sampler sampler() const { return {filter, filter, wrap_x, wrap_y}; }
};

/// The colour at a point of a frame, in texels from the frame's top-left corner.
Shade sample(const Texels& texels, const PixelRect& frame, Vec2 point);

/// What a sprite paints at a world point, before its colour and blend: clear where it is not.
Shade sprite_at(const Sprite& sprite, const Texels& texels, Vec2 point, bool y_up = false);

/// The right colour for any point of the screen.
using Rule = std::function<Shade(Vec2 point)>;

/// Corners are rounded to 1/256 of a pixel, and so are a filter's weights.
inline constexpr double subpixel = 1.0 / 128;

/// Whether each pixel has the rule's colour for its centre, or on a boundary for just right of and below it.
/// With `slack`, whatever the rule gives within that many pixels of the centre will do.
::testing::AssertionResult follows(const Image& actual, const Rule& rule, Tolerance tolerance = {},
                                   double slack = 0);

} // namespace diorama::test
