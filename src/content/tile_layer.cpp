#include <diorama/content/tile_layer.hpp>

#include "content/map_drawing.hpp"
#include "content/map_move.hpp"
#include "draw/checks.hpp"
#include "draw/picture.hpp"

#include <diorama/core/error.hpp>
#include <diorama/draw/frame.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

namespace diorama {

using namespace internal;

namespace {

struct TileBefore {
    static auto parts(const MapTile& tile) {
        return std::tuple(tile.id, tile.flip_x, tile.flip_y, tile.flip_diagonal, tile.rotation.degrees(),
                          tile.offset.x, tile.offset.y, tile.opacity);
    }
    bool operator()(const MapTile& a, const MapTile& b) const { return parts(a) < parts(b); }
};

/// The tiles of one height.
struct Plane {
    TileGrid grid;
    std::vector<MapTile> tiles{MapTile()}; ///< What each of the grid's numbers stands for.
    std::map<MapTile, std::uint32_t, TileBefore> numbers;

    std::uint32_t number(const MapTile& tile, const Tilesets& tilesets) {
        if (!tile) {
            return TileGrid::none;
        }
        draw::require_finite("the tile's rotation, offset and opacity",
                             {tile.rotation.degrees(), tile.offset.x, tile.offset.y, tile.opacity});
        if (const auto known = numbers.find(tile); known != numbers.end()) {
            return known->second;
        }
        const std::uint32_t added = add(tile, tile.id, tilesets);
        std::vector<TileFrame> frames = tilesets.info(tile.id).animation;
        std::map<std::uint32_t, std::uint32_t> pictures;
        for (TileFrame& frame : frames) {
            const std::uint32_t id = tilesets.tileset_of(tile.id)->first_id + frame.tile;
            if (!pictures.contains(id)) {
                pictures[id] = id == tile.id ? added : add(tile, id, tilesets);
            }
            frame.tile = pictures[id];
        }
        grid.animate(added, frames);
        return numbers[tile] = added;
    }

    /// Adds the picture of `shown` in the place and at the size of `tile`.
    std::uint32_t add(const MapTile& tile, std::uint32_t shown, const Tilesets& tilesets) {
        const std::uint32_t added =
            grid.add_tile(content::cell_sprite(tile, shown, tilesets, grid.options().cell_size));
        tiles.push_back(tile);
        return added;
    }

    [[nodiscard]] const MapTile& at(Cell cell) const { return tiles[grid.get(cell)]; }
};

bool contains(const PixelRect& cells, Cell cell) {
    return cell.x >= cells.x && cell.y >= cells.y && cell.x < cells.right() && cell.y < cells.bottom();
}

} // namespace

struct TileLayer::Data {
    CellLayout layout;
    Tilesets tilesets;
    TileGrid blank;
    std::vector<Plane> planes;
    std::vector<std::int32_t> values;
    std::vector<IntGridValue> legend;
    std::uint64_t revision = draw::new_identity();

    Plane& plane(std::size_t height) {
        while (planes.size() <= height) {
            planes.push_back({blank});
        }
        return planes[height];
    }

