#include <diorama/content/tile_layer.hpp>

#include <map>

// The part of TileLayer that traces its filled cells.
namespace diorama {
namespace {

/// Follows the sides that have a filled cell on their right and none on their left.
class Tracer {
public:
    Tracer(const TileLayer& layer, const PixelRect& range)
        : layer_(layer), layout_(layer.layout()), range_(range), sides_(layout_.sides()) {}

    void add_loops(Cell cell, std::vector<std::vector<Vec2>>& loops) {
        if (!filled(cell)) {
            return;
        }
        for (int side = 0; side < sides_; ++side) {
            if (!filled(layout_.neighbor(cell, side)) && take(cell, side)) {
                loops.push_back(loop_from(cell, side));
            }
        }
    }

private:
    [[nodiscard]] bool filled(Cell cell) const {
        return Rect(range_).contains({cell.x, cell.y}) && layer_.filled(cell);
    }

    /// False for a side that is already in a loop.
    bool take(Cell cell, int side) {
        unsigned& taken = taken_[{cell.y, cell.x}];
        return (std::exchange(taken, taken | 1U << side) >> side & 1U) == 0;
    }

    std::vector<Vec2> loop_from(Cell cell, int side) {
        std::vector<Vec2> points;
        do {
            // Turn about the side's end, through filled cells, to the next side that is open.
            const int before = side;
            side = (side + 1) % sides_;
            for (int turn = 0; turn < 3 && filled(layout_.neighbor(cell, side)); ++turn) {
                cell = layout_.neighbor(cell, side);
                side = (side + sides_ / 2 + 1) % sides_;
            }
            if (side != before) {
                points.push_back(layout_.vertex(cell, side));
            }
        } while (take(cell, side));
        return points;
    }

    const TileLayer& layer_;
    const CellLayout& layout_;
    PixelRect range_;
    int sides_;
    std::map<std::pair<int, int>, unsigned> taken_; ///< A bit for each side.
};

} // namespace

std::vector<std::vector<Vec2>> TileLayer::outline(const PixelRect& range) const {
    std::vector<std::vector<Vec2>> loops;
    Tracer tracer(*this, range);
    const auto trace = [&](const PixelRect& chunk) {
        const PixelRect part = intersection(chunk, range);
        for (int y = part.y; y < part.bottom(); ++y) {
            for (int x = part.x; x < part.right(); ++x) {
                tracer.add_loops({x, y}, loops);
            }
        }
    };
    // Listing the chunks costs more than it saves when there are few cells to look at.
    constexpr std::int64_t few = 1 << 14;
    for (const PixelRect& chunk : range.size().area() <= few ? std::vector{range} : chunks()) {
        trace(chunk);
    }
    return loops;
}

} // namespace diorama
