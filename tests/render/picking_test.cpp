#include "stage.hpp"

#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/draw/tile_grid.hpp>
#include <diorama/render/pick.hpp>

namespace diorama::test {
namespace {

using Tags = std::vector<std::uint64_t>;

class Picking : public ::testing::Test {
protected:
    void draw(std::uint64_t tag, const Sprite& sprite) {
        frame.set_tag(tag);
        frame.draw(sprite);
    }

    Resources resources;
    Frame frame{resources, {.size = {40, 40}}};
};

TEST_F(Picking, ReportsTagsTopmostFirstEachOnceAndNeverZero) {
    draw(1, block({0, 0, 9, 9}, red, {.order = 5}));
    draw(2, block({0, 0, 9, 9}));
    draw(0, block({0, 0, 9, 9}, red, {.order = 9}));
    draw(1, block({0, 0, 9, 9}, red, {.order = -5}));
    draw(3, block({0, 0, 9, 9}, red, {.layer = -1, .space = Space::screen}));
    draw(4, block({20, 0, 9, 9}));
    EXPECT_EQ(pick(frame, {4, 4}), (Tags{3, 1, 2}));
    EXPECT_EQ(pick(frame, {15, 4}), Tags{});
}

TEST_F(Picking, ABoxIsTheTurnedRectangleAndAlphaOnlyWhatIsPainted) {
    const TextureId atlas = resources.add_texture(sketch({"r"}), Filter::nearest);
    const TextureId trimmed = resources.add_region(atlas, "dot", {{0, 0, 1, 1}, Turn::none, {3, 3}, 1, 1});
    draw(1, {.texture = trimmed, .position = {20, 20}, .rotation = degrees(45), .scale = {6, 6}});
    EXPECT_EQ(pick(frame, {30, 20}), Tags{1});
    EXPECT_EQ(pick(frame, {28, 28}), Tags{});
    EXPECT_EQ(pick(frame, {30, 20}, PickBy::alpha), Tags{});
    EXPECT_EQ(pick(frame, {21, 20}, PickBy::alpha), Tags{1});
}

TEST_F(Picking, ByAlphaSeesWhatAShaderLeaves) {
    const Shader holed = Shader::compile(R"(vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
        if (uv.x < 0.25) { discard; }
        return uv.x < 0.5 ? vec4(0.0) : color;
    })");
    draw(1, block({0, 0, 40, 40}, red, {.material = resources.add_material({.shader = holed})}));
    EXPECT_EQ(pick(frame, {5, 5}), Tags{1});
    EXPECT_EQ(pick(frame, {5, 5}, PickBy::alpha), Tags{});
    EXPECT_EQ(pick(frame, {15, 5}, PickBy::alpha), Tags{});
    EXPECT_EQ(pick(frame, {25, 5}, PickBy::alpha), Tags{1});
}

TEST_F(Picking, TheGapsOfATiledSpriteAreInItsBox) {
    draw(1, {.size = Vec2(40, 40), .pivot = {0, 0}, .tile_size = {4, 4}, .tile_spacing = {4, 4}});
    EXPECT_EQ(pick(frame, {6, 6}), Tags{1});
    EXPECT_EQ(pick(frame, {6, 6}, PickBy::alpha), Tags{});
}

TEST_F(Picking, IgnoresMasksButNotHiddenLayersBarsOrTheOutputsEdge) {
    frame.set_view({.size = {20, 40}});
    frame.layers()[7].visible = false;
    frame.add_mask(block({0, 0, 1, 1}));
    draw(1, block({-99, -99, 200, 200}, red, {.order = 1, .masked = Masked::inside}));
    draw(2, block({-99, -99, 200, 200}, red, {.layer = 7}));
    EXPECT_EQ(pick(frame, {20, 20}), Tags{1});
    EXPECT_EQ(pick(frame, {5, 20}), Tags{});
    EXPECT_EQ(pick(frame, {20, -0.5}), Tags{});
    EXPECT_EQ(pick(frame, {20, 1e300}), Tags{});
}

TEST_F(Picking, SeesOnlyThroughTheViewportOnTop) {
    frame.set_cameras(
        std::array{Camera{}, Camera{.position = {500, 0}, .priority = 1, .viewport = {0.5, 0, 0.5, 0.5}}});
    draw(1, {});
    draw(2, {.position = {500, 0}});
    EXPECT_EQ(pick(frame, {10, 10}), Tags{1});
    EXPECT_EQ(pick(frame, {30, 10}), Tags{2});
}

TEST_F(Picking, FindsMeshesChunksAndTiles) {
    TileGrid grid(resources, {{2, 1}, {10, 10}});
    grid.set({0, 0}, grid.add_tile(block({0, 0, 10, 10})));
    frame.set_tag(1);
    frame.draw(grid);
    frame.set_tag(2);
    frame.draw(SpriteChunk(resources, std::array{block({0, 0, 20, 5})}));
    frame.set_tag(3);
    frame.draw_triangles({std::array{Vertex{{0, 0}}, Vertex{{9, 0}}, Vertex{{0, 9}}}});
    EXPECT_EQ(pick(frame, {2, 2}), (Tags{3, 2, 1}));
    EXPECT_EQ(pick(frame, {8, 8}, PickBy::alpha), Tags{1});
    EXPECT_EQ(pick(frame, {15, 8}), Tags{});
}

TEST_F(Picking, AHitAreaIsFoundByItsShapeThroughCameraAndParallaxAndPaintsNothing) {
    frame.set_camera({.position = {100, 0}, .zoom = 2});
    const Transform place{.position = {50, 0}, .rotation = degrees(90)};
    const Style style{.parallax = {0.5, 0.5}};
    frame.set_tag(1);
    frame.add_hit_area({.type = HitAreaType::rect, .size = {8, 4}, .pivot = {0, 0.5}}, place, style);
    frame.set_tag(2);
    frame.add_hit_area({.type = HitAreaType::circle, .size = {12, 12}}, place, style);
    frame.set_tag(3);
    frame.add_hit_area({.type = HitAreaType::polygon, .points = {{-9, -9}, {0, 0}, {-9, 9}, {9, 0}}}, place,
                       style);
    EXPECT_EQ(pick(frame, {20, 24}), (Tags{3, 2, 1}));
    EXPECT_EQ(pick(frame, {22, 34}, PickBy::alpha), Tags{1});
    EXPECT_EQ(pick(frame, {20, 12}), Tags{2});
    EXPECT_EQ(pick(frame, {30, 30}), Tags{});
    EXPECT_TRUE(same_picture(Renderer().render(frame), Image({40, 40})));
}

using PickingByAlpha = Stage;
DIORAMA_ON_EVERY_BACKEND(PickingByAlpha);

TEST_P(PickingByAlpha, NamesTheSpriteWhosePixelIsOnTopUnderAnyCamera) {
    const Image holes = lace({6, 6});
    const TextureId texture =
        add(paint({6, 6}, [&](int x, int y) { return holes(x, y).a == 0 ? clear : white; }));
    // A sprite's tag is written in its colour.
    const auto tagged = [](std::uint64_t tag) {
        return Pixel{static_cast<std::uint8_t>(tag * 12), 0, 0, 255};
    };
    Dice dice(19);
    for (int round = 0; round < 20; ++round) {
        const View view{.size = {16, 12},
                        .scale = static_cast<ScaleMode>(dice.whole(0, 4)),
                        .integer = round % 4 == 3,
                        .pixel_art = round % 4 == 3,
                        .bars = colors::transparent,
                        .y_up = dice.one_in(2)};
        Frame frame(resources, {.size = {dice.whole(32, 38), dice.whole(24, 30)}}, view);
        frame.layers()[layer::entities].sort = static_cast<Sort>(round % 5);
        frame.set_camera({.position = dice.point(-2, 2),
                          .rotation = degrees(dice.among({0.0, dice.real(0, 360)})),
                          .zoom = dice.real(0.7, 1.5),
                          .projection = round % 3 == 0 ? Projection::orthographic : Projection::perspective,
                          .pitch = degrees(dice.real(0, 50)),
                          .yaw = degrees(dice.real(-20, 20))});
        for (std::uint64_t tag = 1; tag <= 16; ++tag) {
            frame.set_tag(tag);
            frame.draw({.texture = texture,
                        .position = {dice.point(-6, 8), dice.real(-2, 2)},
                        .rotation = degrees(dice.among({0.0, dice.real(0, 360)})),
                        .scale = dice.point(0.7, 1.4),
                        .flip_x = dice.one_in(2),
                        .facing = dice.among({Facing::plane, Facing::camera}),
                        .color = color_of(tagged(tag)),
                        .material = round % 5 == 4 ? Blend::opaque : Blend::alpha,
                        .space = dice.one_in(6) ? dice.among({Space::view, Space::screen}) : Space::world,
                        .parallax = dice.among({Vec2(1, 1), Vec2(0.5, 0.5)})});
        }
        const Image picked = paint(frame.output().size, [&](int x, int y) {
            const Tags tags = pick(frame, Vec2(x, y) + dice.point(0, 0.99), PickBy::alpha);
            return tags.empty() ? clear : tagged(tags.front());
        });
        ASSERT_NE(picked, Image(picked.size()));
        EXPECT_TRUE(same_picture(picked, render(frame), but_for_edges())) << round;
    }
}

} // namespace
} // namespace diorama::test
