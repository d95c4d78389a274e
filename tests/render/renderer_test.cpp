#include "random_scene.hpp"
#include "stage.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"

#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/draw/tile_grid.hpp>

#include <limits>

namespace diorama::test {
namespace {

using Outputs = Stage;
DIORAMA_ON_EVERY_BACKEND(Outputs);

TEST_P(Outputs, ARegionIsACropOfTheWhole) {
    Dice dice(25);
    for (int seed = 0; seed < (on_gpu() ? 20 : 120); ++seed) {
        Frame frame = random_scene(resources, seed);
        const Image whole = render(frame);
        Output output = frame.output();
        const int x = dice.whole(0, whole.width() / 2);
        const int y = dice.whole(0, whole.height() / 2);
        output.region = {x, y, dice.whole(whole.width() / 4, whole.width() - x),
                         dice.whole(whole.height() / 4, whole.height() - y)};
        frame.set_output(output);
        EXPECT_TRUE(
            same_picture(render(frame), whole.crop(*output.region), but_for_edges(0, random_scene_stack)))
            << seed;
    }
}

TEST_P(Outputs, ARegionKeepsTheOrderThatDrawsOutsideItGiveADepthLayer) {
    Frame frame(resources, {.size = {64, 64}});
    frame.set_camera({.projection = Projection::perspective, .pitch = degrees(30)});
    frame.layers()[layer::entities].sort = Sort::depth;
    // The far sprite stands on top of the roof, which is therefore painted before it, and so before the near
    // one.
    const Vec2 size(8, 8);
    frame.draw({.position = {-24, -30, 6}, .size = size, .facing = Facing::camera});
    frame.draw({.position = {10, 0, 0}, .size = size, .facing = Facing::camera, .color = {1, 0, 0}});
    frame.draw({.position = {10, 2, 5}, .size = size, .color = {0, 0, 1}});
    const Image whole = render(frame);
    const PixelRect region{34, 24, 20, 16};
    frame.set_output({.size = {64, 64}, .region = region});
    EXPECT_TRUE(same_picture(render(frame), whole.crop(region), but_for_edges(0, 1)));
}

TEST_P(Outputs, ARegionMayBeCutFromOneTooLargeToDrawWhole) {
    const Image image = confetti({8, 8});
    for (const bool pixel_art : {false, true}) {
        Frame frame(resources, {.size = {400'000, 200'000}, .region = PixelRect{399'000, 150'000, 20, 20}},
                    {.size = {200'000, 100'000}, .pixel_art = pixel_art});
        frame.draw({.texture = add(image), .position = {199'501, 74'999}, .pivot = {0, 0}});
        EXPECT_TRUE(same_picture(render(frame), pasted(Image({20, 20}), enlarged(image, 2), 2, -2), within()))
            << pixel_art;
    }
}

TEST_P(Outputs, ABufferGetsPremultipliedPixelsInItsFormatAndItsPaddingIsLeftAlone) {
    const Image image = lace({67, 66});
    Frame frame(resources, {.size = image.size()});
    frame.draw({.texture = add(image), .pivot = {0, 0}});
    for (const PixelFormat format : {PixelFormat::rgba, PixelFormat::bgra}) {
        for (const int padding : {0, 3}) {
            // Opaque pictures of the colour bytes, so that they are compared as they are.
            const auto stored = [&](int x, int y) {
                const Shade shade = shade_of(image(x, y));
                return pixel_of(format == PixelFormat::bgra ? Shade{shade[2], shade[1], shade[0], 255}
                                                            : Shade{shade[0], shade[1], shade[2], 255});
            };
            std::vector<std::uint32_t> words(std::size_t{67} * (67 + padding), 0xffff00ff);
            renderer().draw(frame, {words.data(), image.size(),
                                    padding == 0 ? 0 : std::size_t{4} * (67 + padding), format});
            Image memory({67 + padding, 67},
                         {reinterpret_cast<const std::uint8_t*>(words.data()), words.size() * 4});
            for (int i = 0; i < image.size().area(); ++i) {
                ASSERT_NEAR(std::exchange(memory(i % 67, i / 67).a, 255), image.pixels()[i].a,
                            within().levels);
            }
            EXPECT_TRUE(same_picture(
                memory, pasted(Image(memory.size(), magenta), paint(image.size(), stored), 0, 0), within()));
        }
    }
}

TEST_P(Outputs, ReadGivesTheLastPictureEvenAfterItsFrameIsCleared) {
    Frame frame(resources);
    for (const int side : {70, 9, 130}) {
        frame.set_output({.size = {side, 5}});
        for (const Pixel pixel : {red, green, blue}) {
            frame.draw(block({0, 0, pixel == blue ? 4 : 200, 5}, pixel));
            renderer().draw(frame);
            frame.clear();
        }
        EXPECT_TRUE(same_picture(renderer().read(), filled(Image({side, 5}), {0, 0, 4, 5}, blue)));
    }
}

TEST_P(Outputs, ABadBufferIsRefused) {
    const Frame frame(resources, {.size = {4, 4}});
    std::vector<std::uint32_t> words(64);
    EXPECT_TRUE(fails_with([&] { renderer().draw(frame, {nullptr, {4, 4}}); }, {"buffer"}));
    EXPECT_TRUE(fails_with([&] { renderer().draw(frame, {words.data(), {4, 3}}); }, {"4 x 3", "4 x 4"}));
    EXPECT_TRUE(fails_with([&] { renderer().draw(frame, {words.data(), {4, 4}, 12}); }, {"pitch"}));
    EXPECT_TRUE(fails_with([&] { renderer().draw(frame, {words.data(), {4, 4}, 18}); }, {"pitch"}));
}

TEST_P(Outputs, AFrameWithAnOpenGroupIsRefusedAndDrawsOnceItIsClosed) {
    Frame frame(resources, {.size = {1, 1}});
    frame.begin_group({});
    frame.draw(Sprite{});
    EXPECT_TRUE(fails_with([&] { render(frame); }, {"group"}));
    frame.end_group();
    EXPECT_TRUE(same_picture(render(frame), sketch({"w"})));
}

TEST_P(Outputs, ALayerWhoseParallaxIsNotFiniteIsRefused) {
    Frame frame(resources, {.size = {1, 1}});
    frame.set_camera({});
    frame.draw(Sprite{});
    frame.layers()["entities"].parallax.x = std::numeric_limits<double>::quiet_NaN();
    EXPECT_TRUE(fails_with([&] { render(frame); }, {"parallax"}));
}

TEST_P(Outputs, ARefusedDrawLeavesTheFrameFitToGoOnWith) {
    Frame frame(resources, {.size = {3, 1}});
    frame.draw(block({0, 0, 1, 1}, red));
    const Sprite bad{.texture = add(sketch({"m"})), .frame = PixelRect{0, 0, 2, 2}};
    EXPECT_TRUE(fails_with([&] { frame.draw(bad); }, {"frame"}));
    EXPECT_TRUE(fails_with([&] { frame.add_mask(bad); }, {"frame"}));
    EXPECT_TRUE(
        fails_with([&] { frame.draw(std::array{Sprite{}}, std::array{Instance{.kind = 1}}); }, {"kind"}));
    frame.draw(block({2, 0, 1, 1}, blue, {.order = 1, .masked = Masked::inside}));
    EXPECT_TRUE(same_picture(render(frame), sketch({"r.b"})));
}

using Counters = Stage;
DIORAMA_ON_EVERY_BACKEND(Counters);

TEST_P(Counters, CountWhatIsDrawnAndWhatIsCulledAsTheNullBackendDoes) {
    TileGrid grid(resources, {{10, 10}, {8, 8}});
    grid.set({0, 0, 10, 10}, std::vector<std::uint32_t>(100, grid.add_tile(block({0, 0, 8, 8}))));
    const std::array sprites{block({1, 1, 4, 4}), block({-3, 9, 4, 4}), block({500, 0, 4, 4})};
    Frame frame(resources, {.size = {20, 12}});
    frame.draw(sprites);
    frame.draw(SpriteChunk(resources, sprites));
    frame.draw(grid, Transform{.position = {-2, -2}});
    add(Image({5, 3}));

    Renderer null({.backend = Backend::null});
    EXPECT_TRUE(same_picture(null.render(frame), Image({20, 12})));
    render(frame);
    for (const Stats& stats : {renderer().stats(), null.stats()}) {
        EXPECT_EQ(stats.sprites, 2 + 2 + 3 * 2);
        EXPECT_EQ(stats.culled, 1 + 1 + 100 - 3 * 2);
        EXPECT_EQ(stats.passes, 1);
        EXPECT_EQ(stats.batches, null.batches().size());
        EXPECT_GE(resources.texture_bytes(), 5 * 3 * 4);
    }
}

TEST_P(Counters, EachBatchSaysWhyItEnded) {
    Frame frame(resources, {.size = {8, 8}});
    const Rect all(0, 0, 8, 8);
    frame.add_mask(block(all));
    frame.draw(block(all, red, {.layer = 1}));
    frame.draw(block(all, green, {.layer = 2, .space = Space::view}));
    frame.draw(block(all, red, {.layer = 3, .material = Blend::additive}));
    frame.draw(block(all, red, {.layer = 4, .material = Blend::additive, .clip_rect = Rect(1, 1, 4, 4)}));
    frame.draw(block(all, red,
                     {.layer = 400,
                      .material = Blend::additive,
                      .masked = Masked::inside,
                      .clip_rect = Rect(1, 1, 4, 4)}));
    render(frame);
    std::vector<std::tuple<std::size_t, int, std::string_view>> batches;
    for (const BatchInfo& batch : renderer().batches()) {
        batches.emplace_back(batch.draws, batch.layer, batch.ended);
    }
    ASSERT_EQ(batches.size(), 4);
    batches.pop_back();
    EXPECT_EQ(batches, (decltype(batches){{2, 1, "material"}, {1, 3, "clip"}, {1, 4, "mask"}}));
}

TEST_P(Counters, TheOverdrawViewBrightensWithEachDrawWhateverItsColour) {
    const std::vector<Sprite> stack{block({1, 0, 4, 1}, black), block({2, 0, 2, 1}, red),
                                    block({3, 0, 1, 1}, blue), block({5, 0, 1, 1}, white)};
    renderer().set_debug_view(DebugView::overdraw);
    const Image heat = draw({6, 1}, stack);
    const auto brightness = [&](int x) { return heat(x, 0).r + heat(x, 0).g + heat(x, 0).b; };
    EXPECT_LT(brightness(0), brightness(1));
    EXPECT_LT(brightness(1), brightness(2));
    EXPECT_LT(brightness(2), brightness(3));
    EXPECT_EQ(heat(1, 0), heat(5, 0));
    renderer().set_debug_view(DebugView::none);
    EXPECT_TRUE(same_picture(draw({6, 1}, stack), sketch({".krbkw"})));
}

TEST_P(Counters, TheBatchViewGivesEachBatchItsOwnTint) {
    renderer().set_debug_view(DebugView::batches);
    const Image tints = draw({3, 1}, {block({0, 0, 1, 1}), block({1, 0, 1, 1}),
                                      block({2, 0, 1, 1}, white, {.order = 1, .material = Blend::opaque})});
    EXPECT_EQ(tints(0, 0), tints(1, 0));
    EXPECT_NE(tints(1, 0), tints(2, 0));
}

TEST_P(Counters, ASteadyFrameAllocatesNothing) {
    RendererOptions options = options_for(GetParam());
    options.validate = false;
    Renderer unvalidated(options);
    for (int seed = 0; seed < 12; ++seed) {
        const RandomScene scene(resources, seed);
        Frame frame = scene.blank_frame();
        const auto play = [&] {
            for (int i = 0; i < 4; ++i) {
                frame.clear();
                scene.draw(frame);
                unvalidated.draw(frame);
                unvalidated.finish();
            }
        };
        const auto count = [&] { return on_gpu() ? count_allocations_here(play) : count_allocations(play); };
        const std::size_t warming_up = count();
        EXPECT_GT(warming_up, 0);
        EXPECT_EQ(count(), 0) << seed;
    }
}

TEST(Renderers, SayWhatTheyAre) {
    const std::vector<std::string> sets = Renderer::instruction_sets();
    ASSERT_GE(sets.size(), 2);
    EXPECT_EQ(sets.back(), "scalar");
    const Renderer best({.threads = 3});
    EXPECT_EQ(std::tuple(best.backend(), best.device(), best.threads()),
              std::tuple(Backend::cpu, sets.front(), 3));
    for (const std::string& set : sets) {
        EXPECT_EQ(Renderer({.threads = 1, .simd = set}).device(), set);
    }
    EXPECT_EQ(Renderer({.threads = 3, .simd = "scalar"}).threads(), 1);
    EXPECT_EQ(Renderer({.backend = Backend::null}).device(), "");
}

TEST(Renderers, RefuseOptionsThatCannotBeMet) {
    EXPECT_TRUE(fails_with([] { Renderer({.simd = "mmx9"}); }, {"mmx9", "scalar"}));
    EXPECT_TRUE(fails_with([] { Renderer({.threads = -1}); }, {"threads", "-1"}));
    EXPECT_TRUE(fails_with([] { Renderer({.threads = 1'000'000}); }, {"threads", "1000000"}));
    EXPECT_TRUE(fails_with([] { Renderer().read(); }, {"draw"}));
}

} // namespace
} // namespace diorama::test
