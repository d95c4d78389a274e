#include "support/errors.hpp"

#include <diorama/draw/resources.hpp>

#include <climits>
#include <limits>

namespace diorama::test {
namespace {

class Textures : public ::testing::Test {
protected:
    Resources resources;
    TextureId atlas = resources.add_texture(Image({16, 8}), Filter::nearest);
};

TEST_F(Textures, RegionsAreFoundByNameAndHaveTheirUprightUntrimmedSize) {
    const TextureId turned =
        resources.add_region(atlas, "b", {.stored = {0, 0, 3, 5}, .turn = Turn::clockwise});
    const TextureId trimmed =
        resources.add_region(atlas, "a", {.stored = {0, 0, 3, 5}, .size = {9, 7}, .trim_left = 6});
    EXPECT_EQ(resources.size(turned), (Size{5, 3}));
    EXPECT_EQ(resources.size(trimmed), (Size{9, 7}));
    EXPECT_EQ(resources.region(atlas, "a"), trimmed);
    EXPECT_EQ(resources.region_names(atlas), (std::vector<std::string>{"b", "a"}));
    EXPECT_FALSE(resources.find_region(atlas, "c"));
    EXPECT_TRUE(fails_with([&] { static_cast<void>(resources.region(atlas, "c")); }, {"\"c\""}));
    resources.set_sampler(atlas, {Filter::linear, Wrap::mirror});
    EXPECT_EQ(resources.sampler(turned), Sampler(Filter::linear, Wrap::mirror));
}

TEST_F(Textures, BadRegionsAreRefusedByName) {
    resources.add_region(atlas, "taken", {.stored = {0, 0, 1, 1}});
    EXPECT_TRUE(
        fails_with([&] { resources.add_region(atlas, "taken", {.stored = {0, 0, 1, 1}}); }, {"taken"}));
    const PixelRect some{0, 0, 4, 2};
    for (const Region& region :
         {Region{}, Region{{14, 0, 4, 2}}, Region{{INT_MAX, 0, INT_MAX, 2}}, Region{some, Turn::none, {3, 2}},
          Region{some, Turn::clockwise, {4, 2}}, Region{some, Turn::none, {5, 5}, 2, 0},
          Region{some, Turn::none, {5, 5}, 0, -1}, Region{some, Turn::none, {5, 5}, INT_MAX, 0},
          Region{some, Turn::none, {16385, 5}}}) {
        EXPECT_TRUE(fails_with([&] { resources.add_region(atlas, "door", region); }, {"door"}));
    }
    EXPECT_EQ(resources.region_names(atlas).size(), 1);
}

TEST_F(Textures, EmptyImagesAndUpdatesThatLeaveTheTextureAreRefused) {
    EXPECT_TRUE(fails_with([&] { resources.add_texture(Image()); }, {"empty"}));
    EXPECT_TRUE(fails_with([&] { resources.update_texture(atlas, Image({4, 4}), 13, 0); },
                           {"[13, 0, 4, 4]", "[0, 0, 16, 8]"}));
    EXPECT_TRUE(fails_with([&] { resources.update_texture(atlas, Image({4, 4}), 0, -1); }, {"update"}));
    EXPECT_TRUE(
        fails_with([&] { resources.update_texture(atlas, Image({4, 4}), INT_MAX, INT_MAX); }, {"update"}));
}

TEST_F(Textures, DestroyingOneFreesItAndMakesItAndItsRegionsStale) {
    const TextureId region = resources.add_region(atlas, "a", {.stored = {0, 0, 3, 5}});
    const std::size_t before = resources.texture_bytes();
    resources.destroy(atlas);
    EXPECT_EQ(before - resources.texture_bytes(), 16 * 8 * 4);
    EXPECT_TRUE(resources.contains(resources.add_texture(Image({1, 1}))));
    for (const TextureId stale : {atlas, region}) {
        EXPECT_FALSE(resources.contains(stale));
        EXPECT_TRUE(fails_with([&] { resources.destroy(stale); }, {"stale"}));
        EXPECT_TRUE(fails_with([&] { resources.update_texture(stale, Image({1, 1})); }, {"stale"}));
        EXPECT_TRUE(fails_with([&] { resources.set_sampler(stale, {}); }, {"stale"}));
        EXPECT_TRUE(
            fails_with([&] { resources.add_region(stale, "b", {.stored = {0, 0, 1, 1}}); }, {"stale"}));
        EXPECT_TRUE(fails_with([&] { static_cast<void>(resources.size(stale)); }, {"stale"}));
        EXPECT_TRUE(fails_with([&] { static_cast<void>(resources.find_region(stale, "a")); }, {"stale"}));
    }
}

TEST_F(Textures, NoneCannotBeChanged) {
    EXPECT_TRUE(fails_with([&] { resources.destroy(TextureId{}); }, {"no texture"}));
    EXPECT_TRUE(fails_with([&] { resources.update_texture({}, Image({1, 1})); }, {"no texture"}));
}

TEST(FrameFromUv, GivesTheNearestTexels) {
    EXPECT_EQ(frame_from_uv({30, 20}, {1.0 / 3, 0.25, 1.0 / 3, 0.5}), (PixelRect{10, 5, 10, 10}));
    EXPECT_EQ(frame_from_uv({10, 10}, {0.19, 0.21, 0.5, 0.5}), (PixelRect{2, 2, 5, 5}));
    EXPECT_TRUE(fails_with([] { frame_from_uv({4, 4}, {std::numeric_limits<double>::infinity(), 0, 1, 1}); },
                           {"uv"}));
}

TEST(Materials, AreCheckedAndTheBuiltInOnesAreFixed) {
    Resources resources;
    EXPECT_EQ(resources.material(Blend::multiply).blend, Blend::multiply);
    EXPECT_TRUE(fails_with([&] { resources.set_material(Blend::alpha, {}); }, {"built-in"}));
    EXPECT_TRUE(fails_with([&] { resources.destroy(MaterialId(Blend::opaque)); }, {"built-in"}));
    const MaterialId id = resources.add_material({Blend::opaque, 0.25F});
    for (const float cutoff : {-0.1F, 1.1F, std::numeric_limits<float>::quiet_NaN()}) {
        EXPECT_TRUE(fails_with([&] { resources.add_material({Blend::opaque, cutoff}); }, {"alpha_cutoff"}));
        EXPECT_TRUE(
            fails_with([&] { resources.set_material(id, {Blend::opaque, cutoff}); }, {"alpha_cutoff"}));
    }
    EXPECT_EQ(resources.material(id), (Material{Blend::opaque, 0.25F}));
    resources.destroy(id);
    EXPECT_TRUE(fails_with([&] { static_cast<void>(resources.material(id)); }, {"stale"}));
}

} // namespace
} // namespace diorama::test
