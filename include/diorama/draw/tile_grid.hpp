#pragma once

#include <diorama/core/checked_pointer.hpp>
#include <diorama/draw/cell_layout.hpp>
#include <diorama/draw/sprite.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace diorama {

class Resources;

namespace internal::draw {
struct GridData;
struct GridMove;
} // namespace internal::draw

/// The order in which overlapping tiles are drawn: along each row, then row after row. It applies to
/// orthogonal and oblique grids; the others are drawn from the top of the picture down.
enum class TileOrder : std::uint8_t { right_down, right_up, left_down, left_up };

struct TileGridOptions {
    Size size{};            ///< In cells, at most limits::tile_cells in all.
    Vec2 cell_size{16, 16}; ///< In world units.
    TileOrder order = TileOrder::right_down;
    Lattice lattice{};
    bool endless = false; ///< Ignores `size`, and has cells for TileGrid::reach each way from (0, 0).
};

/// One picture of an animated tile.
struct TileFrame {
    std::uint32_t tile = 0;
    double duration = 0; ///< In seconds. An animation stops on a frame of 0.

    friend constexpr bool operator==(TileFrame, TileFrame) = default;
};

/// The tile that looping `frames`, which are not empty, show at a time. A boundary shows the new frame.
std::uint32_t tile_at(std::span<const TileFrame> frames, double seconds);

/// A retained grid of tiles, four bytes a cell, kept in chunks. A frame pays only for the cells in view, and
/// an edit touches only its chunk. Cells lie as in a CellLayout, and rows run down the picture, under
/// View::y_up too. On a y, top_down or isometric layer each tile sorts by its cell's bottom edge.
class TileGrid {
public:
    /// What an empty cell holds.
    static constexpr std::uint32_t none = 0;

    /// The columns and rows of an endless grid run from -reach to reach - 1.
    static constexpr int reach = 1 << 20;

    TileGrid(const Resources& resources, const TileGridOptions& options);

    /// Adds a kind of tile and returns the number that cells hold to show it; the first is 1. The sprite's
    /// position is measured from the cell's top-left corner, y down, and it may overhang the cell. Of its
    /// Style fields only the colour is used, and it cannot be nine-sliced.
    std::uint32_t add_tile(const Sprite& sprite);

    /// Changes every cell that holds `tile`, at no cost for each.
    void replace_tile(std::uint32_t tile, const Sprite& sprite);

    /// Makes the cells that hold `tile` show those of `frames` in turn, by Frame::time(). Each frame shows
    /// its tile's own sprite. No frames makes it still again.
    void animate(std::uint32_t tile, std::span<const TileFrame> frames);

    /// Throw Error for a cell outside the grid or a tile that was not added.
    [[nodiscard]] std::uint32_t get(Cell cell) const;
    void set(Cell cell, std::uint32_t tile);

    /// Sets a rectangle of cells, row by row.
    void set(const PixelRect& cells, std::span<const std::uint32_t> tiles);

    /// The cells that there are.
    [[nodiscard]] PixelRect cells() const;

    /// Ranges that do not overlap, and between them hold every cell that is not empty.
    [[nodiscard]] std::vector<PixelRect> chunks() const;

    [[nodiscard]] const TileGridOptions& options() const;

private:
    friend class Frame;
    friend struct internal::draw::GridMove;
    internal::draw::GridData& edit();
    void put(std::size_t index, const Sprite& sprite);
    void follow_textures() const;

    mutable detail::CheckedShared<internal::draw::GridData> data_;
    detail::CheckedShared<std::vector<Sprite>> sprites_; ///< Of each kind, for when its texture is replaced.
    mutable std::uint64_t followed_ = 0;
};

} // namespace diorama
