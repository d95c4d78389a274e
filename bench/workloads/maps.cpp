#include "renderers/diorama.hpp"
#include "workloads/dice.hpp"
#include "workloads/workloads.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/draw/tile_grid.hpp>

#include <cmath>

namespace diorama::bench {
namespace {

constexpr int tile_side = 16;
constexpr int tileset_columns = 8;

Image tileset() {
    Dice dice;
    Image image({tile_side * tileset_columns, tile_side * tileset_columns});
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const auto level = [&](int base) { return static_cast<std::uint8_t>(base + dice.below(90)); };
            image(x, y) = {level(x / tile_side * 20), level(y / tile_side * 20), level(40), 255};
        }
    }
    return image;
}

/// A random one of 64 opaque tiles in each cell.
TileGrid map_of(Resources& resources, Filter filter, Size cells) {
    const TextureId texture = resources.add_texture(tileset(), filter);
    TileGrid grid(resources, {.size = cells});
    for (int y = 0; y < tileset_columns; ++y) {
        for (int x = 0; x < tileset_columns; ++x) {
            grid.add_tile({.texture = texture,
                           .frame = PixelRect{x * tile_side, y * tile_side, tile_side, tile_side},
                           .pivot = {0, 0}});
        }
    }
    Dice dice;
    for (int y = 0; y < cells.height; ++y) {
        for (int x = 0; x < cells.width; ++x) {
            grid.set({x, y}, 1 + dice.below(tileset_columns * tileset_columns));
        }
    }
    return grid;
}

/// Enough cells to fill the screen at a zoom, and as many again each way.
Size cells_for(const Match& match, double zoom) {
    const Vec2 cells = match.screen().vec() * (2 / (zoom * tile_side));
    return {static_cast<int>(cells.x), static_cast<int>(cells.y)};
}

/// The camera goes round the middle of the map, at about 4 pixels a frame.
void show(const TileGrid& grid, double zoom, int number, Frame& frame) {
    const Vec2 middle = grid.options().size.vec() * (tile_side / 2.0);
    frame.set_camera({.position = middle + degrees(2.0 * number).direction() * (120 / zoom), .zoom = zoom});
    frame.draw(grid);
}

} // namespace

/// A screenful of tiles, about 8,000 of them. To show more, the camera zooms out.
void tiles(Match& match) {
    const double zoom = 1 / std::sqrt(match.settings().count_scale);
    Resources resources;
    const TileGrid grid = map_of(resources, Filter::nearest, cells_for(match, zoom));
    Frame frame(resources, {.size = match.screen()});
    int now = 0;
    const Build build = [&](Frame& into) { show(grid, zoom, now, into); };
    enter_cpu(match, frame, build);
    enter_vulkan(match, frame, build);
    match.play([&](int number) { now = number; });
}

/// A map at a fifth of its size, with `mipmap`. The variant "zooming" halves or doubles the size each second.
void zoomed_out(Match& match) {
    const double zoom = 0.2 / std::sqrt(match.settings().count_scale);
    Resources resources;
    const TileGrid mipmapped = map_of(resources, Filter::mipmap, cells_for(match, zoom));
    const TileGrid linear = map_of(resources, Filter::linear, cells_for(match, zoom));
    Frame frame(resources, {.size = match.screen()});
    int now = 0;
    const Build with_mipmap = [&](Frame& into) { show(mipmapped, zoom, now, into); };
    const Build with_linear = [&](Frame& into) { show(linear, zoom, now, into); };
    const Build zooming = [&](Frame& into) {
        show(mipmapped, zoom * std::exp2(1 - std::abs(now % 120 - 60) / 60.0), now, into);
    };
    enter_cpu(match, frame, with_mipmap);
    enter_cpu(match, frame, with_linear, "linear");
    enter_cpu(match, frame, zooming, "zooming");
    enter_vulkan(match, frame, with_mipmap);
    enter_vulkan(match, frame, with_linear, "linear");
    match.play([&](int number) { now = number; });
}

} // namespace diorama::bench
