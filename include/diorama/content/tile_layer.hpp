#pragma once

#include <diorama/content/tileset.hpp>
#include <diorama/core/checked_pointer.hpp>
#include <diorama/core/transform.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace diorama {

class Frame;

namespace internal::content {
struct MapMove;
}

struct TileLayerOptions {
    Size size{}; ///< In cells.
    CellLayout layout{};
    TileOrder order = TileOrder::right_down;
    bool endless = false; ///< As for a TileGrid.
};

/// What a value of an int grid stands for.
struct IntGridValue {
    std::int32_t value = 0;
    std::string name{};
    Color color{};
};

/// The cells of one layer of a map. Each has a stack of tiles, seldom more than one, and in an int grid a
/// value. Tiles stand on the bottom-left corner of their cell's box. An edit touches only its chunk, and a
/// copy shares the cells until one of the two is edited. Reading outside cells() finds nothing; writing there
/// is an Error, as is a tile that no tileset has.
class TileLayer {
public:
    TileLayer(const Resources& resources, const TileLayerOptions& options, Tilesets tilesets);

    /// In the layer's own pixels, y down; see TileMap::layer_place().
    [[nodiscard]] const CellLayout& layout() const;

    /// The cells that there are.
    [[nodiscard]] PixelRect cells() const;

    /// Ranges that do not overlap, and between them hold every filled() cell.
    [[nodiscard]] std::vector<PixelRect> chunks() const;

    /// The top tile.
    [[nodiscard]] MapTile get(Cell cell) const;

    /// Every tile, bottom first.
    [[nodiscard]] std::vector<MapTile> stack(Cell cell) const;

    /// Makes this the cell's only tile. `{}` empties it.
    void set(Cell cell, const MapTile& tile);

    /// Sets one place in a cell's stack. Tiles of one height are all drawn before those of the next.
    void set(Cell cell, const MapTile& tile, int height);

    /// The fast way to set many: the bottom tile of a rectangle of cells, row by row, as given by number().
    void set_numbers(const PixelRect& cells, std::span<const std::uint32_t> numbers);
    [[nodiscard]] std::uint32_t number(const MapTile& tile);

    /// Makes the layer an int grid: one value for each cell, row by row, with 0 for an empty one.
    void set_values(std::vector<std::int32_t> values, std::vector<IntGridValue> legend = {});
    [[nodiscard]] bool has_values() const;
    [[nodiscard]] std::span<const IntGridValue> legend() const;
    [[nodiscard]] std::int32_t value(Cell cell) const;

    /// Leaves the tiles alone: LDtk's rules are not run again.
    void set_value(Cell cell, std::int32_t value);

    /// In an int grid, whether a cell has a value; otherwise, whether it has a tile.
    [[nodiscard]] bool filled(Cell cell) const;

    /// Closed loops around the filled cells of a range, with a point at each bend. They run clockwise on the
    /// picture, and the other way around holes. Cells that meet only at a corner are in different loops.
    [[nodiscard]] std::vector<std::vector<Vec2>> outline(const PixelRect& range) const;

    /// Changes with each edit. Two layers have the same only while they have the same cells.
    [[nodiscard]] std::uint64_t revision() const;

    /// Whether any tile was ever set.
    [[nodiscard]] bool has_tiles() const;

    /// Draws the layer's (0, 0) at `place`, upright under View::y_up too.
    void draw(Frame& frame, const Affine& place = {}, const Style& style = {.layer = layer::terrain}) const;

private:
    friend struct internal::content::MapMove;
    struct Data;
    Data& edit();
    detail::CheckedShared<Data> data_;
};

} // namespace diorama
