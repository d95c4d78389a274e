#pragma once

#include "plan/ground.hpp"

#include <span>

namespace diorama::internal::plan {

/// A bit for each pixel of a rectangle of tiles, in someone else's memory.
class MaskSheet {
public:
    /// `masks` has one for each of `tiles`, row by row.
    MaskSheet(const Ground& ground, const PixelRect& tiles, TileMask* masks)
        : tiles_(tiles), corner_(ground.pixels_of_tile(tiles.x, tiles.y)), masks_(masks) {}

    [[nodiscard]] const PixelRect& tiles() const { return tiles_; }

    [[nodiscard]] TileMask& at(int column, int row) const {
        return masks_[(row - tiles_.y) * tiles_.width + (column - tiles_.x)];
    }

    /// Sets the bits of some pixels, which must be on the sheet.
    void add(const ConvexPixels& pixels) const {
        change(pixels, [](std::uint64_t& word, std::uint64_t bits) { word |= bits; });
    }

    void toggle(const ConvexPixels& pixels) const {
        change(pixels, [](std::uint64_t& word, std::uint64_t bits) { word ^= bits; });
    }

private:
    template <class Change>
    void change(const ConvexPixels& pixels, Change apply) const {
        constexpr std::uint64_t all = ~std::uint64_t{0};
        constexpr unsigned side = light_tile_side;
        pixels.for_each_row(
            [&, width = tiles_.width, corner = corner_, masks = masks_](int y, int from, int to) {
                const auto row = static_cast<unsigned>(y - corner.y);
                const auto first = static_cast<unsigned>(from - corner.x);
                const auto last = static_cast<unsigned>(to - 1 - corner.x);
                TileMask* tile = masks + row / side * width + first / side;
                std::uint64_t bits = all << first % side;
                for (unsigned more = last / side - first / side; more > 0; --more, ++tile, bits = all) {
                    apply((*tile)[row % side], bits);
                }
                apply((*tile)[row % side], bits & all >> (side - 1 - last % side));
            });
    }

    PixelRect tiles_;
    PixelRect corner_;
    TileMask* masks_;
};

/// Calls visit(column, row) for each of a rectangle of tiles.
template <class Visit>
void for_each_tile(const PixelRect& tiles, Visit&& visit) {
    for (int row = tiles.y; row < tiles.bottom(); ++row) {
        for (int column = tiles.x; column < tiles.right(); ++column) {
            visit(column, row);
        }
    }
}

} // namespace diorama::internal::plan
