#include <diorama/draw/cell_layout.hpp>

#include "draw/bounds.hpp"
#include "draw/checks.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace diorama {

using namespace internal;

namespace {

/// Cell numbers are held to this, so that the difference of two is an int.
constexpr double farthest_cell = (1 << 30) - 2;

int whole(double value) {
    return static_cast<int>(value > -farthest_cell ? std::min(std::floor(value), farthest_cell)
                                                   : -farthest_cell);
}

bool is_staggered(const Lattice& lattice) {
    return lattice.orientation == Orientation::staggered || lattice.orientation == Orientation::hexagonal;
}

/// A staggered or hexagonal layout, transposed where that makes its shifted lines rows.
class Rows {
public:
    explicit Rows(const CellLayout& layout)
        : transposed_(layout.lattice.staggers_columns()), size_(turned(layout.cell_size)),
          side_(layout.lattice.orientation == Orientation::hexagonal ? layout.lattice.side_length : 0),
          even_(layout.lattice.stagger == Stagger::even_rows ||
                layout.lattice.stagger == Stagger::even_columns) {}

    [[nodiscard]] Vec2 corner(Cell cell) const {
        const auto [column, row] = turned(cell);
        return turned(Vec2(column * size_.x + shift(row), row * step()));
    }

    [[nodiscard]] Cell cell_at(Vec2 point) const {
        const auto [x, y] = turned(point);
        const auto in_row = [&, along = x](int row) {
            return Cell{whole((along - shift(row)) / size_.x), row};
        };
        const Cell cell = in_row(whole(y / step()));
        const double from_tip = std::abs(x - shift(cell.y) - (cell.x + 0.5) * size_.x);
        const bool above_slope = (y - cell.y * step()) * size_.x < from_tip * (size_.y - side_);
        return turned(above_slope ? in_row(cell.y - 1) : cell);
    }

    /// The cell, in fractions, whose corner is at a point, if rows were not shifted.
    [[nodiscard]] Vec2 unshifted(Vec2 point) const { return point / turned(Vec2(size_.x, step())); }

    [[nodiscard]] Vec2 vertex(int side) const {
        const double slope = (size_.y - side_) / 2;
        const auto [width, height] = size_;
        const std::array<Vec2, 6> points{
            {{width / 2, 0}, {width, slope}, {width, step()}, {width / 2, height}, {0, step()}, {0, slope}}};
        // Transposing mirrors, so the same points are met in the other order.
        return turned(points[transposed_ ? (6 - side) % 6 : side]);
    }

private:
    template <class Pair>
    [[nodiscard]] Pair turned(Pair pair) const {
        return transposed_ ? Pair{pair.y, pair.x} : pair;
    }
    [[nodiscard]] double step() const { return (size_.y + side_) / 2; }
    [[nodiscard]] double shift(int row) const { return (row % 2 == 0) == even_ ? size_.x / 2 : 0; }

    bool transposed_;
    Vec2 size_;
    double side_;
    bool even_;
};

/// A layout in which each step along x, and each along y, is the same.
struct Steps {
    Vec2 across;
    Vec2 down;
    Vec2 start; ///< From the corner of a cell's box to the vertex that both steps lead away from.

    explicit Steps(const CellLayout& layout) {
        const auto [width, height] = layout.cell_size;
        if (layout.lattice.orientation == Orientation::isometric) {
            across = {width / 2, height / 2};
            down = {-width / 2, height / 2};
            start = {width / 2, 0};
        } else {
            // The box stands on the parallelogram's bottom-left corner.
            const Vec2 skew =
                layout.lattice.orientation == Orientation::oblique ? layout.lattice.skew : Vec2();
            across = {width, skew.y};
            down = {skew.x, height};
            start = {-skew.x, 0};
        }
    }

    [[nodiscard]] Vec2 count(Vec2 offset) const {
        return Vec2(cross(offset, down), cross(across, offset)) / cross(across, down);
    }
};

} // namespace

Vec2 CellLayout::corner(Cell cell) const {
    if (is_staggered(lattice)) {
        return origin + Rows(*this).corner(cell);
    }
    const Steps steps(*this);
    return origin + steps.across * cell.x + steps.down * cell.y;
}

Vec2 CellLayout::center(Cell cell) const {
    return (vertex(cell, 0) + vertex(cell, sides() / 2)) / 2;
}

Cell CellLayout::cell_at(Vec2 point) const {
    if (is_staggered(lattice)) {
        return Rows(*this).cell_at(point - origin);
    }
    const Steps steps(*this);
    const Vec2 count = steps.count(point - origin - steps.start);
    return {whole(count.x), whole(count.y)};
}

PixelRect CellLayout::cells_near(const Rect& area) const {
    draw::Bounds range;
    for (const Vec2 point :
         {area.min(), Vec2(area.max().x, area.y), area.max(), Vec2(area.x, area.max().y)}) {
        range.add(is_staggered(lattice) ? Rows(*this).unshifted(point - origin)
                                        : Steps(*this).count(point - origin));
    }
    if (is_staggered(lattice)) {
        range.min -= {0.5, 0.5};
    }
    const Cell first{whole(std::ceil(range.min.x)), whole(std::ceil(range.min.y))};
    return {first.x, first.y, whole(range.max.x) + 1 - first.x, whole(range.max.y) + 1 - first.y};
}

int CellLayout::sides() const {
    return lattice.orientation == Orientation::hexagonal && lattice.side_length > 0 ? 6 : 4;
}

Vec2 CellLayout::vertex(Cell cell, int side) const {
    const int count = sides();
    side = (side % count + count) % count;
    if (is_staggered(lattice)) {
        // A diamond is a hexagon without its sides 1 and 4.
        return corner(cell) + Rows(*this).vertex(count == 6 ? side : side + side / 2);
    }
    const Steps steps(*this);
    return corner(cell) + steps.start + (side == 1 || side == 2 ? steps.across : Vec2()) +
           (side >= 2 ? steps.down : Vec2());
}

Cell CellLayout::neighbor(Cell cell, int side) const {
    return cell_at(vertex(cell, side) + vertex(cell, side % sides() + 1) - center(cell));
}

void validate(const CellLayout& layout) {
    const auto& [size, lattice, origin] = layout;
    draw::require_positive("cell_size", {size.x, size.y});
    draw::require_finite("the cells' origin", origin);
    draw::require_finite("skew", lattice.skew);
    const double room = lattice.staggers_columns() ? size.x : size.y;
    if (lattice.orientation == Orientation::hexagonal &&
        !(lattice.side_length >= 0 && lattice.side_length <= room)) {
        throw Error(
            fmt::format("a hexagon's side of {} must be from 0 to its cell's {}", lattice.side_length, room));
    }
    if (lattice.orientation == Orientation::oblique && !(lattice.skew.x * lattice.skew.y < size.x * size.y)) {
        throw Error(fmt::format("a skew of {}, {} folds up cells of {} x {}", lattice.skew.x, lattice.skew.y,
                                size.x, size.y));
    }
}

} // namespace diorama
