#pragma once

#include "draw/bounds.hpp"
#include "draw/retained.hpp"
#include "plan/sorter.hpp"

#include <span>
#include <vector>

namespace diorama::internal::plan {

/// The part of a grid that may be in view.
struct SeenCells {
    Rect corners;          ///< Where a cell's corner must be for its tile to reach the view.
    PixelRect cells;       ///< Around those cells, numbered as the grid keeps them.
    std::size_t tiles = 0; ///< How many of `cells` are not empty.
};

/// `seen` is in the grid's own units.
SeenCells seen_cells(const draw::GridData& grid, const draw::Bounds& seen);

/// Whether a backend can walk those cells itself, which it does as rows of rectangles that never change.
bool is_plain(const draw::GridData& grid, const SeenCells& seen);

/// Turns the tiles in view into quads, for grids that are not plain and for tiles that sort one by one.
class TileLister {
public:
    /// In drawing order and in the grid's units.
    struct Tiles {
        std::span<draw::Quad> quads;
        std::span<Vec2> feet; ///< The middle of the bottom of each one's cell.
    };

    /// Starts a frame. What was listed before is reused.
    void reset() { pools_used_ = 0; }

    Tiles list(const draw::GridData& grid, const SeenCells& seen, double time);

private:
    struct Found {
        std::uint32_t tile;
        Vec2 corner;
    };

    struct Pool {
        std::vector<draw::Quad> quads;
        std::vector<Vec2> feet;
    };

    std::span<std::uint64_t> find(const draw::GridData& grid, const SeenCells& seen);

    Sorter sorter_;
    std::vector<Found> found_;
    std::vector<std::uint64_t> words_;
    std::vector<std::uint32_t> shown_; ///< What each tile number shows now.
    std::vector<Pool> pools_;
    std::size_t pools_used_ = 0;
};

} // namespace diorama::internal::plan
