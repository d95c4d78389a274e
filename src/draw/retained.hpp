#pragma once

#include "draw/picture.hpp"
#include "draw/records.hpp"

#include <diorama/draw/tile_grid.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

/// What Mesh, SpriteChunk and TileGrid hold. None changes while a frame shares it. A backend may keep a copy
/// under the identity, and drop it when weak_from_this() expires.
namespace diorama::internal::draw {

class Store;

struct MeshData : std::enable_shared_from_this<MeshData> {
    std::uint64_t identity = new_identity();
    std::vector<MeshVertex> vertices;
    std::vector<std::uint32_t> indices;
    Rect bounds;
};

/// A node of a tree over neighbouring quads of a chunk.
struct ChunkNode {
    Rect bounds;         ///< Around its quads, whichever way +y points.
    std::uint32_t first; ///< Its quads.
    std::uint32_t count;
    std::uint32_t next; ///< The node after its subtree; the one after itself when it is a leaf.
};

struct ChunkData : std::enable_shared_from_this<ChunkData> {
    std::uint64_t identity = new_identity();
    std::uint64_t store = 0;             ///< The identity of the Resources that its handles belong to.
    std::vector<Quad> quads;             ///< Neighbours in the plane lie together.
    std::vector<std::uint32_t> sequence; ///< Each quad's place in the order given.
    std::vector<ChunkNode> nodes;        ///< Depth first.
    std::vector<Look> looks;
    std::vector<StyleRecord> styles;
    std::vector<TextureId> textures;
    /// By sequence, what pick() reports each quad as. With none, all have the tag that the chunk is drawn
    /// under.
    std::vector<std::uint64_t> tags;
    std::optional<double> plane; ///< The z that all its quads lie flat at, if there is one.
};

/// A square of a grid's cells, row by row. Once shared, an edit makes a new one.
struct CellBlock : std::enable_shared_from_this<CellBlock> {
    static constexpr int side = 64;

    std::uint64_t identity = new_identity();
    PixelRect held;                   ///< The part of the square that takes memory; the rest is empty.
    std::vector<std::uint32_t> cells; ///< Those of `held`.
    int used = 0;                     ///< Cells that are not empty.

    /// Where in `cells` one of the square's is, if it is held.
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y - held.y) * held.width + (x - held.x);
    }

    /// The cells of a part of the square that takes in `held`.
    [[nodiscard]] std::vector<std::uint32_t> spread_over(const PixelRect& part) const;
};

/// The kinds of tile in a grid. Once shared, an edit makes a new one.
struct TileKinds : std::enable_shared_from_this<TileKinds> {
    std::uint64_t identity = new_identity();
    std::vector<Quad> quads; ///< A cell holding n shows quads[n - 1], moved to the cell's top-left corner.
    std::vector<Look> looks; ///< One for each quad.
    std::vector<TextureId> textures;
    Rect reach; ///< Around all the quads, from a cell's top-left corner.
};

struct TileAnimation {
    std::uint32_t tile = 0;
    std::vector<TileFrame> frames;
};

/// Cells are numbered here from the first that there is, which is `-bias` on each axis to the grid's user.
struct GridData {
    struct Block {
        int row = 0; ///< In blocks.
        int column = 0;
        std::shared_ptr<CellBlock> cells;
    };

    std::shared_ptr<const Store> store;
    TileGridOptions options;
    int bias = 0;
    std::shared_ptr<TileKinds> kinds;
    std::vector<TileAnimation> animations; ///< In the order of their tiles.
    std::vector<Block> blocks;             ///< Row by row; only those where a cell was ever set.
    PixelRect extent;                      ///< Around every cell that was ever set.
    std::size_t used = 0;                  ///< Cells that are not empty.
    /// Blocks and kinds with a later identity than this have never been shared, and are edited in place.
    mutable std::uint64_t shared_up_to = 0;

    /// The blocks that hold row `y` of the cells from `left` up to `right`.
    [[nodiscard]] std::span<const Block> blocks_in_row(int y, int left, int right) const;

    /// The block that holds a cell, or null.
    [[nodiscard]] const CellBlock* block_at(int x, int y) const;

    [[nodiscard]] std::uint32_t cell(int x, int y) const;

    /// How many of `cells` are not empty.
    [[nodiscard]] std::size_t count_tiles(const PixelRect& cells) const;

    /// Calls visit(tile, x, y) for each of `cells` that is not empty. Missing blocks cost nothing.
    template <class Visit>
    void for_each_cell(const PixelRect& cells, TileOrder order, Visit&& visit) const {
        constexpr int side = CellBlock::side;
        const bool leftward = order == TileOrder::left_down || order == TileOrder::left_up;
        const bool upward = order == TileOrder::right_up || order == TileOrder::left_up;
        const auto count = [](int from, int to, bool backward, auto&& step) {
            for (int i = from; i < to; ++i) {
                step(backward ? to - 1 - (i - from) : i);
            }
        };
        const auto visit_row = [&](const Block& block, int y) {
            const PixelRect& held = block.cells->held;
            if (y % side < held.y || y % side >= held.bottom()) {
                return;
            }
            const int left = block.column * side + held.x;
            const std::uint32_t* row = &block.cells->cells[block.cells->index(held.x, y % side)];
            count(std::max(left, cells.x), std::min(left + held.width, cells.right()), leftward, [&](int x) {
                if (row[x - left] != TileGrid::none) {
                    visit(row[x - left], x, y);
                }
            });
        };
        count(cells.y / side, (cells.bottom() + side - 1) / side, upward, [&](int row) {
            const std::span<const Block> line = blocks_in_row(row * side, cells.x, cells.right());
            const int bottom = line.empty() ? 0 : std::min((row + 1) * side, cells.bottom());
            count(std::max(row * side, cells.y), bottom, upward, [&](int y) {
                count(0, static_cast<int>(line.size()), leftward, [&](int i) { visit_row(line[i], y); });
            });
        });
    }

    /// Calls visit(quad, x, y) for each tile in `cells` of an orthogonal grid, in drawing order and with the
    /// quad in grid units.
    template <class Visit>
    void for_each_tile(const PixelRect& cells, Visit&& visit) const {
        for_each_cell(cells, options.order, [&](std::uint32_t tile, int x, int y) {
            Quad quad = kinds->quads[tile - 1];
            quad.x += x * options.cell_size.x;
            quad.y += y * options.cell_size.y;
            visit(quad, x, y);
        });
    }
};

} // namespace diorama::internal::draw
