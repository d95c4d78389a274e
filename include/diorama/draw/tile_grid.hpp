#pragma once

#include <diorama/draw/sprite.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace diorama {

class Resources;

namespace draw {
struct GridData;
}

/// The order in which overlapping tiles are drawn: along each row, then row after row.
enum class TileOrder : std::uint8_t { right_down, right_up, left_down, left_up };

struct TileGridOptions {
    Size size;              ///< In cells, at most limits::tile_cells in all.
    Vec2 cell_size{16, 16}; ///< In world units.
    TileOrder order = TileOrder::right_down;
};

/// A retained grid of tiles, four bytes a cell, kept in chunks. A frame pays only for the cells in view, and
/// an edit touches only its chunk. Its origin is its top-left corner, and rows run down the picture, under
/// View::y_up too. On a y, top_down or isometric layer each tile sorts by its cell's bottom edge.
class TileGrid {
public:
    /// What an empty cell holds.
    static constexpr std::uint32_t none = 0;

    TileGrid(const Resources& resources, const TileGridOptions& options);

    /// Adds a kind of tile and returns the number that cells hold to show it; the first is 1. The sprite's
    /// position is measured from the cell's top-left corner, y down, and it may overhang the cell. Of its
    /// Style fields only the colour is used, and it cannot be nine-sliced.
    std::uint32_t add_tile(const Sprite& sprite);

    /// Changes every cell that holds `tile`, at no cost for each.
    void replace_tile(std::uint32_t tile, const Sprite& sprite);

    /// Throw Error for a cell outside the grid or a tile that was not added.
    [[nodiscard]] std::uint32_t get(int x, int y) const;
    void set(int x, int y, std::uint32_t tile);

    /// Sets a rectangle of cells, row by row.
    void set(const PixelRect& cells, std::span<const std::uint32_t> tiles);

    [[nodiscard]] const TileGridOptions& options() const;

private:
    friend class Frame;
    draw::GridData& edit();
    std::shared_ptr<draw::GridData> data_;
};

} // namespace diorama
