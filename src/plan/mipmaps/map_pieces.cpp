#include "plan/mipmaps/map_pieces.hpp"

#include "image/premultiply.hpp"
#include "plan/mipmaps/footprint.hpp"
#include "plan/room.hpp"

#include <algorithm>
#include <bit>
#include <climits>

namespace diorama::internal::plan {
namespace {

/// In pixels. Larger tiles are as quick to draw one by one.
constexpr int largest_cell = 8;

/// A sum of the square of this many bytes fits in an int.
constexpr int most_cells_to_a_texel = 2048;

/// In texels; both hold whole cells.
constexpr int piece_side = 240;
constexpr int piece_margin = largest_cell;

/// The corners of a tile's picture, with its cell from (0, 0) to (1, 1).
std::array<Vec2, 4> corners_in_cell(const draw::GridData& grid, const draw::Quad& kind) {
    std::array<Vec2, 4> result;
    std::ranges::transform(corners(kind, grid.kinds->looks[kind.look], {}), result.begin(),
                           [&](Corner at) { return Vec2(at.x, at.y) / grid.options.cell_size; });
    return result;
}

bool fills_its_cell(const draw::GridData& grid, const draw::Quad& kind) {
    const auto once = [](const draw::FrameAxis& axis, double from, double to) {
        return axis.period == 0 && std::min(from, to) == 0 && std::max(from, to) == axis.size;
    };
    unsigned met = 0;
    for (const Vec2 at : corners_in_cell(grid, kind)) {
        const Vec2 nearest(at.x > 0.5 ? 1 : 0, at.y > 0.5 ? 1 : 0);
        met |= dot(at - nearest, at - nearest) < 1e-8 ? 1U << static_cast<int>(nearest.x + 2 * nearest.y) : 0;
    }
    const draw::Look& look = grid.kinds->looks[kind.look];
    return met == 15 && once(look.x, look.u_left, look.u_right) && once(look.y, look.v_top, look.v_bottom);
}

} // namespace

MapPieces::Ruler MapPieces::ruler_for(double cell_pixels) {
    const double pixels = cell_pixels * most_cells_to_a_texel;
    const auto [texels, blur] =
        level_at(level_size(largest_cell * most_cells_to_a_texel, pixels), pixels, blur_steps);
    return {std::max(texels / most_cells_to_a_texel, 1), std::max(most_cells_to_a_texel / texels, 1), blur};
}

/// Nothing is read beyond the grid's own cells, so its outer edge is as solid as its tiles are.
MapPieces::Stretch MapPieces::stretch_of(int piece, const Ruler& ruler, int first_cell, int end_cell) {
    const int cells = piece_side * ruler.texel_cells / ruler.cell_texels;
    const int margin = piece_margin * ruler.texel_cells / ruler.cell_texels;
    Stretch stretch{std::max(piece * cells, first_cell), std::min((piece + 1) * cells, end_cell),
                    std::max(piece * cells - margin, first_cell),
                    std::min((piece + 1) * cells + margin, end_cell)};
    // It starts and ends on a texel of the next level, so that neighbours are softened alike.
    const double first = std::floor(ruler.texel_at(stretch.first_read));
    stretch.first_texel = 2 * std::floor(first / 2);
    const auto before = static_cast<int>(first - stretch.first_texel);
    const auto end = static_cast<int>(std::ceil(ruler.texel_at(stretch.end_read)) - stretch.first_texel);
    stretch.frame = {.offset = -before, .size = 2 * halved(end), .first = before, .last = end - 1};
    return stretch;
}

PixelRect MapPieces::read_by(const Stretch& x, const Stretch& y) {
    return {x.first_read, y.first_read, x.end_read - x.first_read, y.end_read - y.first_read};
}

bool MapPieces::examine(const draw::Bindings& bindings) {
    const draw::GridData& grid = *examined_;
    identity_ = Digest().add(grid.kinds->identity, std::bit_cast<std::uint64_t>(grid.options.cell_size.x));
    version_ = {};
    for (const TextureId id : grid.kinds->textures) {
        const Texture& texture = plan_->textures[id.index];
        if (texture.picture == nullptr || bindings[id.index].sampler.min_filter != Filter::mipmap ||
            texture.normal != none || texture.emission != none) {
            return false;
        }
        identity_.add(texture.picture->identity());
        version_.add(texture.picture->version());
    }
    for (const draw::TileAnimation& animation : grid.animations) {
        identity_.add(animation.tile);
    }
    smallest_frame_ = INT_MAX;
    for (const draw::Look& look : grid.kinds->looks) {
        smallest_frame_ = std::min({smallest_frame_, look.x.size, look.y.size});
    }
    return std::ranges::all_of(grid.kinds->quads,
                               [&](const draw::Quad& kind) { return fills_its_cell(grid, kind); });
}

bool MapPieces::suits(const draw::GridData& grid, const draw::Bindings& bindings, const Placement& place) {
    const Vec2 pixels = pixels_across({grid.options.cell_size.x, 0}, {0, grid.options.cell_size.y}, place);
    // A cell of exactly the largest size must not come and go with rounding as the camera turns.
    constexpr double largest = largest_cell + 1e-6;
    if (place.perspective || grid.options.lattice.orientation != Orientation::orthogonal ||
        !(pixels.x <= largest && pixels.y <= largest)) {
        return false;
    }
    if (std::exchange(examined_, &grid) != &grid) {
        snug_ = examine(bindings);
    }
    x_ = ruler_for(pixels.x);
    y_ = ruler_for(pixels.y);
    return snug_ && std::max(pixels.x, pixels.y) < smallest_frame_ - 1e-6;
}

void MapPieces::show_at(double time) {
    const std::span<Tile> tiles = room(tiles_, examined_->kinds->quads.size() + 1);
    for (std::uint32_t number = 0; number < tiles.size(); ++number) {
        tiles[number] = {number};
    }
    clock_ = version_;
    for (const auto& [tile, frames] : examined_->animations) {
        tiles[tile] = {tile_at(frames, time), true};
        clock_.add(tiles[tile].shows);
    }
    room(stamps_, tiles.size() * x_.cell_texels * y_.cell_texels);
}

void MapPieces::add(const PixelRect& cells, Vec2 corner, double time, std::vector<draw::Quad>& quads,
                    std::vector<draw::Look>& looks) {
    show_at(time);
    const PixelRect& extent = examined_->extent;
    const Vec2 cell = examined_->options.cell_size;
    const auto piece_at = [](const Ruler& ruler, int at) {
        return static_cast<int>(ruler.texel_at(at) / piece_side);
    };
    for (int row = piece_at(y_, cells.y); row <= piece_at(y_, cells.bottom() - 1); ++row) {
        const Stretch y = stretch_of(row, y_, extent.y, extent.bottom());
        for (int column = piece_at(x_, cells.x); column <= piece_at(x_, cells.right() - 1); ++column) {
            const Stretch x = stretch_of(column, x_, extent.x, extent.right());
            const std::optional<std::uint32_t> texture = texture_for(x, y);
            if (!texture) {
                continue;
            }
            // The size is in the look, whose doubles let neighbours meet exactly.
            quads.push_back({.x = corner.x + x.first_shown * cell.x,
                             .y = corner.y + y.first_shown * cell.y,
                             .x_axis = {1, 0},
                             .y_axis = {0, 1},
                             .color = image::white,
                             .look = count(looks)});
            looks.push_back({.right = (x.end_shown - x.first_shown) * cell.x,
                             .bottom = (y.end_shown - y.first_shown) * cell.y,
                             .u_left = x_.texel_at(x.first_shown) - x.first_texel,
                             .v_top = y_.texel_at(y.first_shown) - y.first_texel,
                             .u_right = x_.texel_at(x.end_shown) - x.first_texel,
                             .v_bottom = y_.texel_at(y.end_shown) - y.first_texel,
                             .x = {.size = x.frame.size, .last = x.frame.size - 1},
                             .y = {.size = y.frame.size, .last = y.frame.size - 1},
                             .texture = *texture});
        }
    }
}

/// None for a piece with no tiles. An edited block has a new identity, and so its pieces have new keys.
std::optional<std::uint32_t> MapPieces::texture_for(const Stretch& x, const Stretch& y) {
    constexpr int side = draw::CellBlock::side;
    const PixelRect cells = read_by(x, y);
    Digest key = identity_;
    key.add(cells.x, cells.y, cells.width, cells.height, x_.cell_texels, x_.texel_cells, x_.blur,
            y_.cell_texels, y_.texel_cells, y_.blur);
    bool empty = true;
    for (int top = cells.y / side * side; top < cells.bottom(); top += side) {
        for (const draw::GridData::Block& block : examined_->blocks_in_row(top, cells.x, cells.right())) {
            key.add(block.cells->identity);
            empty = empty && block.cells->used == 0;
        }
    }
    Reductions::Entry* entry = empty ? nullptr : reductions_->use(key.value(), {x.frame.size, y.frame.size});
    if (entry == nullptr) {
        return std::nullopt;
    }
    if (entry->version != (entry->animated ? clock_ : version_).value()) {
        paint(x, y, *entry);
    }
    return reductions_->texture_of(*entry);
}

void MapPieces::paint(const Stretch& x, const Stretch& y, Reductions::Entry& entry) {
    const PixelRect cells = read_by(x, y);
    const Size size{x.frame.last - x.frame.first + 1, y.frame.last - y.frame.first + 1};
    const std::span<std::uint32_t> texels = room(texels_, static_cast<std::size_t>(size.area()));
    met_animation_ = false;
    if (x_.texel_cells > 1 || y_.texel_cells > 1) {
        sum_cells(cells, size);
    } else {
        std::ranges::fill(texels, 0);
        const Size each{x_.cell_texels, y_.cell_texels};
        examined_->for_each_cell(cells, TileOrder::right_down, [&](std::uint32_t tile, int column, int row) {
            const std::uint32_t* from = stamp(tile);
            std::uint32_t* to =
                &texels[(row - cells.y) * each.height * size.width + (column - cells.x) * each.width];
            for (int line = 0; line < each.height; ++line) {
                std::copy_n(from + line * each.width, each.width, to + line * size.width);
            }
        });
    }
    reductions_->resampler().soften({texels.data(), size.width, x.frame, y.frame}, {x_.blur}, {y_.blur},
                                    *entry.picture);
    entry.animated = met_animation_;
    entry.version = (entry.animated ? clock_ : version_).value();
    entry.source = examined_->kinds;
}

/// Fills `texels_` where a texel is the mean of several cells.
void MapPieces::sum_cells(const PixelRect& cells, Size size) {
    const auto sums = room(sums_, static_cast<std::size_t>(size.area()));
    std::ranges::fill(sums, Channels{});
    const Size each{x_.cell_texels, y_.cell_texels};
    const int x_shift = std::countr_zero(static_cast<unsigned>(x_.texel_cells));
    const int y_shift = std::countr_zero(static_cast<unsigned>(y_.texel_cells));
    examined_->for_each_cell(cells, TileOrder::right_down, [&](std::uint32_t tile, int column, int row) {
        const std::uint32_t* from = stamp(tile);
        const int left = ((column >> x_shift) - (cells.x >> x_shift)) * each.width;
        const int top = ((row >> y_shift) - (cells.y >> y_shift)) * each.height;
        for (int y = top; y < top + each.height; ++y) {
            for (int x = left; x < left + each.width; ++x, ++from) {
                sums[y * size.width + x] += channels_of(*from);
            }
        }
    });
    const auto cells_in = [](int texel, int shift, int first, int end) {
        const int start = ((first >> shift) + texel) << shift;
        return std::min(start + (1 << shift), end) - std::max(start, first);
    };
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const int total = cells_in(x / each.width, x_shift, cells.x, cells.right()) *
                              cells_in(y / each.height, y_shift, cells.y, cells.bottom());
            texels_[y * size.width + x] = image::from_channels(
                [&](int i) { return (sums[y * size.width + x][i] + total / 2) / total; });
        }
    }
}

