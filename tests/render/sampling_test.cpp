#include "stage.hpp"

namespace diorama::test {
namespace {

using Nearest = Stage;
DIORAMA_ON_EVERY_BACKEND(Nearest);

TEST_P(Nearest, ScaleThreeGivesExactBlocks) {
    const Image image = lace({29, 23});
    const Sprite sprite{.texture = add(image), .scale = {3, 3}, .pivot = {0, 0}};
    EXPECT_TRUE(same_picture(draw({87, 69}, {sprite}), enlarged(image, 3), within()));
}

TEST_P(Nearest, AtHalfScaleEveryCentreIsATieAndTakesTheTexelRightAndBelowOnTheScreen) {
    const Image image = confetti({12, 12});
    const TextureId texture = add(image);
    for (int way = 0; way < 8; ++way) {
        const Sprite sprite{.texture = texture,
                            .position = {3, 3},
                            .rotation = degrees(way % 4 * 90),
                            .scale = {0.5, 0.5},
                            .flip_x = way >= 4};
        const Image on_screen = turned_clockwise(way >= 4 ? flipped_x(image) : image, way % 4);
        const Image expected = paint({6, 6}, [&](int x, int y) { return on_screen(2 * x + 1, 2 * y + 1); });
        EXPECT_TRUE(same_picture(draw({6, 6}, {sprite}), expected, within())) << way;
    }
}

TEST_P(Nearest, TiesGoRightAndDownHoweverTheSpriteIsScaledFlippedOrTurned) {
    const Texels texels{confetti({19, 14})};
    for (const double scale : {1.0, 3.0, 1.5, 5.0, 0.5}) {
        for (int way = 0; way < 16; ++way) {
            const Sprite sprite{.frame = PixelRect{3, 1, 14, 10},
                                .position = {40.5, 37.5},
                                .rotation = degrees(way % 4 * 90),
                                .scale = {scale, scale},
                                .flip_x = (way & 4) != 0,
                                .flip_y = (way & 8) != 0};
            EXPECT_TRUE(is_as_modelled({80, 76}, sprite, texels)) << "scale " << scale << ", way " << way;
        }
    }
}

TEST_P(Nearest, TiesHoldAlongAWideSpriteAndUnderAMirroredOrTurnedWorld) {
    const Texels texels{confetti({700, 2})};
    const Sprite sprite{.position = {0.5, 0.5}, .scale = {3, 3}, .pivot = {0, 0}};
    EXPECT_TRUE(is_as_modelled({2102, 8}, sprite, texels));

    const Sprite centred{.texture = add(texels), .position = {0.5, 0.5}, .scale = {3, 3}};
    const Rule mirrored = [&](Vec2 p) { return sprite_at(centred, texels, {p.x - 20, 5 - p.y}, true); };
    EXPECT_TRUE(follows(draw({40, 10}, {centred}, {.y_up = true}, Camera{}), mirrored, within()));
    const Rule turned = [&](Vec2 p) { return sprite_at(centred, texels, Vec2(20, 5) - p); };
    EXPECT_TRUE(follows(draw({40, 10}, {centred}, {}, Camera{.rotation = degrees(180)}), turned, within()));
}

using Linear = Stage;
DIORAMA_ON_EVERY_BACKEND(Linear);

TEST_P(Linear, MixesTheNearestTexelCentresAndHoldsTheEdges) {
    const Sprite sprite{.texture = add(sketch({"kw"}), Filter::linear), .scale = {2, 1}, .pivot = {0, 0}};
    Image expected = sketch({"kkww"});
    expected(1, 0) = {64, 64, 64, 255};
    expected(2, 0) = {191, 191, 191, 255};
    EXPECT_TRUE(same_picture(draw({4, 1}, {sprite}), expected, within()));
}

TEST_P(Linear, MixesPremultipliedColours) {
    Image image = sketch({"rg"});
    image(1, 0).a = 0;
    const Sprite sprite{.texture = add(image, Filter::linear), .scale = {2, 1}, .pivot = {0, 0}};
    EXPECT_TRUE(same_pixel(draw({4, 1}, {sprite})(2, 0), {255, 0, 0, 64}, within()));
}

TEST_P(Linear, FollowsTheFormulaWhenShiftedEnlargedOrReduced) {
    const Texels texels{lace({40, 36}), Filter::linear};
    for (const double scale : {1.0, 2.0, 4.0, 0.5, 0.25}) {
        for (const Vec2 shift : {Vec2(0, 0), Vec2(0.5, 0), Vec2(0.25, 0.75)}) {
            const Sprite sprite{.position = Vec2(36, 35) + shift, .scale = {scale, scale}};
            EXPECT_TRUE(is_as_modelled({72, 70}, sprite, texels)) << scale << " at " << shift.x;
        }
    }
}

TEST_P(Linear, RoundsToNearestAndSoIsNeitherDarkerNorLighter) {
    const Texels texels{confetti({32, 32}), Filter::linear};
    for (const double angle : {0, 33}) {
        const Sprite sprite{.texture = add(texels),
                            .position = {32.25, 32.125},
                            .rotation = degrees(angle),
                            .scale = {3.25, 3.75}};
        const Image actual = draw({64, 64}, {sprite});
        double error = 0;
        for (int i = 0; i < 64 * 64; ++i) {
            const int row = i / 64;
            error += actual.pixels()[i].g - sprite_at(sprite, texels, {i % 64 + 0.5, row + 0.5})[1];
        }
        // Truncating anywhere would lose half a level on average.
        EXPECT_NEAR(error / (64 * 64), 0, on_gpu() ? 2 : 0.1) << angle;
    }
}

TEST_P(Linear, IsTheDefaultFilter) {
    const Texels texels{confetti({4, 4}), Filter::linear};
    const Sprite sprite{.texture = resources.add_texture(texels.image), .position = {8, 8}, .scale = {4, 4}};
    EXPECT_TRUE(
        follows(draw({16, 16}, {sprite}), [&](Vec2 p) { return sprite_at(sprite, texels, p); }, within(1)));
}

using Sampling = Stage;
DIORAMA_ON_EVERY_BACKEND(Sampling);

TEST_P(Sampling, TheMinFilterAppliesWhenReducedOnScreenAndTheMagFilterWhenEnlarged) {
    const Image image = confetti({16, 16});
    for (const auto& [min, mag] :
         {std::pair(Filter::nearest, Filter::linear), {Filter::linear, Filter::nearest}}) {
        const Sprite sprite{.texture = add(image, {min, mag, Wrap::clamp, Wrap::clamp}), .scale = {2, 2}};
        for (const double zoom : {0.25, 2.0}) {
            const Texels texels{image, zoom < 1 ? min : mag};
            const Rule rule = [&](Vec2 p) { return sprite_at(sprite, texels, (p - Vec2(16, 16)) / zoom); };
            EXPECT_TRUE(follows(draw({32, 32}, {sprite}, {}, Camera{.zoom = zoom}), rule, within(1))) << zoom;
        }
    }
}

TEST_P(Sampling, AFrameIsCountedFromEitherOrigin) {
    const Image sheet = confetti({12, 10});
    Sprite sprite{.texture = add(sheet), .frame = PixelRect{2, 1, 5, 3}, .pivot = {0, 0}};
    EXPECT_TRUE(same_picture(draw({8, 8}, {sprite}), pasted(Image({8, 8}), sheet.crop({2, 1, 5, 3}), 0, 0),
                             within()));
    sprite.frame_origin = FrameOrigin::bottom_left;
    EXPECT_TRUE(same_picture(draw({8, 8}, {sprite}), pasted(Image({8, 8}), sheet.crop({2, 6, 5, 3}), 0, 0),
                             within()));
}

TEST_P(Sampling, UvOffsetAndScaleShowPartOfTheFrameWithVRunningDown) {
    const Image sheet = confetti({12, 12});
    const Sprite sprite{.texture = add(sheet),
                        .frame = PixelRect{2, 3, 8, 8},
                        .pivot = {0, 0},
                        .uv_offset = {0.25, 0.5},
                        .uv_scale = {0.5, 0.5}};
    for (const bool y_up : {false, true}) {
        EXPECT_TRUE(same_picture(draw({8, 8}, {sprite}, {.y_up = y_up}),
                                 enlarged(sheet.crop({4, 7, 4, 4}), 2), within()));
    }
}

TEST_P(Sampling, EachWrapStaysWithinTheFrame) {
    const Image sheet = sketch({"mmmmm", "mrgbm", "mmmmm"});
    const auto strip = [&](Wrap wrap) {
        return draw({9, 1}, {{.texture = add(sheet, {Filter::nearest, wrap}),
                              .frame = PixelRect{1, 1, 3, 1},
                              .size = Vec2(9, 1),
                              .pivot = {0, 0},
                              .uv_offset = {-1, 0},
                              .uv_scale = {3, 1}}});
    };
    EXPECT_TRUE(same_picture(strip(Wrap::clamp), sketch({"rrrrgbbbb"})));
    EXPECT_TRUE(same_picture(strip(Wrap::repeat), sketch({"rgbrgbrgb"})));
    EXPECT_TRUE(same_picture(strip(Wrap::mirror), sketch({"bgrrgbbgr"})));
}

TEST_P(Sampling, WrapsFollowTheRulesOnEachAxisWithEitherFilterAtAnyAngle) {
    Dice dice(3);
    for (int round = 0; round < 36; ++round) {
        const Texels texels{lace({12, 11}, round), round % 2 == 0 ? Filter::nearest : Filter::linear,
                            static_cast<Wrap>(round / 2 % 3), static_cast<Wrap>(round / 6 % 3)};
        const Sprite sprite{.frame = PixelRect{2, 3, 7, 5},
                            .position = dice.point(30, 40),
                            .rotation = degrees(round < 18 ? 0 : dice.real(0, 360)),
                            .size = dice.point(40, 60),
                            .flip_x = dice.one_in(2),
                            .flip_y = dice.one_in(2),
                            .uv_offset = dice.point(-1, 0.5),
                            .uv_scale = dice.point(1.5, 3) * Vec2(dice.among({1, 1, -1}), 1)};
        EXPECT_TRUE(is_as_modelled({70, 70}, sprite, texels, subpixel)) << round;
    }
}

TEST_P(Sampling, ABackdropScrolledForHoursLooksAsItDidAtFirst) {
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        Sprite sprite{.texture = add(confetti({7, 5}), {filter, Wrap::repeat}),
                      .size = Vec2(42, 30),
                      .pivot = {0, 0},
                      .uv_offset = {0.25, 0.125},
                      .uv_scale = {2, 2}};
        const Image first = draw({42, 30}, {sprite});
        for (const double turns : {1e3, -1e6, 1e9}) {
            sprite.uv_offset = Vec2(0.25 + turns, 0.125 - turns);
            EXPECT_TRUE(same_picture(draw({42, 30}, {sprite}), first, within())) << turns;
        }
    }
}

TEST_P(Sampling, AUvScaleOfZeroShowsOneTexel) {
    const Sprite sprite{.texture = add(sketch({"rg", "bw"})),
                        .size = Vec2(6, 6),
                        .pivot = {0, 0},
                        .uv_offset = {0.75, 0.25},
                        .uv_scale = {0, 0}};
    EXPECT_TRUE(same_picture(draw({6, 6}, {sprite}), Image({6, 6}, green)));
}

} // namespace
} // namespace diorama::test
