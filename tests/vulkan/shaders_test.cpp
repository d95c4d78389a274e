#include "support/numbered.hpp"
#include "vulkan/shim.hpp"

#include <diorama/draw/effect.hpp>
#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/draw/tile_grid.hpp>

#include <fmt/core.h>

// What users' shaders ask of this backend alone. Their pictures are tested with every backend's.
namespace diorama::test {
namespace {

class Programs : public ::testing::Test {
protected:
    Programs() { shim.start(); }

    static Shader shader(std::string_view body, std::string_view uniforms = "") {
        return Shader::compile(fmt::format(
            "{}\nvec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {{ {} }}", uniforms, body));
    }

    MaterialId material(std::string_view body, std::string_view uniforms = "", const Uniforms& values = {}) {
        return resources.add_material({.shader = shader(body, uniforms), .uniforms = values});
    }

    /// The colour that an expression gives a sprite of part of a texture.
    Pixel value_of(std::string_view expression, TextureId texture, const PixelRect& part) {
        Frame one(resources, {.size = {1, 1}});
        one.draw({.texture = texture,
                  .frame = part,
                  .pivot = {0, 0},
                  .material = material(fmt::format("return {};", expression))});
        return shim.render(one)(0, 0);
    }

    static constexpr Tolerance close{.levels = 2, .outliers = 0.005};

