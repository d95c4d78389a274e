#include <diorama/draw/tile_grid.hpp>

#include "draw/bounds.hpp"
#include "draw/checks.hpp"
#include "draw/grid_move.hpp"
#include "draw/looks.hpp"
#include "draw/retained.hpp"
#include "draw/store.hpp"
#include "image/premultiply.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace diorama {

using namespace internal;

namespace {

using namespace draw;

constexpr int side = CellBlock::side;

/// A part of a grid that nothing else has seen, and so may be edited.
template <class Part>
Part& unshared(const GridData& grid, std::shared_ptr<Part>& part) {
    if (part->identity <= grid.shared_up_to) {
        part = std::make_shared<Part>(*part);
        part->identity = new_identity();
    }
    return *part;
}

PixelRect all_cells(const GridData& grid) {
    const Size size = grid.options.endless ? Size{2 * grid.bias, 2 * grid.bias} : grid.options.size;
    return {-grid.bias, -grid.bias, size.width, size.height};
}

/// The user's cells, numbered as the grid keeps them.
PixelRect kept_cells(const GridData& grid, const PixelRect& cells) {
    const Size size = all_cells(grid).size();
    const auto kept = [&](int at) { return std::min(at, std::max(size.width, size.height)) + grid.bias; };
    const PixelRect result{kept(cells.x), kept(cells.y), cells.width, cells.height};
    if (!result.fits(size)) {
        throw Error(grid.options.endless ? fmt::format("the cells {} are past the limit of {} from (0, 0)",
                                                       describe(cells), TileGrid::reach)
                                         : fmt::format("the cells {} leave the grid of {} x {}",
                                                       describe(cells), size.width, size.height));
    }
    return result;
}

/// The block that holds a cell, ready to be edited.
CellBlock& own_block(GridData& grid, int x, int y) {
    const std::span<const GridData::Block> found = grid.blocks_in_row(y, x, x + 1);
    const auto at = grid.blocks.begin() + (found.data() - grid.blocks.data());
    if (!found.empty()) {
        return unshared(grid, at->cells);
    }
    if (grid.options.endless && std::ssize(grid.blocks) * side * side >= limits::tile_cells) {
        throw Error(fmt::format("the grid's chunks are past the limit of {} tile cells", limits::tile_cells));
    }
    return *grid.blocks.insert(at, {y / side, x / side, std::make_shared<CellBlock>()})->cells;
}

/// Makes a block hold `part`, of the `room` that the grid has there. It doubles, so filling it copies little.
void hold(CellBlock& block, const PixelRect& part, Size room) {
    if (intersection(block.held, part) == part) {
        return;
    }
    const auto stretch = [](int from, int to, int most) {
        const int length = 1 << std::bit_width(static_cast<unsigned>(from ^ (to - 1)));
        const int start = from & -length;
        return std::pair(start, std::min(length, most - start));
    };
    const PixelRect old = block.held.empty() ? part : block.held;
    const auto [x, width] = stretch(std::min(old.x, part.x), std::max(old.right(), part.right()), room.width);
    const auto [y, height] =
        stretch(std::min(old.y, part.y), std::max(old.bottom(), part.bottom()), room.height);
    block.cells = block.spread_over({x, y, width, height});
    block.held = {x, y, width, height};
}

/// Sets cells of one row that lie in one block.
void set_in_block(GridData& grid, int x, int y, std::span<const std::uint32_t> tiles) {
    CellBlock& block = own_block(grid, x, y);
    const Size size = all_cells(grid).size();
    hold(block, {x % side, y % side, static_cast<int>(tiles.size()), 1},
         {size.width - x / side * side, size.height - y / side * side});
    const std::span<std::uint32_t> cells =
        std::span(block.cells).subspan(block.index(x % side, y % side), tiles.size());
    const auto gained = std::ranges::count(cells, TileGrid::none) - std::ranges::count(tiles, TileGrid::none);
    std::ranges::copy(tiles, cells.begin());
    block.used += static_cast<int>(gained);
    grid.used += gained;
    const PixelRect old = grid.extent.empty() ? PixelRect{x, y, 1, 1} : grid.extent;
    const int left = std::min(old.x, x);
    const int top = std::min(old.y, y);
    grid.extent = {left, top, std::max(old.right(), x + static_cast<int>(tiles.size())) - left,
                   std::max(old.bottom(), y + 1) - top};
}

bool holds(const GridData& grid, int x, int y, std::span<const std::uint32_t> tiles) {
    const auto empty = [](std::span<const std::uint32_t> cells) {
        return std::ranges::count(cells, TileGrid::none) == std::ssize(cells);
    };
    const CellBlock* block = grid.block_at(x, y);
    const PixelRect row{x % side, y % side, static_cast<int>(tiles.size()), 1};
    const PixelRect part = block != nullptr ? intersection(block->held, row) : PixelRect();
    if (part.empty()) {
        return empty(tiles);
    }
    const std::span<const std::uint32_t> rest = tiles.subspan(part.x - row.x);
    return std::equal(rest.begin(), rest.begin() + part.width, &block->cells[block->index(part.x, part.y)]) &&
           empty(tiles.first(part.x - row.x)) && empty(rest.subspan(part.width));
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
    const TextureSlot& slot = grid.store->texture(sprite.texture);
    Vec2 size = sprite.size.value_or(add_looks(sprite, slot, look));
    if (look.empty()) {
        add_looks({.texture = sprite.texture}, slot, look);
        size = {};
    }
    const Affine box = Transform{sprite.position, sprite.rotation, sprite.scale * size};
    const Quad quad{.x = box.position.x,
                    .y = box.position.y,
                    .x_axis = {static_cast<float>(box.x_axis.x), static_cast<float>(box.x_axis.y)},
                    .y_axis = {static_cast<float>(box.y_axis.x), static_cast<float>(box.y_axis.y)},
                    .color = image::premultiply(sprite.color),
                    .look = static_cast<std::uint32_t>(index)};
    Bounds around = bounds(quad, look.front(), false);
    require_finite("the tile's size times its scale", Rect(around.min, around.max));

    TileKinds& kinds = unshared(grid, grid.kinds);
    const bool added = index == kinds.quads.size();
    if (index > 0 || !added) {
        around.add(Bounds::of(kinds.reach));
    }
    kinds.reach = around.rect();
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

/// A grid with the same cells, and its kinds made again from the textures of `store`.
std::shared_ptr<GridData> remade(const GridData& old, std::shared_ptr<const Store> store,
                                 std::span<const Sprite> sprites) {
    old.shared_up_to = new_identity();
    auto grid = std::make_shared<GridData>(old);
    grid->store = std::move(store);
    grid->kinds = std::make_shared<TileKinds>();
    for (const Sprite& sprite : sprites) {
        put_kind(*grid, grid->kinds->quads.size(), sprite);
    }
    return grid;
}

} // namespace

void GridMove::apply(TileGrid& grid, const Resources& resources, const TextureMoves& moved) {
    grid.sprites_ = std::make_shared<std::vector<Sprite>>(*grid.sprites_);
    for (Sprite& sprite : *grid.sprites_) {
        sprite.texture = moved(sprite.texture);
    }
    grid.data_ = remade(*grid.data_, Store::of(resources), *grid.sprites_);
    grid.followed_ = grid.data_->store->replacements();
}

std::uint32_t tile_at(std::span<const TileFrame> frames, double seconds) {
    double cycle = 0;
    bool loops = true;
    for (const TileFrame& frame : frames) {
        cycle += frame.duration;
        loops = loops && frame.duration > 0;
    }
    // A time that falls short of a boundary through rounding alone counts as on it.
    double time = seconds + 1e-9 + std::abs(seconds) * 1e-15;
    time = loops ? time - std::floor(time / cycle) * cycle : time;
    for (const TileFrame& frame : frames) {
        time -= frame.duration;
        if (time < 0 || frame.duration <= 0) {
            return frame.tile;
        }
    }
    return frames.front().tile;
}

TileGrid::TileGrid(const Resources& resources, const TileGridOptions& options)
    : sprites_(std::make_shared<std::vector<Sprite>>()), followed_(Store::of(resources)->replacements()) {
    const Size size = options.endless ? Size() : options.size;
    const auto [width, height] = size;
    require_not_negative("the grid's size", {static_cast<double>(width), static_cast<double>(height)});
    validate(CellLayout{options.cell_size, options.lattice});
    if (std::max({size.area(), std::int64_t{width}, std::int64_t{height}}) > limits::tile_cells) {
        throw Error(fmt::format("a grid of {} x {} is past the limit of {} tile cells", width, height,
                                limits::tile_cells));
    }
    data_ = std::make_shared<GridData>(GridData{.store = Store::of(resources),
                                                .options = options,
                                                .bias = options.endless ? reach : 0,
                                                .kinds = std::make_shared<TileKinds>()});
}

GridData& TileGrid::edit() {
    if (data_.use_count() > 1) {
        data_->shared_up_to = new_identity();
        data_ = std::make_shared<GridData>(*data_);
    }
    return *data_;
}

void TileGrid::put(std::size_t index, const Sprite& sprite) {
    put_kind(edit(), index, sprite);
    if (sprites_.use_count() > 1) {
        sprites_ = std::make_shared<std::vector<Sprite>>(*sprites_);
    }
    (index == sprites_->size() ? sprites_->emplace_back() : (*sprites_)[index]) = sprite;
}

void TileGrid::follow_textures() const {
    if (data_->store->replaced_since(data_->kinds->textures, followed_)) {
        data_ = remade(*data_, data_->store, *sprites_);
    }
    followed_ = data_->store->replacements();
}

std::uint32_t TileGrid::add_tile(const Sprite& sprite) {
    put(sprites_->size(), sprite);
    return static_cast<std::uint32_t>(data_->kinds->quads.size());
}

void TileGrid::replace_tile(std::uint32_t tile, const Sprite& sprite) {
    require_tile(*data_, tile);
    if (tile == none) {
        throw Error("tile 0 is the empty cell, and cannot be replaced");
    }
    put(tile - 1, sprite);
}

void TileGrid::animate(std::uint32_t tile, std::span<const TileFrame> frames) {
    const auto require_picture = [&](std::uint32_t number) {
        require_tile(*data_, number);
        if (number == none) {
            throw Error("tile 0 is the empty cell, and cannot be part of an animation");
        }
    };
    require_picture(tile);
    for (const TileFrame& frame : frames) {
        require_picture(frame.tile);
        require_not_negative("a frame's duration", {frame.duration});
    }
    std::vector<TileAnimation>& animations = edit().animations;
    const auto old = std::ranges::equal_range(animations, tile, {}, &TileAnimation::tile);
    const auto at = animations.erase(old.begin(), old.end());
    if (!frames.empty()) {
        animations.insert(at, {tile, {frames.begin(), frames.end()}});
    }
}

std::uint32_t TileGrid::get(Cell cell) const {
    const PixelRect kept = kept_cells(*data_, {cell.x, cell.y, 1, 1});
    return data_->cell(kept.x, kept.y);
}

void TileGrid::set(Cell cell, std::uint32_t tile) {
    set({cell.x, cell.y, 1, 1}, {&tile, 1});
}

void TileGrid::set(const PixelRect& cells, std::span<const std::uint32_t> tiles) {
    const PixelRect kept = kept_cells(*data_, cells);
    if (std::cmp_not_equal(tiles.size(), cells.size().area())) {
        throw Error(fmt::format("the cells {} take {} tiles, but {} were given", describe(cells),
                                cells.size().area(), tiles.size()));
    }
    require_tile(*data_, std::ranges::max(tiles));
    for (int y = kept.y; y < kept.bottom(); ++y) {
        for (int x = kept.x; x < kept.right();) {
            const int count = std::min(side - x % side, kept.right() - x);
            if (!holds(*data_, x, y, tiles.first(count))) {
                set_in_block(edit(), x, y, tiles.first(count));
            }
            tiles = tiles.subspan(count);
            x += count;
        }
    }
}

PixelRect TileGrid::cells() const {
    return all_cells(*data_);
}

std::vector<PixelRect> TileGrid::chunks() const {
    std::vector<PixelRect> ranges;
    for (const auto& [row, column, block] : data_->blocks) {
        if (block->used > 0) {
            const PixelRect kept = intersection({column * side, row * side, side, side}, data_->extent);
            ranges.push_back({kept.x - data_->bias, kept.y - data_->bias, kept.width, kept.height});
        }
    }
    return ranges;
}

const TileGridOptions& TileGrid::options() const {
    return data_->options;
}

} // namespace diorama
