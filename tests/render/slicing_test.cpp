#include "stage.hpp"

namespace diorama::test {
namespace {

using Tiling = Stage;
DIORAMA_ON_EVERY_BACKEND(Tiling);

TEST_P(Tiling, RepeatsFromTheTopLeftAndCutsTheLastCopyWhicheverWayIsUp) {
    const Sprite sprite{
        .texture = add(sketch({"rg", "bw"})), .size = Vec2(5, 3), .pivot = {0, 0}, .tile_size = {2, 2}};
    for (const bool y_up : {false, true}) {
        EXPECT_TRUE(
            same_picture(draw({5, 3}, {sprite}, {.y_up = y_up}), sketch({"rgrgr", "bwbwb", "rgrgr"})));
    }
}

TEST_P(Tiling, LeavesTheSpacingEmptyAndFlipsTheFinishedPattern) {
    Sprite sprite{.texture = add(sketch({"rg", "bw"})),
                  .size = Vec2(7, 5),
                  .pivot = {0, 0},
                  .tile_size = {2, 2},
                  .tile_spacing = {1, 2}};
    const Image expected = sketch({"rg.rg.r", "bw.bw.b", ".......", ".......", "rg.rg.r"});
    EXPECT_TRUE(same_picture(draw({7, 5}, {sprite}), expected));
    sprite.flip_x = true;
    sprite.flip_y = true;
    EXPECT_TRUE(same_picture(draw({7, 5}, {sprite}), flipped_x(flipped_y(expected))));
    sprite.material = resources.add_material({Blend::opaque, 0});
    EXPECT_TRUE(same_picture(draw({7, 5}, {sprite}), flipped_x(flipped_y(expected))));
}

TEST_P(Tiling, AnAxisWithNoTileSizeIsStretched) {
    const Sprite sprite{
        .texture = add(sketch({"rg", "bw"})), .size = Vec2(5, 4), .pivot = {0, 0}, .tile_size = {2, 0}};
    EXPECT_TRUE(same_picture(draw({5, 4}, {sprite}), sketch({"rgrgr", "rgrgr", "bwbwb", "bwbwb"})));
}

TEST_P(Tiling, TiesGoRightAndDownAcrossCopiesAndGaps) {
    for (int way = 0; way < 8; ++way) {
        const Sprite sprite{.position = {20.5, 20.5},
                            .rotation = degrees(way % 4 * 90),
                            .size = Vec2(34, 30),
                            .flip_x = way >= 4,
                            .tile_size = {9, 6},
                            .tile_spacing = {2, 0}};
        EXPECT_TRUE(is_as_modelled({41, 41}, sprite, {confetti({3, 2})})) << way;
    }
}

TEST_P(Tiling, AVastFloorCostsOnlyWhatIsSeenAndKeepsItsPattern) {
    const Sprite floor{
        .position = {-3e6, -2e6}, .size = Vec2(1e7, 1e7), .pivot = {0, 0}, .tile_size = {7, 6}};
    EXPECT_TRUE(is_as_modelled({40, 40}, floor, {confetti({7, 3})}));
}

TEST_P(Tiling, RandomPatternsFollowTheRules) {
    Dice dice(7);
    for (int round = 0; round < 24; ++round) {
        const Sprite sprite{.frame = PixelRect{1, 2, 5, 4},
                            .position = dice.point(30, 40),
                            .rotation = degrees(round < 8 ? 0 : dice.real(0, 360)),
                            .scale = dice.point(1, 2),
                            .size = dice.point(20, 40),
                            .flip_x = dice.one_in(2),
                            .flip_y = dice.one_in(2),
                            .tile_size = dice.point(5, 14),
                            .tile_spacing = dice.among({Vec2(), dice.point(0.5, 3)})};
        EXPECT_TRUE(is_as_modelled({70, 70}, sprite,
                                   {lace({8, 8}, round), round % 2 == 0 ? Filter::nearest : Filter::linear},
                                   subpixel))
            << round;
    }
}

class NineSlice : public Stage {
protected:
    Sprite panel{.texture = add(sketch({"rgbww", "kwmrg", "bbgkr"})),
                 .size = Vec2(7, 4),
                 .pivot = {0, 0},
                 .slice = Slice{1, 1, 2, 1}};
    Image stretched = sketch({"rggbbww", "kwwmmrg", "kwwmmrg", "bbbggkr"});
};
DIORAMA_ON_EVERY_BACKEND(NineSlice);

TEST_P(NineSlice, KeepsItsCornersAndStretchesTheRestWhicheverWayIsUp) {
    EXPECT_TRUE(same_picture(draw({7, 4}, {panel}), stretched));
    EXPECT_TRUE(same_picture(draw({7, 4}, {panel}, {.y_up = true}), stretched));
}

TEST_P(NineSlice, TilesItsEdgesAndCentreAndCutsTheLastCopy) {
    panel.slice_fill = SliceFill::tile;
    panel.size = Vec2(8, 4);
    EXPECT_TRUE(
        same_picture(draw({8, 4}, {panel}), sketch({"rgbgbgww", "kwmwmwrg", "kwmwmwrg", "bbgbgbkr"})));
}

TEST_P(NineSlice, IsFlippedAndScaledWhenFinishedAndBeatsTileSize) {
    panel.flip_x = true;
    panel.scale = {3, 3};
    panel.tile_size = {2, 2};
    EXPECT_TRUE(same_picture(draw({21, 12}, {panel}), enlarged(flipped_x(stretched), 3)));
}

TEST_P(NineSlice, BordersThatDoNotFitShrinkTogether) {
    const Image image = enlarged(sketch({"rmgg", "mmmm", "bmww", "bmww"}), 2);
    const Sprite small{
        .texture = add(image), .size = Vec2(3, 3), .pivot = {0, 0}, .slice = Slice{2, 2, 4, 4}};
    EXPECT_TRUE(same_picture(draw({3, 3}, {small}), sketch({"rgg", "bww", "bww"})));
}

TEST_P(NineSlice, FilteringNeverLeavesACellWhateverTheWrap) {
    resources.set_sampler(panel.texture, {Filter::linear, Wrap::repeat});
    panel.slice = Slice{1, 1, 1, 1};
    panel.frame = PixelRect{0, 0, 3, 3};
    panel.scale = {4, 4};
    EXPECT_TRUE(same_picture(draw({28, 16}, {panel}),
                             enlarged(sketch({"rgggggb", "kwwwwwm", "kwwwwwm", "bbbbbbg"}), 4), within()));
}

TEST_P(NineSlice, CellsNeitherGapNorOverlapAtAnyAngle) {
    const Pixel veil{255, 255, 255, 128};
    const TextureId texture = add(Image({9, 9}, veil), Filter::linear);
    Dice dice(8);
    for (int round = 0; round < 30; ++round) {
        const Sprite sprite{.texture = texture,
                            .position = dice.point(30, 34),
                            .rotation = degrees(dice.real(0, 360)),
                            .scale = dice.point(11, 13),
                            .size = Vec2(10, 11),
                            .slice = Slice{4, 4, 4, 4},
                            .slice_fill = dice.among({SliceFill::stretch, SliceFill::tile})};
        EXPECT_TRUE(same_picture(draw({64, 64}, {sprite}), Image({64, 64}, veil), within())) << round;
    }
}

TEST_P(NineSlice, RandomPanelsFollowTheRules) {
    Dice dice(9);
    for (int round = 0; round < 32; ++round) {
        const Sprite sprite{.frame = PixelRect{1, 2, 10, 9},
                            .position = dice.point(30, 40),
                            .rotation = degrees(round < 12 ? 0 : dice.real(0, 360)),
                            .scale = dice.point(1, 3),
                            .size = dice.point(10, 24),
                            .pivot = dice.point(0.2, 0.8),
                            .flip_x = dice.one_in(2),
                            .flip_y = dice.one_in(2),
                            .slice =
                                Slice{dice.whole(0, 4), dice.whole(0, 3), dice.whole(0, 3), dice.whole(0, 4)},
                            .slice_fill = dice.among({SliceFill::stretch, SliceFill::tile})};
        EXPECT_TRUE(is_as_modelled({70, 70}, sprite,
                                   {lace({12, 12}, round), round % 2 == 0 ? Filter::nearest : Filter::linear},
                                   subpixel))
            << round;
    }
}

} // namespace
} // namespace diorama::test
