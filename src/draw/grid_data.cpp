#include "draw/retained.hpp"

#include <utility>

namespace diorama::internal::draw {
namespace {

constexpr int side = CellBlock::side;

} // namespace

std::vector<std::uint32_t> CellBlock::spread_over(const PixelRect& part) const {
    std::vector<std::uint32_t> spread(static_cast<std::size_t>(part.size().area()));
    for (int y = held.y; y < held.bottom(); ++y) {
        std::copy_n(&cells[index(held.x, y)], held.width,
                    &spread[static_cast<std::size_t>(y - part.y) * part.width + (held.x - part.x)]);
    }
    return spread;
}

std::span<const GridData::Block> GridData::blocks_in_row(int y, int left, int right) const {
    const auto place = [](const Block& block) { return std::pair(block.row, block.column); };
    const auto first = std::ranges::lower_bound(blocks, std::pair(y / side, left / side), {}, place);
    return {first, std::find_if(first, blocks.end(), [&](const Block& block) {
                return block.row != y / side || block.column * side >= right;
            })};
}

const CellBlock* GridData::block_at(int x, int y) const {
    const std::span<const Block> found = blocks_in_row(y, x, x + 1);
    return found.empty() ? nullptr : found.front().cells.get();
}

std::uint32_t GridData::cell(int x, int y) const {
    const CellBlock* block = block_at(x, y);
    const bool held = block != nullptr && !intersection(block->held, {x % side, y % side, 1, 1}).empty();
    return held ? block->cells[block->index(x % side, y % side)] : TileGrid::none;
}

std::size_t GridData::count_tiles(const PixelRect& cells) const {
    std::size_t count = 0;
    for (int top = cells.y / side * side; top < cells.bottom(); top += side) {
        for (const Block& block : blocks_in_row(top, cells.x, cells.right())) {
            const PixelRect& held = block.cells->held;
            const PixelRect part =
                intersection({cells.x - block.column * side, cells.y - top, cells.width, cells.height}, held);
            if (part == held) {
                count += block.cells->used;
                continue;
            }
            for (int y = part.y; y < part.bottom(); ++y) {
                const auto* row = &block.cells->cells[block.cells->index(part.x, y)];
                count += part.width - std::count(row, row + part.width, TileGrid::none);
            }
        }
    }
    return count;
}

} // namespace diorama::internal::draw
