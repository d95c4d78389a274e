#include "io/tiled/geometry.hpp"

#include "io/tiled/objects.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace diorama::internal::io::tiled {
namespace {

/// Until version 1.10.1, Tiled rounded a hexagon's size down to even before it took the side from it.
bool rounds_hexagons(const Element& map) {
    std::array<double, 3> version{};
    std::string_view text = map.text("tiledversion");
    for (double& part : version) {
        const std::size_t dot = std::min(text.find('.'), text.size());
        part = parse_number(text.substr(0, dot)).value_or(0);
        text.remove_prefix(std::min(dot + 1, text.size()));
    }
    // Snapshots from before 1.3 have a date for a version.
    return version < std::array<double, 3>{1, 10, 1} || version[0] > 2000;
}

Vec2 floored(Vec2 point) {
    return {std::floor(point.x), std::floor(point.y)};
}

} // namespace

Size size_in_cells(const Element& element, std::optional<int> width, std::optional<int> height) {
    const Size size{element.whole("width", 1, width), element.whole("height", 1, height)};
    if (size.area() > limits::tile_cells) {
        element.fail(fmt::format("{} x {} is past the limit of 2^28 ({}) tile cells", size.width, size.height,
                                 limits::tile_cells));
    }
    if (std::max(size.width, size.height) > limits::output_side) {
        element.fail(fmt::format("{} x {} is past the limit of {} cells a side", size.width, size.height,
                                 limits::output_side));
    }
    return size;
}

Geometry::Geometry(const Element& map) {
    options_.endless = map.flag("infinite", false);
    options_.size =
        options_.endless ? Size{map.whole("width", 0, 0), map.whole("height", 0, 0)} : size_in_cells(map);
    options_.order =
        static_cast<TileOrder>(map.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"}));
    auto& [cell, lattice, origin] = options_.layout;
    cell = {map.whole("tilewidth", 1), map.whole("tileheight", 1)};
    lattice.orientation = static_cast<Orientation>(
        map.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}));
    if (lattice.orientation == Orientation::isometric) {
        ground_ = isometric_ground(cell, {std::floor(options_.size.height * cell.x / 2), 0});
        // Tiled halves an odd size in whole pixels, which moves its tiles by half of one.
        const Vec2 half = floored(cell / 2);
        origin = {ground_.position.x - half.x, cell.y / 2 - half.y};
    } else if (lattice.orientation == Orientation::oblique) {
        lattice.skew = {map.number("skewx", 0), map.number("skewy", 0)};
        ground_ = {{1, lattice.skew.y / cell.x}, {lattice.skew.x / cell.y, 1}, {}};
        origin.x = lattice.skew.x;
    } else if (lattice.orientation != Orientation::orthogonal) {
        read_staggered(map);
    }
    try {
        validate(options_.layout);
    } catch (const Error& error) {
        map.fail(error.cause());
    }
}

void Geometry::read_staggered(const Element& map) {
    auto& [cell, lattice, origin] = options_.layout;
    lattice.stagger = static_cast<Stagger>(map.choice("staggeraxis", {"y", "x"}) * 2 +
                                           map.choice("staggerindex", {"odd", "even"}));
    lattice.side_length =
        lattice.orientation == Orientation::hexagonal ? map.whole("hexsidelength", 0, 0) : 0;
    const Vec2 side =
        lattice.staggers_columns() ? Vec2(lattice.side_length, 0) : Vec2(0, lattice.side_length);
    const Vec2 even = floored(cell / 2) * 2;
    const bool rounded = rounds_hexagons(map);
    const Vec2 slope = floored(((rounded ? even : cell) - side) / 2);
    // A side that is longer than its cell still sets the step.
    const double excess = -std::min({slope.x, slope.y, 0.0});
    lattice.side_length -= excess;
    cell = side + slope * 2 + (lattice.staggers_columns() ? Vec2(excess, 0) : Vec2(0, excess));
    origin.y = rounded ? even.y - cell.y : 0;
}

void Geometry::use(int row, int left, int right) {
    const auto widen = [](Range& range, int low, int high) {
        range = {std::min(range.low, low), std::max(range.high, high)};
    };
    widen(columns_, left, right);
    widen(rows_, row, row);
    widen(differences_, left - row, right - row);
}

PixelRect Geometry::cells() const {
    constexpr int side = 16;
    if (!options_.endless) {
        return {0, 0, options_.size.width, options_.size.height};
    }
    if (rows_.low > rows_.high) {
        return {0, 0, 1, 1};
    }
    const int left = columns_.low & -side;
    const int top = rows_.low & -side;
    return {left, top, (columns_.high & -side) + side - left, (rows_.high & -side) + side - top};
}

Rect Geometry::isometric_bounds() const {
    const PixelRect range = cells();
    const CellLayout& layout = options_.layout;
    const Vec2 size = floored(layout.cell_size * (range.width + range.height) / 2);
    const Vec2 start = floored(layout.cell_size * (range.x + range.y) / 2);
    // Tiled's export starts an infinite map's picture as far right as it is down, which may cut tiles off.
    const auto left_of = [&](int difference) { return layout.corner({difference, 0}).x; };
    const bool cuts =
        rows_.low <= rows_.high && (left_of(differences_.low) < start.x ||
                                    left_of(differences_.high) + layout.cell_size.x > start.x + size.x);
    const double left =
        options_.endless && cuts ? std::floor(left_of(range.x - range.bottom() + 1)) : start.x;
    return {{left, start.y}, size};
}

Rect Geometry::bounds() const {
    const PixelRect range = cells();
    const auto& [cell, lattice, origin] = options_.layout;
    if (lattice.orientation == Orientation::isometric) {
        return isometric_bounds();
    }
    const Vec2 first(range.x, range.y);
    const Vec2 count = range.size().vec();
    if (lattice.orientation == Orientation::orthogonal || lattice.orientation == Orientation::oblique) {
        const MapObject area{.position = ground_.apply(first * cell).xy(),
                             .size = count * cell,
                             .slant = {ground_.x_axis, ground_.y_axis, {}}};
        const Rect box = area.bounds();
        const Vec2 half(0.5, 0.5);
        return {floored(box.min() + half), floored(box.size() + half)};
    }
    const bool columns = lattice.staggers_columns();
    Vec2 step = cell;
    (columns ? step.x : step.y) = ((columns ? cell.x : cell.y) + lattice.side_length) / 2;
    const Vec2 shifted =
        columns ? Vec2(0, range.width > 1 ? cell.y / 2 : 0) : Vec2(range.height > 1 ? cell.x / 2 : 0, 0);
    return {first * step, count * step + (cell - step) + shifted};
}

} // namespace diorama::internal::io::tiled
