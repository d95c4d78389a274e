#include "plan/tile_lister.hpp"

#include "plan/room.hpp"

#include <algorithm>
#include <numeric>

namespace diorama::internal::plan {
namespace {

CellLayout layout_of(const draw::GridData& grid) {
    return {grid.options.cell_size, grid.options.lattice};
}

/// The way to walk the cells that meets those of one line of the picture from left to right.
TileOrder walk_of(const TileGridOptions& options) {
    switch (options.lattice.orientation) {
    case Orientation::isometric:
        return TileOrder::right_up;
    case Orientation::staggered:
    case Orientation::hexagonal:
        return TileOrder::right_down;
    default:
        return options.order;
    }
}

} // namespace

SeenCells seen_cells(const draw::GridData& grid, const draw::Bounds& seen) {
    if (seen.empty()) {
        return {};
    }
    // An endless view is cut down to one that still has room for fractions beside the grid.
    const double most =
        (grid.options.cell_size.x + grid.options.cell_size.y + length(grid.options.lattice.skew)) * (1 << 30);
    const auto held = [most](Vec2 at) {
        return Vec2(std::clamp(at.x, -most, most), std::clamp(at.y, -most, most));
    };
    const Vec2 first = held(seen.min - grid.kinds->reach.max());
    const Rect corners(first, held(seen.max - grid.kinds->reach.min()) - first);
    PixelRect cells = layout_of(grid).cells_near(corners);
    cells.x += grid.bias;
    cells.y += grid.bias;
    cells = intersection(cells, grid.extent);
    return {corners, cells, grid.count_tiles(cells)};
}

bool is_plain(const draw::GridData& grid, const SeenCells& seen) {
    const bool mostly_gaps = static_cast<std::size_t>(seen.cells.size().area()) / 64 > seen.tiles + 4096;
    return grid.options.lattice.orientation == Orientation::orthogonal && grid.animations.empty() &&
           !mostly_gaps;
}

/// Fills `found_`, and gives places in it in drawing order, in the low half of each word.
std::span<std::uint64_t> TileLister::find(const draw::GridData& grid, const SeenCells& seen) {
    const CellLayout layout = layout_of(grid);
    const PixelRect& cells = seen.cells;
    const bool orthogonal = layout.lattice.orientation == Orientation::orthogonal;
    const bool isometric = layout.lattice.orientation == Orientation::isometric;
    const bool columns = layout.lattice.staggers_columns();
    const int lower_columns = layout.lattice.stagger == Stagger::odd_columns ? 1 : 0;
    const draw::Bounds corners = draw::Bounds::of(seen.corners);
    const std::span<Found> found = room(found_, seen.tiles);
    const std::span<std::uint64_t> words = room(words_, seen.tiles);
    std::uint32_t count = 0;
    grid.for_each_cell(cells, walk_of(grid.options), [&](std::uint32_t tile, int x, int y) {
        const Cell cell{x - grid.bias, y - grid.bias};
        const Vec2 corner = orthogonal  ? Vec2(cell.x, cell.y) * layout.cell_size
                            : isometric ? Vec2(cell.x - cell.y, cell.x + cell.y) * layout.cell_size / 2
                                        : layout.corner(cell);
        if (orthogonal || corners.touches({corner, corner})) {
            const int row = y - cells.y;
            const int line = isometric ? row + x - cells.x : 2 * row + (x % 2 == lower_columns ? 1 : 0);
            words[count] = static_cast<std::uint64_t>(line) << 32 | count;
            found[count++] = {tile, corner};
        }
    });
    if (count > 1 && (isometric || columns)) {
        const auto lines = static_cast<unsigned>(2 * cells.height + cells.width);
        sorter_.sort_by_high_half(words.first(count), static_cast<int>(std::bit_width(lines)));
    }
    return words.first(count);
}

TileLister::Tiles TileLister::list(const draw::GridData& grid, const SeenCells& seen, double time) {
    const std::vector<draw::Quad>& kinds = grid.kinds->quads;
    const std::span<std::uint32_t> shown = room(shown_, kinds.size() + 1);
    std::iota(shown.begin(), shown.end(), 0);
    for (const auto& [tile, frames] : grid.animations) {
        shown[tile] = tile_at(frames, time);
    }
    const std::span<const std::uint64_t> order = find(grid, seen);
    Pool& pool = room(pools_, ++pools_used_).back();
    const Tiles tiles{room(pool.quads, order.size()), room(pool.feet, order.size())};
    const Vec2 foot = grid.options.cell_size * Vec2(0.5, 1);
    for (std::size_t i = 0; i < order.size(); ++i) {
        const auto& [tile, corner] = found_[static_cast<std::uint32_t>(order[i])];
        draw::Quad& quad = tiles.quads[i] = kinds[shown[tile] - 1];
        quad.x += corner.x;
        quad.y += corner.y;
        tiles.feet[i] = corner + foot;
    }
    return tiles;
}

} // namespace diorama::internal::plan
