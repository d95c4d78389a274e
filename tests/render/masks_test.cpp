#include "stage.hpp"

#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/draw/tile_grid.hpp>

namespace diorama::test {
namespace {

/// Masks are upright bars, and each row of the picture is one draw that they may clip.
class Masks : public Stage {
protected:
    void bar(int left, int width, const Style& style = {}, const Mask& mask = {}) {
        frame.add_mask(block({left, 0, width, 99}, white, style), mask);
    }

    void row(Style style = {.order = 9}, Masked side = Masked::inside) {
        style.masked = side;
        frame.draw(block({0, rows_++, 6, 1}, red, style));
    }

    ::testing::AssertionResult shows(std::initializer_list<std::string_view> rows) {
        frame.set_output({.size = {6, rows_}});
        return same_picture(render(frame), sketch(rows));
    }

    Frame frame{resources};

private:
    int rows_ = 0;
};
DIORAMA_ON_EVERY_BACKEND(Masks);

TEST_P(Masks, PaintNothingAndClipOnlyDrawsThatOptIn) {
    bar(1, 3);
    row();
    row({.order = 9}, Masked::outside);
    row({.order = 9}, Masked::none);
    EXPECT_TRUE(shows({".rrr..", "r...rr", "rrrrrr"}));
}

TEST_P(Masks, ReachOnlyWhatIsStrictlyLaterInLayerAndOrderWhateverTheSequence) {
    row({.layer = 5, .order = 3});
    bar(1, 3, {.layer = 5, .order = 2});
    row({.layer = 5, .order = 2});
    row({.layer = 5, .order = 2}, Masked::outside);
    row({.layer = 4, .order = 3});
    row({.layer = 6, .order = -9});
    EXPECT_TRUE(shows({".rrr..", "rrrrrr", "rrrrrr", "rrrrrr", ".rrr.."}));
}

TEST_P(Masks, TheLastThatReachesDecidesUpToAndIncludingItsEnd) {
    bar(4, 2, {.layer = 2}, {.until = MaskEnd{3, 5}});
    bar(0, 2, {.layer = 1}, {.until = MaskEnd{7}});
    row({.layer = 2});
    row({.layer = 3, .order = 5});
    row({.layer = 3, .order = 6});
    row({.layer = 7, .order = 32767});
    row({.layer = 8});
    EXPECT_TRUE(shows({"rr....", "....rr", "rr....", "rr....", "rrrrrr"}));
}

TEST_P(Masks, OneOutOfViewStillDecides) {
    bar(0, 2);
    bar(5000, 2, {.order = 1});
    row();
    row({.order = 9}, Masked::outside);
    EXPECT_TRUE(shows({"......", "rrrrrr"}));
}

TEST_P(Masks, UniteAndIntersectJoinTheMaskThatWouldHaveDecided) {
    bar(0, 2, {.order = 0}, {.combine = MaskCombine::intersect});
    bar(3, 2, {.order = 2}, {.combine = MaskCombine::unite});
    bar(1, 3, {.order = 4}, {.until = MaskEnd{layer::entities, 7}, .combine = MaskCombine::intersect});
    bar(5, 1, {.order = 6}, {.combine = MaskCombine::unite});
    bar(2, 1, {.order = 10});
    for (const std::int16_t order : std::array<std::int16_t, 6>{1, 3, 5, 7, 9, 11}) {
        row({.order = order});
    }
    row({.order = 7}, Masked::outside);
    EXPECT_TRUE(shows({"rr....", "rr.rr.", ".r.r..", ".r.r.r", "rr.rrr", "..r...", "r.r.r."}));
}

TEST_P(Masks, InAGroupTheyReachOnlyItsMembersAndFromOutsideAMemberCountsAsItsGroup) {
    bar(0, 2, {.order = 1});
    frame.begin_group({.order = 1});
    row({.layer = 999, .order = 99});
    frame.end_group();
    frame.begin_group({.order = 2});
    row({.layer = -5, .order = -5});
    bar(4, 2, {.layer = 999}, {.until = MaskEnd{-999, 3}});
    row({.order = 1});
    frame.begin_group({.order = 3});
    row({.order = -5});
    bar(3, 2, {}, {.combine = MaskCombine::intersect});
    row({.order = 50});
    frame.end_group();
    row({.order = 4});
    frame.end_group();
    row({.order = 3});
    EXPECT_TRUE(shows({"rrrrrr", "rr....", "....rr", "....rr", "....r.", "rr....", "rr...."}));
}

TEST_P(Masks, ClipEveryKindOfDrawAlongWithItsClipRectangle) {
    bar(1, 3, {.layer = 0});
    const Style style{.color = color_of(red), .masked = Masked::inside};
    TileGrid grid(resources, {{6, 1}, {1, 1}});
    grid.set({0, 0, 6, 1}, std::vector<std::uint32_t>(6, grid.add_tile(block({0, 0, 1, 1}))));
    frame.draw(grid, {}, style);
    frame.draw(SpriteChunk(resources, std::array{block({0, 1, 6, 1}, red, style)}));
    frame.draw_line({0, 2.5}, {6, 2.5}, 1, style);
    frame.draw(Mesh({std::array{Vertex{{-50, 3}}, Vertex{{50, 3}}, Vertex{{0, 4}}}}), {}, style);
    frame.draw(block({0, 4, 6, 1}, red, {.masked = Masked::outside, .clip_rect = Rect(2, 0, 3, 9)}));
    frame.set_output({.size = {6, 5}});
    EXPECT_TRUE(same_picture(render(frame), sketch({".rrr..", ".rrr..", ".rrr..", ".rrr..", "....r."})));
}

TEST_P(Masks, WorkAcrossSpacesAndParallax) {
    frame.set_camera({.position = {103, 1}});
    frame.add_mask(block({51, -50, 2, 99}, white, {.parallax = {0.5, 1}}));
    row({.order = 9, .space = Space::view});
    row({.order = 9, .space = Space::screen});
    // The mask is drawn from 51 + 103 * 0.5 = 102.5, and the view starts at 100.
    EXPECT_TRUE(shows({"..rr..", "..rr.."}));
}

TEST_P(Masks, ACutoffKeepsThePixelsWhoseAlphaReachesItAndNoneKeepsTheBox) {
    const Image ramp =
        paint({6, 1}, [](int x, int) { return Pixel{9, 9, 9, static_cast<std::uint8_t>(51 * x)}; });
    const Sprite shape{.texture = add(ramp), .size = Vec2(6, 99), .pivot = {0, 0}};
    std::int32_t layer = 0;
    for (const float cutoff : {0.0F, 0.001F, 0.4F, 0.41F, 1.0F}) {
        frame.add_mask(styled(shape, {.layer = layer++}), {.alpha_cutoff = cutoff});
        row({.layer = layer++});
    }
    EXPECT_TRUE(shows({"rrrrrr", ".rrrrr", "..rrrr", "...rrr", ".....r"}));
}

TEST_P(Masks, HundredsOfHolesUniteInOneFog) {
    Dice dice(15);
    frame.set_output({.size = {150, 80}});
    Image expected({150, 80}, black);
    for (int i = 0; i < 300; ++i) {
        const PixelRect hole{dice.whole(-3, 150), dice.whole(-3, 80), dice.whole(1, 7), dice.whole(1, 7)};
        frame.add_mask(block(Rect(hole)), {.combine = MaskCombine::unite});
        expected = filled(std::move(expected), hole, green);
    }
    frame.draw(block({0, 0, 150, 80}, green));
    frame.draw(block({0, 0, 150, 80}, black, {.order = 1, .masked = Masked::outside}));
    EXPECT_TRUE(same_picture(render(frame), expected));
}

TEST_P(Masks, HundredsOfGroupsEachKeepTheirOwn) {
    frame.set_output({.size = {100, 6}});
    for (int i = 0; i < 300; ++i) {
        frame.begin_group({});
        frame.add_mask(block({i % 100, i / 100 * 2, 1, 1}));
        frame.draw(block({0, 0, 100, 6}, i % 2 == 0 ? red : blue, {.order = 1, .masked = Masked::inside}));
        frame.end_group();
    }
    EXPECT_TRUE(same_picture(render(frame), paint({100, 6}, [](int x, int y) {
                                 return y % 2 == 1 ? clear : x % 2 == 0 ? red : blue;
                             })));
}

TEST_P(Masks, TakeTheShapeOfFlippedTurnedSlicedAndTiledSprites) {
    Dice dice(16);
    frame.set_output({.size = {72, 72}});
    for (int round = 0; round < 24; ++round) {
        const Texels texels{blob({10, 10}).crop({0, 0, 9, 8}),
                            round % 2 == 0 ? Filter::nearest : Filter::linear};
        const Sprite shape{.texture = add(texels),
                           .position = dice.point(30, 42),
                           .rotation = degrees(dice.among({0.0, dice.real(0, 360)})),
                           .scale = dice.point(1, 2.5),
                           .size = dice.point(15, 25),
                           .flip_x = dice.one_in(2),
                           .flip_y = dice.one_in(2),
                           .tile_size = round % 3 == 1 ? Vec2(9, 11) : Vec2(),
                           .slice = round % 3 == 2 ? std::optional(Slice{4, 3, 2, 2}) : std::nullopt};
        const Masked side = dice.among({Masked::inside, Masked::outside});
        const bool by_alpha = round < 18;
        frame.clear();
        frame.add_mask(shape, {.alpha_cutoff = by_alpha ? 0.5F : 0});
        frame.draw(block({0, 0, 72, 72}, red, {.order = 1, .masked = side}));
        const Texels solid{Image({9, 8}, white)};
        const Rule rule = [&](Vec2 point) {
            const bool inside = sprite_at(shape, by_alpha ? texels : solid, point)[3] >= 127.5;
            return shade_of(inside == (side == Masked::inside) ? red : clear);
        };
        EXPECT_TRUE(follows(render(frame), rule, but_for_edges(), 4 * subpixel)) << round;
    }
}

} // namespace
} // namespace diorama::test
