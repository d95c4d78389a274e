#pragma once

#include "support/backends.hpp"
#include "support/primaries.hpp"

#include <diorama/draw/tile_grid.hpp>

namespace diorama::test {

inline constexpr Pixel black{0, 0, 0, 255};
inline constexpr Pixel grey{128, 128, 128, 255};
inline constexpr Pixel magenta{255, 0, 255, 255};

template <class Paint>
Image painted(Size size, Paint paint) {
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image(x, y) = paint(x, y);
        }
    }
    return image;
}

inline Image checker(Size size, Pixel one = black, Pixel other = white) {
    return painted(size, [&](int x, int y) { return (x + y) % 2 == 0 ? one : other; });
}

/// `inner` at `frame`, with magenta all round.
inline Image among_magenta(const Image& inner, const PixelRect& frame) {
    return painted({frame.right() + 6, frame.bottom() + 3}, [&](int x, int y) {
        return Rect(frame).contains({x, y}) ? inner(x - frame.x, y - frame.y) : magenta;
    });
}

inline ::testing::AssertionResult is_all(const Image& picture, Pixel color, Tolerance tolerance) {
    return same_picture(picture, Image(picture.size(), color), tolerance);
}

/// Sets each cell to tile(x, y).
template <class Tile>
void fill(TileGrid& grid, const PixelRect& cells, Tile tile) {
    for (int y = cells.y; y < cells.bottom(); ++y) {
        for (int x = cells.x; x < cells.right(); ++x) {
            grid.set({x, y}, tile(x, y));
        }
    }
}

} // namespace diorama::test