    [[nodiscard]] std::size_t index(Cell cell) const {
        return static_cast<std::size_t>(cell.y) * blank.cells().width + cell.x;
    }
};

TileLayer::TileLayer(const Resources& resources, const TileLayerOptions& options, Tilesets tilesets) {
    validate(options.layout);
    const TileGridOptions grid{options.size, options.layout.cell_size, options.order, options.layout.lattice,
                               options.endless};
    data_ = std::make_shared<Data>(Data{options.layout, std::move(tilesets), TileGrid(resources, grid)});
}

TileLayer::Data& TileLayer::edit() {
    if (data_.use_count() > 1) {
        data_ = std::make_shared<Data>(*data_);
    }
    data_->revision = draw::new_identity();
    return *data_;
}

void content::MapMove::apply(TileLayer& layer, const Tilesets& tilesets) const {
    TileLayer::Data& data = layer.edit();
    data.tilesets = tilesets;
    draw::GridMove::apply(data.blank, resources, moved);
    for (Plane& plane : data.planes) {
        draw::GridMove::apply(plane.grid, resources, moved);
    }
}

const CellLayout& TileLayer::layout() const {
    return data_->layout;
}

PixelRect TileLayer::cells() const {
    return data_->blank.cells();
}

std::vector<PixelRect> TileLayer::chunks() const {
    constexpr int side = 64;
    std::set<std::pair<int, int>> corners;
    const auto add = [&](const PixelRect& range) {
        for (int y = range.y & -side; y < range.bottom(); y += side) {
            for (int x = range.x & -side; x < range.right(); x += side) {
                corners.emplace(y, x);
            }
        }
    };
    if (has_values()) {
        add(cells());
    }
    for (const Plane& plane : data_->planes) {
        std::ranges::for_each(plane.grid.chunks(), add);
    }
    std::vector<PixelRect> ranges;
    ranges.reserve(corners.size());
    for (const auto& [y, x] : corners) {
        ranges.push_back(intersection({x, y, side, side}, cells()));
    }
    return ranges;
}

MapTile TileLayer::get(Cell cell) const {
    for (std::size_t i = contains(cells(), cell) ? data_->planes.size() : 0; i > 0; --i) {
        if (const MapTile& tile = data_->planes[i - 1].at(cell)) {
            return tile;
        }
    }
    return {};
}

std::vector<MapTile> TileLayer::stack(Cell cell) const {
    std::vector<MapTile> tiles;
    for (const Plane& plane : data_->planes) {
        if (contains(cells(), cell) && plane.at(cell)) {
            tiles.push_back(plane.at(cell));
        }
    }
    return tiles;
}

void TileLayer::set(Cell cell, const MapTile& tile) {
    set(cell, tile, 0);
    for (Plane& plane : std::span(data_->planes).subspan(1)) {
        plane.grid.set(cell, TileGrid::none);
    }
}

void TileLayer::set(Cell cell, const MapTile& tile, int height) {
    constexpr int highest = (1 << 16) - 1;
    if (height < 0 || height > highest) {
        throw Error(fmt::format("a tile's height in its stack is {}, but must be from 0 to the limit of {}",
                                height, highest));
    }
    Plane& plane = edit().plane(height);
    plane.grid.set(cell, plane.number(tile, data_->tilesets));
}

void TileLayer::set_numbers(const PixelRect& cells, std::span<const std::uint32_t> numbers) {
    edit().plane(0).grid.set(cells, numbers);
}

std::uint32_t TileLayer::number(const MapTile& tile) {
    Plane& plane = edit().plane(0);
    return plane.number(tile, data_->tilesets);
}

void TileLayer::set_values(std::vector<std::int32_t> values, std::vector<IntGridValue> legend) {
    if (std::ssize(values) != cells().size().area()) {
        throw Error(fmt::format("a layer of {} x {} takes {} values, but {} were given", cells().width,
                                cells().height, cells().size().area(), values.size()));
    }
    edit().values = std::move(values);
    data_->legend = std::move(legend);
}

bool TileLayer::has_values() const {
    return !data_->values.empty();
}

std::span<const IntGridValue> TileLayer::legend() const {
    return data_->legend;
}

std::int32_t TileLayer::value(Cell cell) const {
    return has_values() && contains(cells(), cell) ? data_->values[data_->index(cell)] : 0;
}

void TileLayer::set_value(Cell cell, std::int32_t value) {
    if (!has_values()) {
        throw Error("the layer is not an int grid");
    }
    if (!contains(cells(), cell)) {
        throw Error(fmt::format("the cell ({}, {}) is outside the grid of {} x {}", cell.x, cell.y,
                                cells().width, cells().height));
    }
    Data& data = edit();
    data.values[data.index(cell)] = value;
}

bool TileLayer::filled(Cell cell) const {
    return has_values() ? value(cell) != 0 : static_cast<bool>(get(cell));
}

std::uint64_t TileLayer::revision() const {
    return data_->revision;
}

bool TileLayer::has_tiles() const {
    return std::ranges::any_of(data_->planes, [](const Plane& plane) { return !plane.numbers.empty(); });
}

void TileLayer::draw(Frame& frame, const Affine& place, const Style& style) const {
    Affine moved = place;
    moved.position = place.apply(content::upright(data_->layout.origin, content::points_up(frame, style)));
    for (const Plane& plane : data_->planes) {
        frame.draw(plane.grid, moved, style);
    }
}

} // namespace diorama