    Resources resources;
    Frame frame{resources, {.size = {64, 64}}};
    Shim shim;
};

TEST_F(Programs, GiveARemainderTheSignOfItsDivisor) {
    const TextureId texture = resources.add_texture(numbered({1, 1}));
    // `int(pixel.x)` is 0, and keeps the compiler from working the result out.
    const auto plus_9 = [&](std::string_view numbers, std::string_view divisors) {
        return value_of(
            fmt::format("vec4((ivec3({}) + int(pixel.x)) % ivec3({}) + 9, 255) / 255.0", numbers, divisors),
            texture, {0, 0, 1, 1});
    };
    EXPECT_EQ(plus_9("-1, -6, 7", "3"), (Pixel{9 + 2, 9, 9 + 1, 255}));
    EXPECT_EQ(plus_9("-1, 6, 7", "-3"), (Pixel{9 - 1, 9, 9 - 2, 255}));
    EXPECT_EQ(plus_9("5, -2147483646, 2147483647", "2147483647"), (Pixel{9 + 5, 9 + 1, 9, 255}));
}

TEST_F(Programs, SeeAFrameAsTheWholeTextureOnAPageOrAlone) {
    const auto red = [](int x) { return number_at(x, 0).r; };
    resources.add_texture(numbered({5, 5})); // So that the next is not in the page's corner.
    for (const int width : {20, 1100}) {
        const TextureId texture =
            resources.add_texture(numbered({width, 12}), {Filter::nearest, Wrap::repeat});
        const auto value = [&](std::string_view text) { return value_of(text, texture, {3, 2, 8, 4}); };
        EXPECT_EQ(value("vec4(textureSize(tex, 0), textureQueryLevels(tex), 255) / 255.0"),
                  (Pixel{8, 4, 1, 255}));
        EXPECT_EQ(value("texture(tex, vec2(1.3, -0.1))"), number_at(3 + 2, 2 + 3));
        EXPECT_EQ(value("textureGradOffset(tex, vec2(0.3), uv, uv, ivec2(2, 1))"), number_at(3 + 4, 2 + 2));
        EXPECT_EQ(value("textureProj(tex, vec4(0.6, 1.2, 9, 2))"), number_at(3 + 2, 2 + 2));
        EXPECT_EQ(value("texelFetchOffset(tex, ivec2(5, 1), 0, ivec2(1, 90 / 30))"), number_at(3 + 6, 2 + 3));
        EXPECT_EQ(value("vec4(textureGather(tex, vec2(1, 0.5)).xyz, 1)"),
                  (Pixel{red(10), red(3), red(3), 255}));
    }
}

TEST_F(Programs, ReadAsManyImagesAsAreAllowedWhereverTheyLie) {
    std::string declared;
    std::string body = "int i = int(pixel.x);";
    Uniforms values;
    for (int i = 0; i < 11; ++i) {
        declared += fmt::format("uniform Image image{};", i);
        body += fmt::format("if (i == {0}) return Texel(image{0}, uv);", i);
        values.set(fmt::format("image{}", i),
                   resources.add_texture(Image({i % 2 == 0 ? 3 : 1030, 2}, number_at(i, 0))));
    }
    frame.draw({.pivot = {0, 0}, .material = material(body + "return color;", declared, values)});
    const Image picture = shim.render(frame);
    for (int i = 0; i < 11; ++i) {
        EXPECT_EQ(picture(i, 0), number_at(i, 0));
    }
}

TEST_F(Programs, DrawEveryKindOfBatchAsTheReferenceDoes) {
    const MaterialId waves = material("return Texel(tex, uv + 0.2 * uv.yx) * color * dio_Custom + "
                                      "vec4(uv, pixel.x / 64.0, 0) * 0.2;",
                                      "uniform vec4 dio_Custom;");
    const TextureId texture = resources.add_texture(numbered({8, 8}), {Filter::linear, Wrap::mirror});
    const Style style{.color = {1, 0.8, 1, 0.9}, .material = waves, .custom = {0.5, 1, 0.25, 1}};
    const Sprite sprite{.texture = texture,
                        .position = {12, 12},
                        .scale = {2, 2},
                        .uv_offset = {7.25, 0},
                        .material = waves,
                        .custom = {1, 0.5, 1, 1}};
    const std::array<Vertex, 3> corners{
        {{{30, 2}, {0, 0}}, {{60, 5}, {1, 0}}, {{40, 30}, {0, 1}, {1, 0, 0}}}};
    const Triangles triangle{.vertices = corners, .texture = texture};
    TileGrid grid(resources, {.size = {2, 1}, .cell_size = {8, 8}});
    grid.set({1, 0}, grid.add_tile({.texture = texture, .pivot = {0, 0}}));

    for (const int variant : {0, 1, 2}) {
        frame.clear();
        if (variant > 0) {
            frame.set_camera(
                {.position = {32, 32}, .projection = Projection::perspective, .pitch = degrees(20)});
            frame.layers()[layer::entities].sort = variant == 2 ? Sort::depth : Sort::z;
        }
        frame.add_mask({.position = {32, 32}, .size = Vec2(40, 8), .layer = 0});
        frame.draw(
            {.position = {32, 32}, .material = waves, .custom = {0, 0, 0.5, 1}, .masked = Masked::inside});
        frame.draw(sprite);
        frame.draw({.texture = texture,
                    .position = {30, 52},
                    .size = Vec2(20, 14),
                    .slice = Slice{2, 2, 3, 3},
                    .material = waves});
        frame.draw(SpriteChunk(resources, {&sprite, 1}), Transform{.position = {0, 30}});
        frame.draw(grid, Transform{.position = {10, 22}}, style);
        frame.draw_triangles(triangle, {}, style);
        frame.draw(Mesh(triangle), Transform{.position = {4, 30}}, style);
        EXPECT_TRUE(same_picture(shim.render(frame), reference(frame), close)) << variant;
    }
}

TEST_F(Programs, TakeOneCallForSpritesThatDifferInCustom) {
    const MaterialId flash = material("return dio_Custom;", "uniform vec4 dio_Custom;");
    for (int i = 0; i < 1024; ++i) {
        const Pixel own = number_at(i % 32, i / 32);
        frame.draw({.position = {i % 32, i / 32},
                    .size = Vec2(1, 1),
                    .pivot = {0, 0},
                    .material = flash,
                    .custom = {own.r / 255.0, own.g / 255.0, own.b / 255.0, 1}});
    }
    frame.set_output({.size = {32, 32}});
    EXPECT_TRUE(same_picture(shim.render(frame), numbered({32, 32})));
    EXPECT_EQ(shim.calls["vkCmdPushConstants"], 1);
}

TEST_F(Programs, KeepAnIndexWithinItsArray) {
    const std::array<Color, 2> colors{{{1, 0, 0}, {0, 1, 0}}};
    frame.draw({.pivot = {0, 0},
                .material = material("return colors[(int(pixel.x) * 2 - 1) * 100000000];",
                                     "uniform vec4 colors[2];", {{"colors", colors}})});
    const Image picture = shim.render(frame);
    EXPECT_EQ(picture(0, 0), (Pixel{255, 0, 0, 255}));
    EXPECT_EQ(picture(1, 0), (Pixel{0, 255, 0, 255}));
}

TEST_F(Programs, MakeNothingOnTheDeviceWhenUniformsChange) {
    const MaterialId grey = material("return vec4(vec3(level / 255.0), 1);", "uniform float level;");
    const auto made = [&] {
        return shim.calls["vkCreateGraphicsPipelines"] + shim.calls["vkCreateBuffer"] +
               shim.calls["vkCreateImage"] + shim.calls["vkCreateDescriptorPool"];
    };
    int settled = 0;
    for (std::uint8_t level = 1; level < 8; ++level) {
        frame.clear();
        resources.set_uniform(grey, "level", level);
        frame.draw({.material = grey});
        EXPECT_EQ(shim.render(frame)(0, 0), (Pixel{level, level, level, 255}));
        settled = level == 3 ? made() : settled;
    }
    EXPECT_EQ(made(), settled);
}

TEST_F(Programs, FreeTheirPipelinesWhenTheyDie) {
    for (int i = 0; i < 4; ++i) {
        const MaterialId passing = material(fmt::format("return vec4({} / 255.0, 0, 0, 1);", i));
        frame.draw({.material = passing});
        EXPECT_EQ(shim.render(frame)(0, 0).r, i);
        frame.clear();
        resources.destroy(passing);
    }
    shim.draw(frame);
    shim.backend().finish();
    EXPECT_EQ(shim.calls["vkCreateGraphicsPipelines"], 4);
    EXPECT_EQ(shim.calls["vkDestroyPipeline"], 4);
}

TEST_F(Programs, InAChainTakeTurnsWithTwoPicturesAndFreeThemWhenItEnds) {
    frame.draw({.color = {0, 0, 0}});
    shim.draw(frame);
    const int images = shim.live("Image");
    const Shader brighten = shader("return Texel(tex, uv) + vec4(10, 0, 0, 0) / 255.0;");
    for (int i = 0; i < 9; ++i) {
        frame.add_post({.shader = brighten});
    }
    EXPECT_EQ(shim.render(frame)(0, 0), (Pixel{90, 0, 0, 255}));
    EXPECT_EQ(shim.live("Image"), images + 2);
    frame.clear();
    for (int i = 0; i < 130; ++i) {
        shim.draw(frame);
    }
    EXPECT_EQ(shim.live("Image"), images);
}

} // namespace
} // namespace diorama::test
