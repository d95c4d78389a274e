#pragma once

#include "draw/picture.hpp"
#include "draw/records.hpp"

#include <diorama/draw/tile_grid.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

/// What Mesh, SpriteChunk and TileGrid hold. None changes while a frame shares it. A backend may keep a copy
/// under the identity, and drop it when weak_from_this() expires.
namespace diorama::draw {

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
    std::optional<double> plane; ///< The z that all its quads lie flat at, if there is one.
};

/// A square of a grid's cells, row by row. Once shared, an edit makes a new one.
struct CellBlock : std::enable_shared_from_this<CellBlock> {
    static constexpr int side = 64;

    std::uint64_t identity = new_identity();
    std::array<std::uint32_t, std::size_t{side} * side> cells{};
    int used = 0; ///< Cells that are not empty.
};

/// The kinds of tile in a grid. Once shared, an edit makes a new one.
struct TileKinds : std::enable_shared_from_this<TileKinds> {
    std::uint64_t identity = new_identity();
    std::vector<Quad> quads; ///< A cell holding n shows quads[n - 1], moved to the cell's top-left corner.
    std::vector<Look> looks; ///< One for each quad.
    std::vector<TextureId> textures;
    Rect reach; ///< Around all the quads, from a cell's top-left corner.
};

struct GridData {
    std::shared_ptr<const Store> store;
    TileGridOptions options;
    std::shared_ptr<TileKinds> kinds;
    int blocks_across = 0;
    std::vector<std::shared_ptr<CellBlock>> blocks; ///< Row by row; null where no cell was ever set.
    std::size_t used = 0;                           ///< Cells that are not empty.
    /// Blocks and kinds with a later identity than this have never been shared, and are edited in place.
    mutable std::uint64_t shared_up_to = 0;

    /// The block that holds a cell.
    [[nodiscard]] const CellBlock* block_at(int x, int y) const {
        return blocks[static_cast<std::size_t>(y / CellBlock::side) * blocks_across + x / CellBlock::side]
            .get();
    }

    [[nodiscard]] std::uint32_t cell(int x, int y) const {
        const CellBlock* block = block_at(x, y);
        return block != nullptr ? block->cells[y % CellBlock::side * CellBlock::side + x % CellBlock::side]
                                : TileGrid::none;
    }

    /// Calls visit(quad, x, y) for each tile in `cells`, in drawing order, with the quad in grid units.
    template <class Visit>
    void for_each_tile(const PixelRect& cells, Visit&& visit) const {
        const bool leftward = options.order == TileOrder::left_down || options.order == TileOrder::left_up;
        const bool upward = options.order == TileOrder::right_up || options.order == TileOrder::left_up;
        for (int row = 0; row < cells.height; ++row) {
            const int y = upward ? cells.bottom() - 1 - row : cells.y + row;
            for (int column = 0; column < cells.width; ++column) {
                const int x = leftward ? cells.right() - 1 - column : cells.x + column;
                if (const std::uint32_t tile = cell(x, y); tile != TileGrid::none) {
                    Quad quad = kinds->quads[tile - 1];
                    quad.x += x * options.cell_size.x;
                    quad.y += y * options.cell_size.y;
                    visit(quad, x, y);
                }
            }
        }
    }
};

} // namespace diorama::draw
