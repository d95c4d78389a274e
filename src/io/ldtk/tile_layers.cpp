#include "io/ldtk/tile_layers.hpp"

#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace diorama::internal::io::ldtk {
namespace {

/// A grid takes memory in squares of this many cells a side.
constexpr int block_side = 64;

struct Placed {
    Cell cell;
    MapTile tile;
    int height = 0;
};

/// LDtk lists tiles in drawing order, anywhere; a TileLayer draws height by height, then row by row. This
/// finds each tile the lowest height at which it is drawn after all the earlier ones that it may overlap.
class Stacker {
public:
    /// No tile or cell is larger than `side`.
    explicit Stacker(double side) : side_(side) {}

    int height(Cell cell, Vec2 cell_corner, const Rect& tile) {
        const Vec2 last = tile.max() - Vec2(0.5, 0.5);
        const std::array<Vec2, 5> points{{cell_corner, tile.min(), {last.x, tile.y}, {tile.x, last.y}, last}};
        std::array<Turn*, 5> squares{};
        Turn latest;
        for (std::size_t i = 0; i < points.size(); ++i) {
            squares[i] = &latest_[{std::floor(points[i].y / side_), std::floor(points[i].x / side_)}];
            latest = std::max(latest, *squares[i]);
        }
        Turn own{latest.height, cell.y, cell.x};
        own.height += own > latest ? 0 : 1;
        for (Turn* square : squares) {
            *square = own;
        }
        return own.height;
    }

private:
    struct Turn {
        int height = 0;
        int row = -1;
        int column = 0;
        auto operator<=>(const Turn&) const = default;
    };

    double side_;
    std::map<std::pair<double, double>, Turn> latest_; ///< Of the tiles that touch each square of `side_`.
};

/// The number of the tile whose picture starts at a point of the sheet.
std::uint32_t tile_id(const Node& source, const Tileset& set, const Tilesets& tilesets) {
    const Vec2 point = source.pair();
    const Vec2 cell = (point - Vec2(set.margin, set.margin)) / (set.tile_size.vec().x + set.spacing);
    const bool on_grid =
        cell == Vec2(std::floor(cell.x), std::floor(cell.y)) && Rect({}, set.grid->vec()).contains(cell);
    const auto id =
        on_grid ? set.first_id + static_cast<std::uint32_t>(cell.y * set.grid->width + cell.x) : 0;
    if (!tilesets.size(id)) {
        source.fail(
            fmt::format("no tile of the tileset \"{}\" starts at [{}, {}]", set.name, point.x, point.y));
    }
    return id;
}

std::vector<Placed> place_tiles(const Node& layer, const Tileset& set, const Rect& shown,
                                const Project& project) {
    const Size size = size_in_cells(layer);
    const double grid = layer["__gridSize"].whole(1);
    const Vec2 tile_size = set.tile_size.vec();
    const Node definition = project.layer_definition(layer);
    Stacker stacker(std::max(grid, tile_size.x));
    std::vector<Placed> placed;
    int lost = 0;
    const auto add = [&](const Node& node, Vec2 pivot) {
        // LDtk keeps a tile's number when its tileset shrinks, and saves a place below the sheet.
        if (node["src"].pair().y >= set.margin + set.grid->height * (tile_size.y + set.spacing)) {
            ++lost;
            return;
        }
        const int flips = node["f"].whole(0, 0);
        MapTile tile{.id = tile_id(node["src"], set, project.tilesets()),
                     .flip_x = (flips & 1) != 0,
                     .flip_y = (flips & 2) != 0,
                     .opacity = std::clamp(node["a"].number(1), 0.0, 1.0)};
        // A tile of another size than its cell is mirrored about the cell's middle.
        const Vec2 at = node["px"].pair();
        pivot = {tile.flip_x ? 1 - pivot.x : pivot.x, tile.flip_y ? 1 - pivot.y : pivot.y};
        const Rect box(at + pivot * (Vec2(grid, grid) - tile_size), tile_size);
        if (box.overlaps(shown)) {
            const Cell cell{static_cast<int>(std::clamp(at.x / grid, 0.0, size.width - 1.0)),
                            static_cast<int>(std::clamp(at.y / grid, 0.0, size.height - 1.0))};
            const Vec2 corner = Vec2(cell.x, cell.y) * grid;
            tile.offset = box.min() - corner - Vec2(0, grid - tile_size.y);
            placed.push_back({cell, tile, stacker.height(cell, corner, box)});
        }
    };
    for (const Node& node : layer["autoLayerTiles"].items()) {
        add(node, {});
    }
    const Vec2 pivot{definition["tilePivotX"].number(0), definition["tilePivotY"].number(0)};
    for (const Node& node : layer["gridTiles"].items()) {
        add(node, pivot);
    }
    if (lost > 0) {
        project.context.warn(layer.remark(fmt::format(
            "tiles past the end of the tileset \"{}\" are not drawn: {} of them", set.name, lost)));
    }
    return placed;
}

/// The cells that are kept for the tiles above the lowest.
std::int64_t stacked_cells(const std::vector<Placed>& placed) {
    std::set<std::array<int, 3>> blocks;
    for (const auto& [cell, tile, height] : placed) {
        if (height > 0) {
            blocks.insert({height, cell.y / block_side, cell.x / block_side});
        }
    }
    return std::ssize(blocks) * block_side * block_side;
}

std::vector<std::int32_t> read_values(const Node& layer, Size size) {
    std::vector<std::int32_t> values;
    if (!layer["intGridCsv"] && layer["intGrid"]) { // Before LDtk 0.8, which also counted from 0.
        values.resize(size.area());
        for (const Node& entry : layer["intGrid"].items()) {
            if (entry["coordId"].whole(0) >= size.area()) {
                entry["coordId"].fail("the cell is outside the layer");
            }
            values[entry["coordId"].whole(0)] = std::min(entry["v"].whole(0), 1 << 30) + 1;
        }
        return values;
    }
    for (const Node& value : layer["intGridCsv"].items()) {
        values.push_back(value.whole());
    }
    if (std::ssize(values) != size.area()) {
        layer["intGridCsv"].fail(fmt::format("a layer of {} x {} takes {} values, but has {}", size.width,
                                             size.height, size.area(), values.size()));
    }
    return values;
}

std::vector<IntGridValue> read_legend(const Node& definition) {
    std::vector<IntGridValue> legend;
    for (const Node& entry : definition["intGridValues"].items()) {
        legend.push_back({entry["value"].whole(0, static_cast<int>(legend.size()) + 1),
                          std::string(entry["identifier"].text()), entry["color"].color({})});
    }
    return legend;
}

} // namespace

