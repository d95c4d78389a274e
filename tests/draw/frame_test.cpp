#include "support/errors.hpp"

#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/draw/tile_grid.hpp>

#include <array>
#include <climits>
#include <functional>
#include <limits>
#include <vector>

namespace diorama::test {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr std::array not_finite{std::numeric_limits<double>::quiet_NaN(), endless, -endless};

template <class T>
using Faults = std::vector<std::pair<std::string_view, T>>;

/// Each sprite has one field that holds `x`, and comes with that field's name.
Faults<Sprite> sprites_with(double x) {
    return {{"position", {.position = {x, 0}}},     {"position", {.position = {0, 0, x}}},
            {"rotation", {.rotation = degrees(x)}}, {"scale", {.scale = {1, x}}},
            {"size", {.size = Vec2(x, 1)}},         {"pivot", {.pivot = {0, x}}},
            {"uv_offset", {.uv_offset = {x, 0}}},   {"uv_scale", {.uv_scale = {1, x}}},
            {"tile_size", {.tile_size = {x, 1}}},   {"tile_spacing", {.tile_spacing = {0, x}}},
            {"color", {.color = {1, x, 1}}},        {"color", {.color = {1, 1, 1, x}}},
            {"parallax", {.parallax = {x, 1}}},     {"sort_offset", {.sort_offset = {0, x}}},
            {"sort_key", {.sort_key = x}},          {"clip_rect", {.clip_rect = Rect(0, 0, x, 1)}}};
}

class Frames : public ::testing::Test {
protected:
    /// Every call that takes a sprite refuses this one, even straight after a good one that it resembles.
    void expect_refused(const Sprite& sprite, std::initializer_list<std::string_view> words) {
        const std::array pair{Sprite{.texture = texture}, sprite};
        const std::array both{Instance{.kind = 0}, Instance{.kind = 1}};
        const std::vector<std::function<void()>> calls{
            [&] { frame.draw(sprite); },
            [&] { frame.draw(sprite, Transform{.position = {1, 1}}); },
            [&] { frame.draw(pair); },
            [&] { frame.draw(pair, both); },
            [&] { frame.add_mask(sprite); },
            [&] { SpriteChunk(resources, pair); },
            [&] { SpriteChunk(resources, pair, both); }};
        for (std::size_t i = 0; i < calls.size(); ++i) {
            frame.draw(Sprite{});
            EXPECT_TRUE(fails_with(calls[i], words)) << "call " << i << ", " << *words.begin();
        }
    }

