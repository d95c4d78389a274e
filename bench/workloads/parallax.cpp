#include "renderers/everyone.hpp"
#include "workloads/dice.hpp"
#include "workloads/workloads.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/draw/tile_grid.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::bench {
namespace {

constexpr int zoom = 3;
constexpr std::array factors{0.0, 0.1, 0.2, 0.35, 0.5, 0.7};

constexpr int tile_side = 16;
constexpr int tile_kinds = 16; ///< The first half are solid ground, the rest plants with clear corners.

Pixel speckled(int red, int green, int blue, Dice& dice) {
    const int shade = dice.below(12);
    return {static_cast<std::uint8_t>(red + shade), static_cast<std::uint8_t>(green + shade),
            static_cast<std::uint8_t>(blue + shade), 255};
}

/// The first is the sky; each later one is a lower range of hills, clear above its ridge.
Image backdrop(Size view, int index, Dice& dice) {
    Image image(view);
    for (int x = 0; x < view.width; ++x) {
        const auto wave = [&](int crests) {
            return degrees(360.0 * crests * x / view.width + 70 * index).direction().y;
        };
        const double ridge = index == 0 ? 0 : 20 + 35 * index + 30 * wave(index) + 12 * wave(4 * index + 3);
        for (int y = static_cast<int>(ridge); y < view.height; ++y) {
            image(x, y) = speckled(150 - 24 * index, 190 - 22 * index, 235 - 34 * index, dice);
        }
    }
    return image;
}

Image tileset(Dice& dice) {
    Image image({tile_side * tile_kinds, tile_side});
    for (int x = 0; x < image.width(); ++x) {
        const int kind = x / tile_side;
        const int top = kind < tile_kinds / 2 ? 0 : std::abs(2 * (x % tile_side) - 15) + dice.below(3);
        for (int y = top; y < tile_side; ++y) {
            image(x, y) = speckled(160 - 9 * kind, 90 + 7 * kind, 50, dice);
        }
    }
    return image;
}

/// A side-scroller, as Diorama and as its peers hold it.
class Level {
public:
    explicit Level(Size output) : screen{output.width / zoom * zoom, output.height / zoom * zoom} {
        Dice dice;
        peers.zoom = zoom;
        add_tileset(tileset(dice));
        for (int i = 0; i < std::ssize(factors); ++i) {
            add_backdrop(backdrop(view, i, dice), i);
        }
        for (int y = 0; y < map.height; ++y) {
            for (int x = 0; x < map.width; ++x) {
                if (y >= map.height - 5 || (y % 5 == 3 && (x / 4 + y) % 3 == 0)) {
                    grids_[0].set({x, y}, 1 + dice.below(tile_kinds / 2));
                }
                if (y > 6 && dice.below(4) == 0) {
                    grids_[1].set({x, y}, 1 + tile_kinds / 2 + dice.below(tile_kinds / 2));
                }
            }
        }
    }

    /// The camera glides by fractions of a texel, so nobody can draw small and enlarge just once.
    void advance(int number) { scroll_ = std::fmod(100.2 + number * 1.37, view.width - 1); }

    void build() {
        frame.set_camera({.position = view.vec() / 2 + Vec2(scroll_, 0)});
        frame.draw(backdrops_);
        frame.draw(grids_[0], {}, {.layer = layer::terrain});
        frame.draw(grids_[1], {}, {.layer = layer::decals});
    }

    std::span<const Blit> blits() {
        blits_.clear();
        for (int i = 0; i < std::ssize(factors); ++i) {
            const int cell = tile_kinds + i;
            add_blit(cell, 0, peers.cells[cell].part.y, factors[i]);
            add_blit(cell, view.width, peers.cells[cell].part.y, factors[i]);
        }
        const int first = static_cast<int>(scroll_) / tile_side;
        for (const TileGrid& grid : grids_) {
            for (int y = 0; y < map.height; ++y) {
                for (int x = first; x <= first + view.width / tile_side; ++x) {
                    if (const std::uint32_t tile = grid.get({x, y}); tile != TileGrid::none) {
                        add_blit(static_cast<int>(tile) - 1, x * tile_side, y * tile_side, 1);
                    }
                }
            }
        }
        return blits_;
    }

    Size screen; ///< Cut down to whole texels.
    Size view{screen.width / zoom, screen.height / zoom};
    Size map{(2 * view.width + tile_side - 1) / tile_side, view.height / tile_side + 1};
    PeerScene peers{.screen = screen};
    Resources resources;
    Frame frame{resources, {.size = screen}, {.size = view.vec(), .pixel_art = true}};

private:
    void add_tileset(const Image& image) {
        const TextureId texture = resources.add_texture(image);
        peers.textures.push_back(image);
        for (int kind = 0; kind < tile_kinds; ++kind) {
            const PixelRect part{kind * tile_side, 0, tile_side, tile_side};
            peers.cells.push_back({.part = part, .opaque = kind < tile_kinds / 2});
            for (TileGrid& grid : grids_) {
                grid.add_tile({.texture = texture, .frame = part, .pivot = {0, 0}});
            }
        }
    }

    /// Diorama is given the whole picture. The peers get it with its clear rows cut off.
    void add_backdrop(const Image& image, int index) {
        const TextureId texture = resources.add_texture(image);
        frame.layers()[index] = {.parallax = {factors[index], 1}, .parallax_origin = view.vec() / 2};
        for (const int x : {0, view.width}) {
            backdrops_.push_back({.texture = texture, .position = {x, 0}, .pivot = {0, 0}, .layer = index});
        }
        const std::span<const Pixel> texels = image.pixels();
        const auto ink = std::find_if(texels.begin(), texels.end(), [](Pixel texel) { return texel.a != 0; });
        const int top = static_cast<int>(ink - texels.begin()) / view.width;
        peers.cells.push_back({.texture = static_cast<std::uint32_t>(peers.textures.size()),
                               .part = {0, top, view.width, view.height - top},
                               .opaque = index == 0});
        peers.textures.push_back(image);
    }

    void add_blit(int cell, int x, int y, double factor) {
        const long left = x * zoom - std::lround(scroll_ * factor * zoom);
        if (left < screen.width) {
            blits_.push_back({.cell = static_cast<std::uint16_t>(cell),
                              .x = static_cast<float>(left),
                              .y = static_cast<float>(y * zoom)});
        }
    }

    std::vector<Sprite> backdrops_;
    std::array<TileGrid, 2> grids_{TileGrid(resources, {.size = map}), TileGrid(resources, {.size = map})};
    std::vector<Blit> blits_;
    double scroll_ = 0;
};

} // namespace

void parallax(Match& match) {
    Level level(match.screen());
    level.peers.blits = [&] { return level.blits(); };
    enter_everyone(match, level.frame, [&](Frame&) { level.build(); }, level.peers);
    match.play([&](int number) { level.advance(number); });
}

} // namespace diorama::bench