void CellCount::add(const Node& layer, std::int64_t cells) {
    cells_ += cells;
    if (cells_ > limits::tile_cells) {
        layer.fail(
            fmt::format("the layers take {} cells or more in all, past the limit of 2^28 ({}) tile cells",
                        cells_, limits::tile_cells));
    }
}

Size size_in_cells(const Node& layer) {
    return {layer["__cWid"].whole(1), layer["__cHei"].whole(1)};
}

TileLayer read_tile_layer(const Node& layer, const Rect& shown, const Project& project, CellCount& count) {
    const Size size = size_in_cells(layer);
    const int grid = layer["__gridSize"].whole(1);
    TileLayer tiles(project.context.resources, {size, {.cell_size = {grid, grid}}}, project.tilesets());
    if (layer["__type"].is("IntGrid")) {
        tiles.set_values(read_values(layer, size), read_legend(project.layer_definition(layer)));
    }
    if (layer["autoLayerTiles"].items().empty() && layer["gridTiles"].items().empty()) {
        return tiles;
    }
    const Tileset* set = project.tileset(layer["__tilesetDefUid"]);
    if (set == nullptr) {
        project.context.warn(layer.remark(fmt::format(
            "the tiles of the layer \"{}\" are not drawn: their tileset has no file, or is built into LDtk",
            layer["__identifier"].text())));
        return tiles;
    }
    const std::vector<Placed> placed = place_tiles(layer, *set, shown, project);
    count.add(layer, stacked_cells(placed));
    try {
        for (const auto& [cell, tile, height] : placed) {
            tiles.set(cell, tile, height);
        }
    } catch (const Error& error) {
        layer.fail(error.cause());
    }
    return tiles;
}

} // namespace diorama::internal::io::ldtk