    Resources resources;
    TextureId texture = resources.add_texture(Image({16, 8}));
    Frame frame{resources, {.size = {100, 50}}};
    std::array<Vertex, 3> corners{Vertex{{0, 0}}, Vertex{{1, 0}}, Vertex{{0, 1}}};
    std::array<Vec2, 3> points{Vec2(0, 0), Vec2(1, 0), Vec2(0, 1)};
};

TEST_F(Frames, RefuseASpriteWithAnyNumberThatIsNotFiniteByItsName) {
    for (const double x : not_finite) {
        for (const auto& [field, sprite] : sprites_with(x)) {
            expect_refused(sprite, {field});
        }
    }
}

TEST_F(Frames, RefuseNegativeSizesAndOnesThatOverflow) {
    expect_refused({.size = Vec2(-1, 1)}, {"size", "-1"});
    expect_refused({.tile_size = {1, -2}}, {"tile_size", "-2"});
    expect_refused({.tile_spacing = {-3, 0}}, {"tile_spacing", "-3"});
    expect_refused({.scale = {1e200, 1}, .size = Vec2(1e200, 1)}, {"size"});
}

TEST_F(Frames, RefuseAFrameThatLeavesTheTextureAndGiveBothRectangles) {
    expect_refused({.texture = texture, .frame = PixelRect{12, 0, 5, 8}}, {"[12, 0, 5, 8]", "[0, 0, 16, 8]"});
    expect_refused(
        {.texture = texture, .frame = PixelRect{0, 4, 5, 5}, .frame_origin = FrameOrigin::bottom_left},
        {"[0, 4, 5, 5]", "[0, 0, 16, 8]"});
    for (const PixelRect part : {PixelRect{-1, 0, 2, 2},
                                 {0, 0, 0, 2},
                                 {4, 4, -2, 2},
                                 {INT_MAX, 0, INT_MAX, 1},
                                 {1, -INT_MAX, 1, INT_MAX}}) {
        expect_refused({.texture = texture, .frame = part}, {"frame"});
        expect_refused({.texture = texture, .frame = part, .frame_origin = FrameOrigin::bottom_left},
                       {"frame"});
    }
}

TEST_F(Frames, RefuseSlicesWiderThanTheFrame) {
    for (const Slice slice : {Slice{9, 0, 8, 0}, {0, 5, 0, 4}, {-1, 0, 0, 0}, {INT_MAX, 0, INT_MAX, 0}}) {
        expect_refused({.texture = texture, .slice = slice}, {"slice", "16 x 8"});
    }
}

TEST_F(Frames, RefuseStaleHandlesEvenWhenTheirSlotIsUsedAgain) {
    const TextureId gone = resources.add_texture(Image({4, 4}));
    const TextureId region = resources.add_region(gone, "part", {.stored = {0, 0, 2, 2}});
    const MaterialId material = resources.add_material({});
    const Mesh mesh({corners, {}, gone});
    const SpriteChunk chunk(resources, std::array{Sprite{.texture = gone}});
    TileGrid grid(resources, {.size = {1, 1}});
    grid.set({0, 0}, grid.add_tile({.texture = gone}));
    frame.draw({.texture = gone, .material = material});

    resources.destroy(gone);
    resources.destroy(material);
    EXPECT_TRUE(fails_with([&] { frame.draw({.texture = gone, .material = material}); }, {"stale"}));
    resources.add_texture(Image({4, 4}));
    resources.add_material({});
    for (const TextureId stale : {gone, region, TextureId{9999, 1}}) {
        expect_refused({.texture = stale}, {"texture", "stale"});
        EXPECT_TRUE(fails_with([&] { frame.draw_triangles({corners, {}, stale}); }, {"texture", "stale"}));
    }
    expect_refused({.material = material}, {"material", "stale"});
    EXPECT_TRUE(fails_with([&] { frame.draw(mesh); }, {"texture", "stale"}));
    EXPECT_TRUE(fails_with([&] { frame.draw(chunk); }, {"texture", "stale"}));
    EXPECT_TRUE(fails_with([&] { frame.draw(grid); }, {"texture", "stale"}));
}

TEST_F(Frames, RefuseWhatBelongsToOtherResources) {
    Resources other;
    expect_refused({.texture = other.add_texture(Image({16, 8}))}, {"Resources"});
    EXPECT_TRUE(
        fails_with([&] { frame.draw(SpriteChunk(other, std::array{Sprite{}})); }, {"chunk", "Resources"}));
    EXPECT_TRUE(fails_with([&] { frame.draw(TileGrid(other, {.size = {1, 1}})); }, {"grid", "Resources"}));
}

TEST_F(Frames, NameTheBadOneAmongMany) {
    const std::array kinds{Sprite{}, Sprite{}};
    EXPECT_TRUE(fails_with([&] { frame.draw(std::array{Sprite{}, Sprite{}, Sprite{.scale = {endless, 1}}}); },
                           {"sprite 2", "scale"}));
    for (const double x : not_finite) {
        const Faults<Instance> faults{{"kind", {.kind = 2}},
                                      {"position", {.position = {0, 0, x}}},
                                      {"rotation", {.rotation = degrees(x)}},
                                      {"scale", {.scale = {x, 1}}},
                                      {"color", {.color = {x, 1, 1}}}};
        for (const auto& [field, instance] : faults) {
            const std::array instances{Instance{}, instance};
            EXPECT_TRUE(fails_with([&] { frame.draw(kinds, instances); }, {"instance 1", field}));
            EXPECT_TRUE(fails_with([&] { SpriteChunk(resources, kinds, instances); }, {"instance 1", field}));
        }
    }
}

TEST_F(Frames, RefuseShapesAndPlacesThatAreNotFinite) {
    const Mesh mesh({corners});
    const SpriteChunk chunk(resources, std::array{Sprite{}});
    const TileGrid grid(resources, {.size = {1, 1}});
    for (const double x : not_finite) {
        const Affine place({1, 0}, {x, 1}, {});
        const Style style{.parallax = {x, 1}};
        const Faults<std::function<void()>> faults{
            {"transform", [&] { frame.draw(Sprite{}, place); }},
            {"transform", [&] { frame.draw(mesh, place); }},
            {"transform", [&] { frame.draw(chunk, place); }},
            {"transform", [&] { frame.draw(grid, place); }},
            {"transform", [&] { frame.draw_triangles({corners}, place); }},
            {"transform", [&] { frame.add_hit_area({}, place); }},
            {"parallax", [&] { frame.draw(mesh, {}, style); }},
            {"parallax", [&] { frame.draw(grid, {}, style); }},
            {"parallax", [&] { frame.draw_polygon_outline(points, 1, style); }},
            {"rectangle", [&] { frame.draw_rect({x, 0, 1, 1}); }},
            {"rectangle", [&] { frame.draw_rect_outline({0, 0, 1, x}); }},
            {"width", [&] { frame.draw_rect_outline({0, 0, 1, 1}, x); }},
            {"line", [&] { frame.draw_line({0, 0}, {x, 0}); }},
            {"width", [&] { frame.draw_line({0, 0}, {1, 0}, x); }},
            {"polygon", [&] { frame.draw_polygon_outline(std::array{Vec2(0, 0), Vec2(1, 0), Vec2(0, x)}); }},
            {"position", [&] { frame.begin_group({}, {0, x}); }},
            {"alpha_cutoff", [&] { frame.add_mask({}, {.alpha_cutoff = static_cast<float>(x)}); }},
            {"hit area", [&] { frame.add_hit_area({.size = {x, 1}}); }},
            {"bounds", [&] { static_cast<void>(frame.visible({x, 0, 1, 1})); }}};
        for (const auto& [word, call] : faults) {
            EXPECT_TRUE(fails_with(call, {word})) << word;
        }
    }
}

TEST_F(Frames, RefuseShapesThatMakeNoSense) {
    EXPECT_TRUE(fails_with([&] { frame.draw_rect({0, 0, -4, 1}); }, {"size", "-4"}));
    EXPECT_TRUE(fails_with([&] { frame.draw_line({0, 0}, {1, 0}, -2); }, {"width", "-2"}));
    EXPECT_TRUE(fails_with([&] { frame.draw_polygon_outline(std::span(points).first(2)); }, {"3 points"}));
    EXPECT_TRUE(fails_with([&] { frame.add_hit_area({.type = HitAreaType::polygon}); }, {"3 points"}));
    EXPECT_TRUE(fails_with([&] { frame.add_mask({}, {.alpha_cutoff = 1.5F}); }, {"alpha_cutoff", "1.5"}));
}

TEST_F(Frames, RefuseBadTriangles) {
    const auto expect_bad = [&](const Triangles& triangles, std::initializer_list<std::string_view> words) {
        EXPECT_TRUE(fails_with([&] { frame.draw_triangles(triangles); }, words));
        EXPECT_TRUE(fails_with([&] { Mesh{triangles}; }, words));
    };
    expect_bad({corners, std::array{0U, 1U, 3U}}, {"indices[2]", "3 vertices"});
    expect_bad({corners, std::array{0U, 1U}}, {"three", "indices"});
    expect_bad({std::span(corners).first(2)}, {"three", "vertices"});
    for (const double x : not_finite) {
        for (const auto& [field, vertex] :
             Faults<Vertex>{{"position", {{x, 0}}}, {"uv", {{}, {0, x}}}, {"color", {{}, {}, {x, 1, 1}}}}) {
            expect_bad({std::array{corners[0], vertex, corners[2]}}, {"[1]", field});
        }
    }
}

TEST_F(Frames, RefuseUnbalancedGroupsAndOnesPastTheLimitUntilCleared) {
    EXPECT_TRUE(fails_with([&] { frame.end_group(); }, {"end_group", "begin_group"}));
    for (int level = 0; level < 256; ++level) {
        frame.begin_group({});
    }
    EXPECT_TRUE(fails_with([&] { frame.begin_group({}); }, {"256"}));
    frame.clear();
    EXPECT_TRUE(fails_with([&] { frame.end_group(); }, {"end_group"}));
}

TEST_F(Frames, RefuseBadOutputsAndViewsAndKeepTheOldOnes) {
    const Faults<Output> outputs{{"size", {.size = {0, 5}}},
                                 {"16384", {.size = {16385, 5}}},
                                 {"16384", {.size = {20000, 5}, .region = PixelRect{0, 0, 16385, 1}}},
                                 {"limit", {.size = {INT_MAX, 5}, .region = PixelRect{0, 0, 1, 1}}},
                                 {"scale", {.scale = 0}},
                                 {"scale", {.scale = endless}},
                                 {"region", {.size = {9, 9}, .region = PixelRect{5, 5, 5, 4}}},
                                 {"region", {.region = PixelRect{}}}};
    for (const auto& [word, output] : outputs) {
        EXPECT_TRUE(fails_with([&] { frame.set_output(output); }, {word}));
        EXPECT_TRUE(fails_with([&] { Frame(resources, output); }, {word}));
        EXPECT_TRUE(fails_with([&] { Viewport(output, {}); }, {word}));
    }
    const Faults<View> views{{"size", {.size = {-1, 5}}},
                             {"size", {.size = {0, 5}}},
                             {"size", {.size = {endless, 5}}},
                             {"background", {.background = {endless, 0, 0}}},
                             {"bars", {.bars = {endless, 0, 0}}}};
    for (const auto& [word, view] : views) {
        EXPECT_TRUE(fails_with([&] { frame.set_view(view); }, {word}));
        EXPECT_TRUE(fails_with([&] { Frame(resources, {}, view); }, {word}));
    }
    EXPECT_EQ(frame.output().size, (Size{100, 50}));
    EXPECT_EQ(frame.view(), View{});
}

TEST_F(Frames, RefuseBadCamerasAndKeepTheOldOnes) {
    Faults<Camera> faults{{"zoom", {.zoom = 0}},
                          {"zoom", {.zoom = -1}},
                          {"viewport", {.viewport = {0, 0, 0, 1}}},
                          {"layers", {.layers = {5, 4}}},
                          {"fov", {.fov = degrees(180)}},
                          {"fov", {.fov = degrees(0)}},
                          {"near", {.near_plane = 0}},
                          {"far", {.projection = Projection::perspective, .near_plane = 9, .far_plane = 5}}};
    for (const double x : not_finite) {
        faults.insert(faults.end(), {{"position", {.position = {x, 0}}},
                                     {"rotation", {.rotation = degrees(x)}},
                                     {"zoom", {.zoom = x}},
                                     {"viewport", {.viewport = {x, 0, 1, 1}}},
                                     {"pitch", {.pitch = degrees(x)}},
                                     {"yaw", {.yaw = degrees(x)}},
                                     {"far", {.far_plane = x}}});
    }
    frame.set_camera({.zoom = 3});
    for (const auto& [field, camera] : faults) {
        EXPECT_TRUE(fails_with([&] { frame.set_cameras(std::array{Camera{}, camera}); }, {field}));
        EXPECT_TRUE(fails_with([&] { validate(camera); }, {field}));
        EXPECT_TRUE(fails_with([&] { Viewport({}, {}, camera); }, {field}));
    }
    frame.clear();
    ASSERT_EQ(frame.cameras().size(), 1);
    EXPECT_EQ(frame.cameras()[0].zoom, 3);
}

TEST_F(Frames, KnowWhatAnyCameraMightSeeInEachSpaceAndParallax) {
    frame.set_cameras(
        std::array{Camera{.position = {1000, 0}},
                   Camera{.position = {0, 5000}, .viewport = {0, 0, 0.2, 0.2}, .layers = {0, 300}}});
    EXPECT_TRUE(frame.visible({1049, 0, 5, 5}));
    EXPECT_FALSE(frame.visible({1060, 0, 5, 5}));
    EXPECT_TRUE(frame.visible({0, 5000, 1, 1}));
    EXPECT_FALSE(frame.visible({0, 5000, 1, 1}, {.layer = 301}));
    EXPECT_TRUE(frame.visible({500, 0, 1, 1}, {.parallax = {0.5, 0.5}}));
    EXPECT_FALSE(frame.visible({1000, 0, 1, 1}, {.parallax = {0.5, 0.5}}));
    EXPECT_TRUE(frame.visible({90, 40, 1, 1}, {.space = Space::view}));
    EXPECT_FALSE(frame.visible({1000, 0, 1, 1}, {.space = Space::screen}));
    frame.layers()[layer::entities].visible = false;
    EXPECT_FALSE(frame.visible({1000, 0, 5, 5}));
}

} // namespace
} // namespace diorama::test
