#pragma once

#include <diorama/core/rect.hpp>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <typeindex>

namespace diorama {

/// A column and a row of a grid. It can be the key of a map, and sorts by x and then y.
struct Cell {
    int x = 0;
    int y = 0;

    friend constexpr auto operator<=>(Cell, Cell) = default;
};

enum class Orientation : std::uint8_t {
    orthogonal, ///< Rectangles.
    isometric,  ///< Diamonds. Along x is down and to the right, and along y down and to the left.
    staggered,  ///< Diamonds in straight rows or columns, every other one shifted by half a cell.
    hexagonal,  ///< Hexagons, arranged as for `staggered`.
    oblique,    ///< Parallelograms.
};

/// The lines of a staggered or hexagonal grid that are shifted: rows to the right, or columns down.
enum class Stagger : std::uint8_t { odd_rows, even_rows, odd_columns, even_columns };

/// How cells fit together.
struct Lattice {
    Orientation orientation = Orientation::orthogonal;
    Stagger stagger = Stagger::odd_rows;
    double side_length = 0; ///< Of the two sides by which a hexagon meets others in its row or column.
    Vec2 skew{};            ///< For `oblique`: x moves each row to the right, and y each column down.

    /// Whether it is columns that are staggered.
    [[nodiscard]] constexpr bool staggers_columns() const {
        return (orientation == Orientation::staggered || orientation == Orientation::hexagonal) &&
               (stagger == Stagger::odd_columns || stagger == Stagger::even_columns);
    }

    friend constexpr bool operator==(const Lattice&, const Lattice&) = default;
};

/// Where the cells of a grid are, with y down. Each has a box of `cell_size` that its tile is placed in.
struct CellLayout {
    Vec2 cell_size{16, 16};
    Lattice lattice{};
    Vec2 origin{}; ///< Moves every cell. Without it, an unshifted cell (0, 0) starts at (0, 0).

    /// The top-left corner of a cell's box.
    [[nodiscard]] Vec2 corner(Cell cell) const;

    [[nodiscard]] Vec2 center(Cell cell) const;

    /// The cell whose own shape holds a point.
    [[nodiscard]] Cell cell_at(Vec2 point) const;

    /// A range that includes every cell whose corner() is in `area`, edges included.
    [[nodiscard]] PixelRect cells_near(const Rect& area) const;

    /// How many sides a cell has: 4 or 6.
    [[nodiscard]] int sides() const;

    /// Where a side starts. Sides are numbered from 0, clockwise on the picture, and the numbers wrap.
    [[nodiscard]] Vec2 vertex(Cell cell, int side) const;

    /// The cell beyond a side.
    [[nodiscard]] Cell neighbor(Cell cell, int side) const;

    friend constexpr bool operator==(const CellLayout&, const CellLayout&) = default;
};

/// Throws Error for cells that have no area, and for numbers that are not finite.
void validate(const CellLayout& layout);

} // namespace diorama

template <>
struct std::hash<diorama::Cell> {
    constexpr std::size_t operator()(diorama::Cell cell) const noexcept {
        return static_cast<std::size_t>(cell.y) * 0x9e3779b1 + static_cast<std::size_t>(cell.x);
    }
};
