#include "stage.hpp"

namespace diorama::test {
namespace {

using Coverage = Stage;
DIORAMA_ON_EVERY_BACKEND(Coverage);

TEST_P(Coverage, AnEmptyFrameIsClear) {
    EXPECT_TRUE(same_picture(draw({5, 3}, {}), Image({5, 3})));
}

TEST_P(Coverage, ASpriteWithNoTextureIsAWhiteSquareOfAHundredAboutItsPosition) {
    EXPECT_TRUE(same_picture(draw({130, 120}, {{.position = {65, 60}}}),
                             filled(Image({130, 120}), {15, 10, 100, 100}, white)));
}

TEST_P(Coverage, TopAndLeftEdgesThroughACentreCountAndTheOthersDoNot) {
    EXPECT_TRUE(
        same_picture(draw({5, 4}, {block({1.5, 0.5, 2, 2})}), sketch({".ww..", ".ww..", ".....", "....."})));
}

TEST_P(Coverage, ASpriteCoversThePixelsWhoseCentresItContains) {
    for (int eighths = 0; eighths < 8; ++eighths) {
        for (const double side : {0.25, 1.0, 2.5, 3.875}) {
            const Rect rect(1 + eighths / 8.0, 2 - eighths / 8.0, side, 4.25 - side);
            const Image expected = paint(
                {7, 7}, [&](int x, int y) { return rect.contains({x + 0.5, y + 0.5}) ? white : clear; });
            EXPECT_TRUE(same_picture(draw({7, 7}, {block(rect)}), expected))
                << eighths << "/8, side " << side;
        }
    }
}

TEST_P(Coverage, TheEdgesThatCountAreTheScreensHoweverTheSpriteIsTurnedOrMirrored) {
    for (const double angle : {0, 90, 180, 270, -90, 450}) {
        for (const Vec2 scale : {Vec2(1, 1), Vec2(-1, 1), Vec2(1, -1), Vec2(-1, -1)}) {
            const Sprite sprite{
                .position = {2.5, 2.5}, .rotation = degrees(angle), .scale = scale, .size = Vec2(2, 2)};
            for (const bool y_up : {false, true}) {
                EXPECT_TRUE(same_picture(draw({5, 5}, {sprite}, {.y_up = y_up}),
                                         filled(Image({5, 5}), {1, 1, 2, 2}, white)))
                    << angle << " degrees, scale " << scale.x << ", " << scale.y << ", y_up " << y_up;
            }
        }
    }
}

TEST_P(Coverage, NeighboursNeitherGapNorOverlapAtAnyAngleOrZoom) {
    const Pixel veil{255, 255, 255, 128};
    std::vector<Sprite> floor;
    floor.reserve(900);
    for (int cell = 0; cell < 30 * 30; ++cell) {
        floor.push_back(block({cell % 30 * 5 - 75, cell / 30 * 5 - 75, 5, 5}, veil));
    }
    Dice dice(1);
    for (int round = 0; round < 24; ++round) {
        const Camera camera{.position = round < 8 ? Vec2(0.5, 0.5) : dice.point(-3, 3),
                            .rotation = degrees(round < 8 ? 45 * round : dice.real(0, 360)),
                            .zoom = round < 8 ? 1 : dice.real(0.8, 3)};
        EXPECT_TRUE(same_picture(draw({70, 70}, floor, {}, camera), Image({70, 70}, veil), within()))
            << round;
    }
}

TEST_P(Coverage, WhatHasNoAreaDrawsNothing) {
    const std::vector<Sprite> flat{{.position = {2.5, 2.5}, .scale = {0, 1}},
                                   {.position = {2.5, 2.5}, .rotation = degrees(45), .scale = {1, 0}},
                                   {.position = {2.5, 2.5}, .size = Vec2(0, 0)},
                                   {.position = {2, 2}, .scale = {1e-30, 1e-30}}};
    EXPECT_TRUE(same_picture(draw({5, 5}, flat), Image({5, 5})));
}

TEST_P(Coverage, AHugeSpriteKeepsItsEdgeInPlace) {
    for (const double side : {1e3, 1e5, 1e7, 1e9}) {
        EXPECT_TRUE(same_picture(draw({70, 9}, {block({3, 2, side, side})}),
                                 filled(Image({70, 9}), {3, 2, 67, 7}, white)))
            << side;
        const Sprite turned{.position = {3, 2}, .rotation = degrees(30), .size = Vec2(side, side)};
        EXPECT_TRUE(same_picture(draw({70, 9}, {turned}), Image({70, 9}, white))) << side;
        const Sprite wedge{
            .position = {30, 2}, .rotation = degrees(30), .size = Vec2(side, side), .pivot = {0, 0}};
        EXPECT_TRUE(is_as_modelled({70, 20}, wedge, {sketch({"w"})}, subpixel)) << side;
    }
}

TEST_P(Coverage, SpritesAreCutByEachSideOfTheOutput) {
    const Image image = confetti({21, 19});
    const TextureId texture = add(image);
    for (const int x : {-21, -20, -7, 0, 55, 66, 67}) {
        for (const int y : {-19, -18, 3, 60, 69, 70}) {
            EXPECT_TRUE(
                same_picture(draw({67, 70}, {{.texture = texture, .position = {x, y}, .pivot = {0, 0}}}),
                             pasted(Image({67, 70}), image, x, y), within()))
                << x << ", " << y;
        }
    }
}

using Placing = Stage;
DIORAMA_ON_EVERY_BACKEND(Placing);

TEST_P(Placing, TexelsOnWholePixelsAreCopiedAtEveryWidthByEitherFilter) {
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        for (const int width : {1, 2, 3, 7, 8, 15, 16, 17, 31, 33, 63, 64, 65, 130}) {
            const Image image = lace({width, 5}, width);
            const Sprite sprite{.texture = add(image, filter), .position = {width % 11, 61}, .pivot = {0, 0}};
            EXPECT_TRUE(same_picture(draw({141, 68}, {sprite}),
                                     pasted(Image({141, 68}), image, width % 11, 61), within()))
                << width;
        }
    }
}

TEST_P(Placing, ThePivotSitsAtThePositionEvenFromOutsideTheSprite) {
    const Image image = confetti({4, 2});
    for (const Vec2 pivot :
         {Vec2(0, 0), Vec2(1, 1), Vec2(0.5, 1), Vec2(0.25, 0.5), Vec2(-1, 2), Vec2(2, -1.5)}) {
        const Vec2 corner = Vec2(10, 10) - pivot * Vec2(4, 2);
        EXPECT_TRUE(same_picture(
            draw({20, 20}, {{.texture = add(image), .position = {10, 10}, .pivot = pivot}}),
            pasted(Image({20, 20}), image, static_cast<int>(corner.x), static_cast<int>(corner.y)),
            within()));
    }
}

TEST_P(Placing, FlipsMirrorWithinTheRectangleAndANegativeScaleAboutThePivot) {
    const Sprite upright{.texture = add(sketch({"rg", "bw"})), .position = {2, 2}, .pivot = {0, 0}};
    Sprite sprite = upright;
    sprite.flip_x = true;
    EXPECT_TRUE(same_picture(draw({4, 4}, {sprite}), sketch({"....", "....", "..gr", "..wb"})));
    sprite.flip_y = true;
    EXPECT_TRUE(same_picture(draw({4, 4}, {sprite}), sketch({"....", "....", "..wb", "..gr"})));
    sprite.scale = {-1, -1};
    EXPECT_TRUE(same_picture(draw({4, 4}, {sprite}), sketch({"rg..", "bw..", "....", "...."})));
    sprite = upright;
    sprite.scale = {-1, 1};
    EXPECT_TRUE(same_picture(draw({4, 4}, {sprite}), sketch({"....", "....", "gr..", "wb.."})));
}

TEST_P(Placing, RotationTurnsXTowardYAboutThePivot) {
    const Sprite sprite{
        .texture = add(sketch({"rg"})), .position = {2, 2}, .rotation = degrees(90), .pivot = {0, 0}};
    EXPECT_TRUE(same_picture(draw({4, 4}, {sprite}), sketch({"....", "....", ".r..", ".g.."})));
}

TEST_P(Placing, ScaleMultipliesTheSizeBeforeTheRotation) {
    const Sprite sprite{.position = {8, 8}, .rotation = degrees(90), .scale = {3, 1}, .size = Vec2(4, 2)};
    EXPECT_TRUE(same_picture(draw({16, 16}, {sprite}), filled(Image({16, 16}), {7, 2, 2, 12}, white)));
}

TEST_P(Placing, AParentIsAppliedAfterTheSpritesOwnTransformAndMayShearIt) {
    const Texels texels{confetti({5, 4})};
    const Sprite sprite{
        .texture = add(texels), .position = {3, -1}, .rotation = degrees(25), .scale = {2, 3}};
    Frame frame(resources, {.size = {48, 48}});
    frame.draw(sprite, Transform{.position = {24, 20}, .rotation = degrees(90), .scale = {2, -1}});
    const Rule rule = [&](Vec2 point) {
        return sprite_at(sprite, texels, {(point.y - 20) / 2, point.x - 24});
    };
    EXPECT_TRUE(follows(render(frame), rule, within(), subpixel));
}

TEST_P(Placing, UnderYUpPicturesStayUprightAndPivotZeroIsBottomLeft) {
    Sprite sprite{.texture = add(sketch({"rg", "bw"})), .position = {1, 0}, .pivot = {0, 0}};
    EXPECT_TRUE(
        same_picture(draw({4, 4}, {sprite}, {.y_up = true}), sketch({"....", "....", ".rg.", ".bw."})));
    sprite.position = {2, 1};
    sprite.rotation = degrees(90);
    EXPECT_TRUE(
        same_picture(draw({4, 4}, {sprite}, {.y_up = true}), sketch({"....", "gw..", "rb..", "...."})));
}

TEST_P(Placing, RandomSpritesFollowTheRulesWithEitherFilterAndEitherWayUp) {
    Dice dice(2);
    for (int round = 0; round < 60; ++round) {
        const Texels texels{lace({11, 9}, round), round % 2 == 0 ? Filter::nearest : Filter::linear};
        const bool y_up = dice.one_in(3);
        const Sprite sprite{
            .texture = add(texels),
            .frame = PixelRect{dice.whole(0, 3), dice.whole(0, 2), dice.whole(4, 8), dice.whole(4, 7)},
            .position = dice.point(20, 55),
            .rotation = degrees(dice.among({0.0, 90.0, dice.real(-360, 360), dice.real(-2, 2)})),
            .scale = dice.point(1, 7) * Vec2{dice.among({-1, 1}), dice.among({-1, 1})},
            .pivot = dice.point(0, 1),
            .flip_x = dice.one_in(2),
            .flip_y = dice.one_in(2)};
        const Rule rule = [&](Vec2 p) {
            return sprite_at(sprite, texels, {p.x, y_up ? 72 - p.y : p.y}, y_up);
        };
        EXPECT_TRUE(follows(draw({72, 72}, {sprite}, {.y_up = y_up}), rule, within(round % 2), subpixel))
            << round;
    }
}

} // namespace
} // namespace diorama::test
