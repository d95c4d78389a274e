#include <diorama/draw/tile_grid.hpp>

#include "draw/bounds.hpp"
#include "draw/checks.hpp"
#include "draw/looks.hpp"
#include "draw/retained.hpp"
#include "draw/store.hpp"
#include "image/premultiply.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace diorama {
namespace {

using namespace draw;

int blocks_for(int cells) {
    return (cells + CellBlock::side - 1) / CellBlock::side;
}

/// A part of a grid that nothing else has seen, and so may be edited.
template <class Part>
Part& unshared(const GridData& grid, std::shared_ptr<Part>& part) {
    if (!part) {
        part = std::make_shared<Part>();
    } else if (part->identity <= grid.shared_up_to) {
        part = std::make_shared<Part>(*part);
        part->identity = new_identity();
    }
    return *part;
}

void require_cells(const GridData& grid, const PixelRect& cells) {
    const Size size = grid.options.size;
    if (!cells.fits(size)) {
        throw Error(
            fmt::format("the cells {} leave the grid of {} x {}", describe(cells), size.width, size.height));
    }
}

void require_tile(const GridData& grid, std::uint32_t tile) {
    if (tile > grid.kinds->quads.size()) {
        throw Error(fmt::format("there is no tile {}; the grid has {}", tile, grid.kinds->quads.size()));
    }
}

void put_kind(GridData& grid, std::size_t index, const Sprite& sprite) {
    if (sprite.slice) {
        throw Error("a tile cannot have a slice");
    }
    validate_pose(sprite);
    std::vector<Look> look;
    const Vec2 natural = add_looks(sprite, grid.store->texture(sprite.texture), look);
    const Affine box =
        Transform{sprite.position, sprite.rotation, sprite.scale * sprite.size.value_or(natural)};
    const Quad quad{.x = box.position.x,
                    .y = box.position.y,
                    .x_axis = {static_cast<float>(box.x_axis.x), static_cast<float>(box.x_axis.y)},
                    .y_axis = {static_cast<float>(box.y_axis.x), static_cast<float>(box.y_axis.y)},
                    .color = image::premultiply(sprite.color),
                    .look = static_cast<std::uint32_t>(index)};
    Bounds reach = bounds(quad, look.front(), false);
    require_finite("the tile's size times its scale", Rect(reach.min, reach.max));

    TileKinds& kinds = unshared(grid, grid.kinds);
    const bool added = index == kinds.quads.size();
    if (index > 0 || !added) {
        reach.add(Bounds::of(kinds.reach));
    }
    kinds.reach = reach.rect();
    (added ? kinds.quads.emplace_back() : kinds.quads[index]) = quad;
    (added ? kinds.looks.emplace_back() : kinds.looks[index]) = look.front();
    if (!added) {
        std::erase_if(kinds.textures, [&](TextureId texture) {
            return std::ranges::find(kinds.looks, texture.index, &Look::texture) == kinds.looks.end();
        });
    }
    if (std::ranges::find(kinds.textures, sprite.texture) == kinds.textures.end()) {
        kinds.textures.push_back(sprite.texture);
    }
}

} // namespace

TileGrid::TileGrid(const Resources& resources, const TileGridOptions& options) {
    const auto [width, height] = options.size;
    require_not_negative("the grid's size", {static_cast<double>(width), static_cast<double>(height)});
    require_positive("cell_size", {options.cell_size.x, options.cell_size.y});
    if (std::max({options.size.area(), std::int64_t{width}, std::int64_t{height}}) > limits::tile_cells) {
        throw Error(fmt::format("a grid of {} x {} is past the limit of {} tile cells", width, height,
                                limits::tile_cells));
    }
    data_ = std::make_shared<GridData>(GridData{.store = Store::of(resources),
                                                .options = options,
                                                .kinds = std::make_shared<TileKinds>(),
                                                .blocks_across = blocks_for(width)});
    data_->blocks.resize(static_cast<std::size_t>(blocks_for(width)) * blocks_for(height));
}

GridData& TileGrid::edit() {
    if (data_.use_count() > 1) {
        data_->shared_up_to = new_identity();
        data_ = std::make_shared<GridData>(*data_);
    }
    return *data_;
}

std::uint32_t TileGrid::add_tile(const Sprite& sprite) {
    put_kind(edit(), data_->kinds->quads.size(), sprite);
    return static_cast<std::uint32_t>(data_->kinds->quads.size());
}

void TileGrid::replace_tile(std::uint32_t tile, const Sprite& sprite) {
    require_tile(*data_, tile);
    if (tile == none) {
        throw Error("tile 0 is the empty cell, and cannot be replaced");
    }
    put_kind(edit(), tile - 1, sprite);
}

std::uint32_t TileGrid::get(int x, int y) const {
    require_cells(*data_, {x, y, 1, 1});
    return data_->cell(x, y);
}

void TileGrid::set(int x, int y, std::uint32_t tile) {
    set({x, y, 1, 1}, {&tile, 1});
}

void TileGrid::set(const PixelRect& cells, std::span<const std::uint32_t> tiles) {
    require_cells(*data_, cells);
    if (std::cmp_not_equal(tiles.size(), cells.size().area())) {
        throw Error(fmt::format("the cells {} take {} tiles, but {} were given", describe(cells),
                                cells.size().area(), tiles.size()));
    }
    require_tile(*data_, std::ranges::max(tiles));
    constexpr int side = CellBlock::side;
    const std::uint32_t* tile = tiles.data();
    for (int y = cells.y; y < cells.bottom(); ++y) {
        for (int x = cells.x; x < cells.right(); ++x, ++tile) {
            const std::uint32_t old = data_->cell(x, y);
            if (old == *tile) {
                continue;
            }
            GridData& grid = edit();
            CellBlock& block = unshared(
                grid, grid.blocks[static_cast<std::size_t>(y / side) * grid.blocks_across + x / side]);
            block.cells[y % side * side + x % side] = *tile;
            const int gained = (old == none ? 1 : 0) - (*tile == none ? 1 : 0);
            block.used += gained;
            grid.used += gained;
        }
    }
}

const TileGridOptions& TileGrid::options() const {
    return data_->options;
}

} // namespace diorama
