#include "io/tiled/tile_layers.hpp"

#include "io/tiled/cells.hpp"

#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

namespace diorama::internal::io::tiled {
namespace {

/// A grid takes memory in squares of this many cells a side.
constexpr int block_side = 64;

/// Roughly what a grid keeps for each picture of a tile.
constexpr std::size_t kind_bytes = 256;

/// A layer's <data> or one <chunk> of it, and the cells that it holds.
struct Part {
    const Element* element;
    PixelRect cells;
};

int coordinate(const Element& element, const char* key) {
    const int value = element.whole(key, std::numeric_limits<int>::min(), 0);
    if (value < -TileGrid::reach || value > TileGrid::reach) {
        element.fail(fmt::format("\"{}\" is {}, past the limit of {} cells from the origin", key, value,
                                 TileGrid::reach));
    }
    return value;
}

/// Old files can give a layer a place and size of its own.
std::vector<Part> parts_of(const Element& layer, const TileLayerOptions& options) {
    const Element* data = layer.child("data");
    if (data == nullptr && !options.endless) {
        layer.fail(fmt::format("the layer \"{}\" has no data", layer.text("name")));
    }
    const Cell corner{coordinate(layer, "x"), coordinate(layer, "y")};
    std::vector<Part> parts;
    for (const Element* chunk : layer.list("data", "chunk")) {
        const auto [width, height] = size_in_cells(*chunk);
        parts.push_back(
            {chunk, {corner.x + coordinate(*chunk, "x"), corner.y + coordinate(*chunk, "y"), width, height}});
    }
    if (parts.empty() && data != nullptr && !(options.endless && is_blank(*data))) {
        const auto [width, height] = size_in_cells(layer, options.size.width, options.size.height);
        parts.push_back({data, {corner.x, corner.y, width, height}});
    }
    return parts;
}

/// Stops counting soon after the limit.
std::int64_t count_layer(const Element& layer, const TileLayerOptions& options) {
    std::int64_t cells = 0;
    std::set<std::pair<int, int>> blocks;
    const auto kept = [&] {
        return options.endless ? std::ssize(blocks) * block_side * block_side : options.size.area();
    };
    for (const auto& [element, range] : parts_of(layer, options)) {
        cells += range.size().area();
        if (!options.endless || std::max(cells, kept()) > limits::tile_cells) {
            continue;
        }
        const int reach = TileGrid::reach;
        if (intersection(range, {-reach, -reach, 2 * reach, 2 * reach}) != range) {
            element->fail(fmt::format("the cells are past the limit of {} from the origin", reach));
        }
        for (int y = range.y & -block_side; y < range.bottom(); y += block_side) {
            for (int x = range.x & -block_side; x < range.right(); x += block_side) {
                blocks.emplace(y, x);
            }
        }
    }
    return std::max(cells, kept());
}

void count_group(const Element& group, const TileLayerOptions& options, std::int64_t& cells) {
    for (const Element& child : group.children) {
        if (child.name == "layer" && cells <= limits::tile_cells) {
            cells += count_layer(child, options);
        } else if (child.name == "group") {
            count_group(child, options, cells);
        }
    }
}

class LayerReader {
public:
    LayerReader(const Element& layer, Geometry& geometry, const MapTilesets& tilesets, Sources& sources)
        : layer_(layer), geometry_(geometry), tilesets_(tilesets), sources_(sources),
          tiles_(sources.context.resources, geometry.options(), tilesets.tilesets()) {}

    TileLayer read() && {
        for (const Part& part : parts_of(layer_, geometry_.options())) {
            read_cells(*layer_.child("data"), *part.element, part.cells.size(),
                       [&](int y, std::span<std::uint32_t> row) { add_row(part, part.cells.y + y, row); });
        }
        return std::move(tiles_);
    }

private:
    /// What leaves a finite map is cut off.
    void add_row(const Part& part, int y, std::span<std::uint32_t> row) {
        int first = part.cells.right();
        int last = part.cells.x;
        for (int x = part.cells.x; x < part.cells.right(); ++x) {
            std::uint32_t& cell = row[x - part.cells.x];
            if ((cell & tile_bits) == 0) {
                cell = TileGrid::none;
                continue;
            }
            std::uint32_t& number = numbers_[cell];
            cell = number = number != TileGrid::none ? number : add_tile(cell, *part.element, {x, y});
            first = std::min(first, x);
            last = x;
        }
        const PixelRect kept = intersection({first, y, last + 1 - first, 1}, tiles_.cells());
        if (!kept.empty()) {
            tiles_.set_numbers(kept, row.subspan(kept.x - part.cells.x, kept.width));
            geometry_.use(y, kept.x, kept.right() - 1);
        }
    }

    std::uint32_t add_tile(std::uint32_t gid, const Element& data, Cell cell) {
        const std::optional<MapTile> tile = tilesets_.tile(gid);
        if (!tile) {
            data.fail(fmt::format(
                "the cell ({}, {}) of the layer \"{}\" holds the tile {}, which no tileset has in full",
                cell.x, cell.y, layer_.text("name"), gid & tile_bits));
        }
        sources_.expand(data, kind_bytes * (1 + tilesets_.tilesets().info(tile->id).animation.size()));
        try {
            return tiles_.number(*tile);
        } catch (const Error& error) {
            data.fail(error.cause());
        }
    }

    const Element& layer_;
    Geometry& geometry_;
    const MapTilesets& tilesets_;
    Sources& sources_;
    TileLayer tiles_;
    std::unordered_map<std::uint32_t, std::uint32_t> numbers_; ///< By what the file has, flags included.
};

} // namespace

void check_cell_count(const Element& map, const TileLayerOptions& options) {
    std::int64_t cells = 0;
    count_group(map, options, cells);
    if (cells > limits::tile_cells) {
        map.fail(
            fmt::format("the layers take {} cells or more in all, past the limit of 2^28 ({}) tile cells",
                        cells, limits::tile_cells));
    }
}

TileLayer read_tile_layer(const Element& layer, Geometry& geometry, const MapTilesets& tilesets,
                          Sources& sources) {
    return LayerReader(layer, geometry, tilesets, sources).read();
}

} // namespace diorama::internal::io::tiled
