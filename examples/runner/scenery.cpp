#include "scenery.hpp"

#include <diorama/draw/resources.hpp>

#include <cmath>

namespace runner {
namespace {

constexpr std::int32_t props_layer = layer::terrain - 10;
constexpr std::int32_t cover_layer = layer::entities + 10;
constexpr std::int32_t water_layer = layer::effects + 10;

/// Tiles lie on the corners between cells, so that each shows how four cells meet.
constexpr Affine on_corners({1, 0}, {0, 1}, Vec2(-0.5, -0.5) * Level::tile);

/// Strips that repeat to the right. The farther one is, the less it moves with the camera.
std::vector<Sprite> make_backdrops(const Art& art, const Level& level) {
    const auto strip = [&](const char* file, double top, Vec2 parallax) {
        const TextureId texture = art.texture(file);
        const Vec2 size = art.resources().size(texture).vec();
        return Sprite{.texture = texture,
                      .position = {0, top},
                      .size = Vec2(level.size().width * Level::tile + size.x, size.y),
                      .pivot = {0, 0},
                      .tile_size = size,
                      .layer = layer::background,
                      .parallax = parallax};
    };
    return {strip("sky.png", 0, {0, 0}),         strip("clouds.png", 0, {0.04, 0.03}),
            strip("isles.png", 61, {0.08, 0}),   strip("stacks.png", 32, {0.2, 0.1}),
            strip("cliffs.png", 9, {0.45, 0.3}), strip("deep.png", Level::sea + 1, {0.7, 1})};
}

/// They never change, so they are kept as a chunk, which costs a frame only what is in view.
SpriteChunk make_props(const Art& art, const Level& level) {
    std::vector<Sprite> props;
    const auto put = [&](std::string_view letters, std::string_view name, double down = 1) {
        for (const Vec2 place : level.places(letters)) {
            props.push_back({.texture = art.still(name),
                             .position = place + Vec2(0, down),
                             .pivot = {0.5, 1},
                             .layer = props_layer});
        }
    };
    put("P", "pine.png");
    put("B", "blossom.png");
    put("A", "arch.png");
    put("I", "column.png");
    put("L", "lighthouse.png", 0);
    put("b", "bush.png");
    put("f", "flowers.png");
    put("c", "coral.png");
    put("x", "crystal.png");
    put("%", "post.png", 90);
    put(Level::planks, "plank.png", 0);
    for (const Vec2 crystal : level.places("x")) {
        props.push_back({.texture = art.still("glow.png"),
                         .position = crystal - Vec2(0, 10),
                         .scale = {2, 2},
                         .color = Color::rgba(0x3090ff90),
                         .layer = props_layer,
                         .material = Blend::additive});
    }
    return {art.resources(), props};
}

/// Draws the cells in `solid` as rock, wherever one of the cells in `near` is. rock.png has a column for each
/// way that four cells can meet, and a row for each place in a pattern of 4 by 4 tiles.
TileGrid make_rock(const Art& art, const Level& level, std::string_view solid, std::string_view near) {
    const Size size{level.size().width + 1, level.size().height + 1};
    TileGrid grid(art.resources(), {.size = size, .cell_size = {Level::tile, Level::tile}});
    const TextureId sheet = art.texture("rock.png");
    for (int i = 0; i < 16 * 16; ++i) {
        const PixelRect part{i % 16 * Level::tile, i / 16 * Level::tile, Level::tile, Level::tile};
        grid.add_tile({.texture = sheet, .frame = part, .pivot = {0, 0}});
    }
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const auto meeting = [&](std::string_view letters) {
                return level.has({x - 1, y - 1}, letters) + 2 * level.has({x, y - 1}, letters) +
                       4 * level.has({x - 1, y}, letters) + 8 * level.has({x, y}, letters);
            };
            if (meeting(near) != 0) {
                grid.set({x, y}, 1 + meeting(solid) + 16 * (x % 4 + y % 4 * 4));
            }
        }
    }
    return grid;
}

} // namespace

Scenery::Scenery(const Art& art, const Level& level)
    : backdrops_(make_backdrops(art, level)), props_(make_props(art, level)), kelp_(level.places("k")),
      rock_(make_rock(art, level, Level::rock, Level::rock)),
      cave_(make_rock(art, level, std::string(Level::rock).append(Level::cave), Level::cave)),
      water_{.passes = {{art.shader("water.glsl")}},
             .uniforms = {{"level", Level::sea}},
             .scope = EffectScope::layer} {}

void Scenery::draw(Frame& frame, const Art& art) {
    // With the camera here, each backdrop lies where its position says.
    frame.layers()[layer::background].parallax_origin = frame.view().size / 2;
    frame.draw(backdrops_);
    for (int i = 0; i < 5; ++i) {
        frame.draw({.texture = art.playing("bird", frame.time() * 0.6 + i * 0.13),
                    .position = {std::fmod(frame.time() * 9 + 150 + i * 13, 700) - 10, 52 + i * i % 7 * 4},
                    .layer = layer::background,
                    .parallax = {0.2, 0.1}});
    }
    frame.draw(props_);
    for (const Vec2 place : kelp_) {
        frame.draw({.texture = art.playing("kelp", frame.time() / 2 + place.x / 100),
                    .position = place,
                    .pivot = {0.5, 1},
                    .layer = props_layer});
    }
    frame.draw(rock_, on_corners);
    draw_sea(frame);
}

void Scenery::draw_cave(Frame& frame, const Art& art, Vec2 viewer, double opening) const {
    // The same tiles are the back wall and, in front of everything, a false one.
    frame.draw(cave_, on_corners, {.color = Color::rgb(0x80a0ff), .layer = props_layer - 1});
    frame.draw(cave_, on_corners, {.layer = cover_layer, .order = 1, .masked = Masked::outside});
    if (opening > 0) {
        frame.add_mask({.texture = art.still("peephole.png"),
                        .position = viewer,
                        .scale = {opening, opening},
                        .layer = cover_layer},
                       {.alpha_cutoff = 0.5});
    }
}

/// The rectangle only says where the water is. Its layer's effect, water.glsl, paints it.
void Scenery::draw_sea(Frame& frame) {
    const Rect seen = frame.viewport().visible_bounds();
    frame.draw_rect({seen.x - 1, Level::sea - 2, seen.width + 2, seen.height}, {.layer = water_layer});
    water_.uniforms.set("corner", seen.min());
    frame.set_effect(water_layer, water_);
}

} // namespace runner