inline const std::uint32_t* MapPieces::stamp(std::uint32_t tile) {
    std::uint32_t* texels = &stamps_[std::size_t{tile} * x_.cell_texels * y_.cell_texels];
    Tile& known = tiles_[tile];
    met_animation_ = met_animation_ || known.animated;
    if (!std::exchange(known.stamped, true)) {
        make_stamp(known.shows - 1, texels);
    }
    return texels;
}

/// A kind of tile at the size of a cell: turned, flipped and tinted.
void MapPieces::make_stamp(std::uint32_t kind, std::uint32_t* out) {
    const draw::Quad& quad = examined_->kinds->quads[kind];
    const draw::Look& look = examined_->kinds->looks[quad.look];
    const std::array<Vec2, 4> at = corners_in_cell(*examined_, quad);
    const Size cell{x_.cell_texels, y_.cell_texels};
    const Size size = std::abs(at[1].x - at[0].x) > 0.5 ? cell : Size{cell.height, cell.width};
    const Reductions::Entry* entry =
        reductions_->find(*plan_->textures[look.texture].picture, look, {{size.width}, {size.height}});
    for (int i = 0; i < cell.area(); ++i) {
        const int line = i / cell.width;
        const Vec2 from_corner = Vec2(i % cell.width + 0.5, line + 0.5) / cell.vec() - at[0];
        const auto texel = [&](Vec2 side, bool flipped, int texels) {
            const double along = dot(from_corner, side);
            return static_cast<int>((flipped ? 1 - along : along) * texels);
        };
        const int x = texel(at[1] - at[0], look.u_left > look.u_right, size.width);
        const int y = texel(at[3] - at[0], look.v_top > look.v_bottom, size.height);
        out[i] = entry != nullptr ? image::multiply(entry->picture->row(y)[x], quad.color) : 0;
    }
}

} // namespace diorama::internal::plan
