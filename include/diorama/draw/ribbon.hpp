#pragma once

#include <diorama/draw/style.hpp>
#include <diorama/draw/texture.hpp>

#include <span>

namespace diorama {

/// A place on a Ribbon's middle line. Its values are blended, with straight alpha, toward the next one's.
struct RibbonPoint {
    Vec2 position{};
    double width = 1; ///< In world units.
    Color color{};
    double u = 0; ///< Across the texture, from 0 to 1; beyond that its wrap applies.
};

/// An antialiased strip through points in the caller's memory, with round joins and square ends. Where it
/// overlaps itself a pixel is painted once, at the highest alpha there, with the earlier part in front.
struct Ribbon {
    std::span<const RibbonPoint> points{}; ///< Fewer than two draw nothing.
    TextureId texture{};                   ///< None is white. It is upright where the points run toward +x.
    Style style{};
};

} // namespace diorama
