#include "fixture.hpp"
#include "support/allocations.hpp"

#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/draw/tile_grid.hpp>
#include <diorama/render/pick.hpp>

#include <cmath>

namespace diorama::test {
namespace {

class Materials : public PictureTest {
protected:
    MaterialId material(const Shader& shader, const Uniforms& uniforms = {}) {
        return resources.add_material({.shader = shader, .uniforms = uniforms});
    }

    /// What a shader makes of one white pixel.
    Pixel result(const Shader& shader, const Uniforms& uniforms) {
        Frame frame(resources, {.size = {1, 1}});
        fill(frame, {0, 0, 1, 1}, white, {.material = material(shader, uniforms)});
        return render(frame)(0, 0);
    }

    /// Blue wherever the sprite's own picture is clear, to `reach` texels beyond it.
    MaterialId halo(int reach) {
        return material(
            returning("c.a > 0.5 ? c : vec4(0, 0, 1, 1)", "#pragma grow reach\nuniform float reach;"),
            {{"reach", reach}});
    }
};
DIORAMA_ON_EVERY_BACKEND(Materials);

TEST_P(Materials, GiveEachKindOfUniformItsValue) {
    const Pixel expected{51, 102, 153, 255};
    const std::array numbers{0.2, 0.4, 0.6};
    const std::array vectors{Vec4(0, 0, 0.2, 0), Vec4(0.4, 0, 0, 0.6)};
    const std::array tints{colors::black, color_of(expected)};
    const TextureId texture = resources.add_texture(Image({2, 2}, expected));
    const std::vector<std::tuple<std::string, std::string, Uniforms>> cases{
        {"uniform float a, b = 0.4; uniform int n;", "a, b, n / 5.0", {{"a", 0.2}, {"n", 3}}},
        {"uniform vec2 v; uniform bool on;", "v, on ? 0.6 : 0.0", {{"v", Vec2(0.2, 0.4)}, {"on", true}}},
        {"uniform vec2 v;", "v.x, v.x + v.y, 0.6", {{"v", 0.2}}},
        {"uniform vec3 v;", "v", {{"v", color_of(expected)}}},
        {"uniform vec4 color2;", "color2.rgb * color2.a", {{"color2", color_of(expected)}}},
        {"uniform vec4 rim_color;", "rim_color.rgb * rim_color.a", {{"rim_color", numbers}}},
        {"uniform float f[5];", "f[0], f[1], f[2] + f[4]", {{"f", numbers}}},
        {"uniform vec4 params[4];", "params[0].z, params[1].xw", {{"params", vectors}}},
        {"uniform vec3 tints[2];", "tints[1]", {{"tints", tints}}},
        {"uniform mat2 m;", "m[0].y, m[1]", {{"m", std::array{0.0, 0.2, 0.4, 0.6}}}},
        {"uniform Image other;", "Texel(other, uv).rgb", {{"other", texture}}}};
    for (const auto& [declarations, rgb, uniforms] : cases) {
        EXPECT_TRUE(
            same_pixel(result(returning("vec4(" + rgb + ", 1)", declarations), uniforms), expected, within()))
            << declarations;
    }
}

TEST_P(Materials, AChangedUniformReachesOnlyTheDrawsAfterIt) {
    const MaterialId id = material(returning("tint", "uniform vec4 tint;"), {{"tint", color_of(red)}});
    Frame frame(resources, {.size = {2, 1}});
    fill(frame, {0, 0, 1, 1}, white, {.material = id});
    resources.set_uniform(id, "tint", color_of(green));
    fill(frame, {1, 0, 1, 1}, white, {.material = id});
    resources.set_uniform(id, "tint", color_of(blue));
    EXPECT_TRUE(same_picture(render(frame), sketch({"rg"}), within()));
}

TEST_P(Materials, AreGivenTheTimeTheResolutionAndThePixel) {
    const MaterialId id = material(returning("vec4(pixel / dio_Resolution, dio_Time, 1)",
                                             "uniform float dio_Time; uniform vec2 dio_Resolution;"));
    const Image expected = paint({5, 3}, [](int x, int y) {
        return Pixel{static_cast<std::uint8_t>(std::lround((x + 0.5) * 51)),
                     static_cast<std::uint8_t>(std::lround((y + 0.5) * 85)), 51, 255};
    });
    for (const int scale : {1, 3}) {
        Frame frame(resources, {.size = {5 * scale, 3 * scale}}, {.size = {5, 3}, .pixel_art = true});
        frame.set_time(0.2);
        fill(frame, {0, 0, 5, 3}, white, {.material = id});
        EXPECT_TRUE(same_picture(render(frame), enlarged(expected, scale), within(1)));
    }
}

TEST_P(Materials, AThousandSpritesWithTheirOwnCustomAreOneBatch) {
    const Shader shader = returning("dio_Custom", "uniform vec4 dio_Custom;");
    const std::array equal{material(shader), material(shader)};
    const Image expected = confetti({40, 25});
    Frame frame(resources, {.size = expected.size()});
    for (int i = 0; i < 1000; ++i) {
        const Color own = color_of(expected.pixels()[i]);
        fill(frame, {i % 40, i / 40, 1, 1}, white,
             {.material = equal.at(i % 2), .custom = {own.r, own.g, own.b, 1}});
    }
    EXPECT_TRUE(same_picture(render(frame), expected, within()));
    EXPECT_EQ(renderer().stats().batches, 1U);
}

TEST_P(Materials, ApplyToChunksGridsAndMeshes) {
    const TextureId texture = resources.add_texture(sketch({"r"}));
    const MaterialId id = material(rotating());
    TileGrid grid(resources, {.size = {1, 1}, .cell_size = {1, 1}});
    grid.set({0, 0}, grid.add_tile(picture_at(texture, {})));
    const std::array<Vertex, 3> corners{{{{0, 0}}, {{1.5, 0}}, {{0, 1.5}}}};
    const Triangles triangle{.vertices = corners, .texture = texture};
    Frame frame(resources, {.size = {4, 1}});
    frame.draw(SpriteChunk(resources, std::array{picture_at(texture, {}, id)}));
    frame.draw(grid, Affine({1, 0}, {0, 1}, {1, 0}), {.material = id});
    frame.draw(Mesh(triangle), Affine({1, 0}, {0, 1}, {2, 0}), {.material = id});
    frame.draw_triangles(triangle, Affine({1, 0}, {0, 1}, {3, 0}), {.material = id});
    EXPECT_TRUE(same_picture(render(frame), sketch({"gggg"}), within()));
}

TEST_P(Materials, ThatChangeNothingDrawNineSlicesAndTilingAsWithout) {
    const TextureId texture = resources.add_texture(confetti({9, 9}));
    const MaterialId id = material(returning("c"));
    for (Sprite sprite : {Sprite{.slice = Slice{2, 1, 2, 3}},
                          Sprite{.flip_x = true, .slice = Slice{2, 1, 2, 3}, .slice_fill = SliceFill::tile},
                          Sprite{.tile_size = {7, 7}, .tile_spacing = {2, 1}}}) {
        sprite.texture = texture;
        sprite.frame = PixelRect{1, 2, 7, 7};
        sprite.position = {16, 12};
        sprite.size = Vec2(28, 22);
        Frame plain(resources, {.size = {32, 24}});
        plain.draw(sprite);
        sprite.material = id;
        Frame shaded(resources, {.size = {32, 24}});
        shaded.draw(sprite);
        EXPECT_TRUE(same_picture(render(shaded), render(plain), within(1)));
    }
}

TEST_P(Materials, GrowASpriteWithoutShowingItsNeighboursInTheSheet) {
    Sprite sprite = picture_at(resources.add_texture(sketch({"mmmm", "mrgm", "mmmm"})), {2, 2}, halo(1));
    sprite.frame = PixelRect{1, 1, 2, 1};
    sprite.flip_x = true;
    Frame frame(resources, {.size = {6, 5}});
    frame.draw(sprite);
    frame.set_tag(7);
    frame.draw(sprite);
    EXPECT_TRUE(
        same_picture(render(frame), sketch({"......", ".bbbb.", ".bgrb.", ".bbbb.", "......"}), within()));
    EXPECT_EQ(pick(frame, {2.5, 2.5}).size(), 1U);
    EXPECT_TRUE(pick(frame, {1.5, 2.5}).empty());
}

TEST_P(Materials, GrowAnUntexturedSpriteByUnits) {
    Frame frame(resources, {.size = {7, 3}});
    fill(frame, {2, 1, 3, 1}, red, {.material = halo(1)});
    EXPECT_TRUE(same_picture(render(frame), sketch({".bbbbb.", ".brrrb.", ".bbbbb."}), within()));
}

TEST_P(Materials, OutlineASpriteThatRepeatsOrIsCutAsTheyWouldItsFinishedPicture) {
    const MaterialId outline = material(Shader::built_in("outline"), {{"color", color_of(blue)}});
    const auto picture = [&](Sprite sprite, MaterialId id) {
        sprite.position = {3, 3};
        sprite.pivot = {0, 0};
        sprite.material = id;
        Frame frame(resources, {.size = {20, 16}});
        frame.draw(sprite);
        return render(frame);
    };
    // A sheet of magenta round a frame with a notch in its third column.
    const Image art = sketch({"mmmmmm", "mrg.wm", "mgr.km", "mwkrgm", "mmmmmm"});
    const auto texture = [&](Wrap wrap) {
        return resources.add_texture(art, Sampler(Filter::nearest, wrap));
    };
    const TextureId plain = texture(Wrap::clamp);
    const std::vector<Sprite> sprites{
        {.texture = plain, .size = Vec2(12, 9), .tile_size = {4, 3}},
        {.texture = plain, .size = Vec2(9, 3), .tile_size = {4, 3}},
        {.texture = plain, .size = Vec2(14, 9), .tile_size = {4, 3}, .tile_spacing = {3, 2}},
        {.texture = plain, .size = Vec2(13, 10), .tile_size = {4, 3}, .tile_spacing = {2, 2}},
        {.texture = plain, .size = Vec2(2, 3), .uv_offset = {0.25, 0}, .uv_scale = {0.5, 1}},
        {.texture = plain, .size = Vec2(8, 3), .uv_offset = {-0.5, 0}, .uv_scale = {2, 1}},
        {.texture = texture(Wrap::repeat), .size = Vec2(8, 3), .uv_offset = {0.25, 0}, .uv_scale = {2, 1}},
        {.texture = texture(Wrap::mirror),
         .size = Vec2(10, 6),
         .uv_offset = {-0.75, 0},
         .uv_scale = {2.5, 2}},
        {.texture = plain, .size = Vec2(9, 3), .slice = Slice{1, 0, 0, 0}, .slice_fill = SliceFill::tile},
        {.size = Vec2(13, 8), .tile_size = {3, 3}, .tile_spacing = {2, 2}}};
    for (std::size_t i = 0; i < 2 * sprites.size(); ++i) {
        SCOPED_TRACE(i);
        Sprite sprite = sprites[i / 2];
        sprite.frame = PixelRect{1, 1, 4, 3};
        sprite.flip_x = sprite.flip_y = i % 2 == 1;
        const Image finished = picture(sprite, {}).crop({3, 3, 17, 13});
        EXPECT_TRUE(same_picture(
            picture(sprite, outline),
            picture({.texture = resources.add_texture(finished, Filter::nearest)}, outline), within()));
    }
}

TEST_P(Materials, WhatGrowsIntoViewIsNotCulled) {
    const TextureId texture = resources.add_texture(sketch({"r"}));
    const MaterialId id = halo(3);
    TileGrid grid(resources, {.size = {1, 1}, .cell_size = {1, 1}});
    grid.set({0, 0}, grid.add_tile(picture_at(texture, {})));
    for (int kind = 0; kind < 3; ++kind) {
        Frame frame(resources, {.size = {3, 1}});
        if (kind == 0) {
            frame.draw(picture_at(texture, {-3, 0}, id));
        } else if (kind == 1) {
            frame.draw(SpriteChunk(resources, std::array{picture_at(texture, {-3, 0}, id)}));
        } else {
            frame.draw(grid, Affine({1, 0}, {0, 1}, {-3, 0}), {.material = id});
        }
        EXPECT_TRUE(same_picture(render(frame), sketch({"b.."}), within())) << kind;
    }
}

TEST_P(Materials, AReplacedShaderRunsWithWhatItStillDeclares) {
    Shader shader = returning("vec4(a, b, 0, 1)", "uniform float a, b;");
    const MaterialId id = material(shader, {{"a", 1}, {"b", 1}});
    shader.replace(returning("vec4(0, b, a.x, 1)", "uniform float b; uniform vec3 a;"));
    resources.set_uniform(id, "a", 0.5);
    Frame frame(resources, {.size = {1, 1}});
    fill(frame, {0, 0, 1, 1}, white, {.material = id});
    EXPECT_TRUE(same_picture(render(frame), sketch({"g"}), within()));
}

TEST(Uniforms, OfTheWrongNameOrTypeAreNamedAndChangeNothing) {
    Resources resources;
    const Shader shader = returning("c * v.x * n * f[0] * Texel(map, uv)",
                                    "uniform vec3 v; uniform int n; uniform float f[2]; uniform Image map;");
    const MaterialId id = resources.add_material({.shader = shader, .uniforms = {{"n", 2}}});
    const Material before = resources.material(id);
    const auto refuses = [&](const char* name, const UniformValue& value,
                             std::initializer_list<std::string_view> words) {
        EXPECT_TRUE(fails_with([&] { resources.set_uniform(id, name, value); }, words));
        EXPECT_TRUE(fails_with(
            [&] { resources.add_material({.shader = shader, .uniforms = {{name, value}}}); }, words));
    };
    refuses("w", 1, {"test.glsl", "no uniform \"w\"", "map"});
    refuses("v", Vec2(), {"\"v\"", "vec3"});
    refuses("v", TextureId(), {"\"v\"", "a texture"});
    refuses("v", Vec3(0, 1e300, 0), {"\"v\"", "1e+300"});
    refuses("n", 1.5, {"\"n\"", "int", "1.5"});
    refuses("f", std::array{1, 2, 3}, {"float[2]", "3 numbers"});
    refuses("f", std::numeric_limits<double>::quiet_NaN(), {"\"f\"", "nan"});
    refuses("map", colors::white, {"\"map\"", "a texture", "a colour"});
    EXPECT_EQ(resources.material(id), before);
    EXPECT_TRUE(
        fails_with([&] { resources.add_material({.uniforms = {{"a", 1}}}); }, {"no shader", "\"a\""}));
    EXPECT_TRUE(fails_with(
        [&] {
            resources.add_material({.shader = returning("Texel(dio_Depth, uv)", "uniform Image dio_Depth;")});
        },
        {"not a material", "dio_Depth"}));
}

TEST(Uniforms, ChangedEveryFrameAllocateNothing) {
    Resources resources;
    const Shader shader = returning("c * params[1]", "#pragma grow 2\nuniform vec4 params[4];");
    const MaterialId id = resources.add_material({.shader = shader});
    const TextureId target = resources.add_texture(Image({8, 8}));
    Effect effect{.passes = {{shader}, {shader}}, .scope = EffectScope::layer};
    Renderer renderer;
    Frame frame(resources, {.size = {32, 32}});
    const auto draw = [&](int number) {
        const std::array params{Vec4(), Vec4(number * 0.1, 1, 1, 1)};
        resources.set_uniform(id, "params", params);
        effect.uniforms.set("params", params);
        frame.clear();
        fill(frame.add_target(target), {0, 0, 4, 4}, red);
        frame.draw(picture_at(target, {3, 3}, id));
        frame.set_effect(layer::entities, effect);
        frame.add_post(effect.passes[0]);
        renderer.draw(frame);
    };
    draw(1);
    draw(2);
    EXPECT_EQ(count_allocations([&] { draw(3); }), 0U);
}

} // namespace
} // namespace diorama::test
