#include "stage.hpp"

#include <thread>

namespace diorama::test {
namespace {

class Regions : public Stage {
protected:
    /// The picture as a packer would store it: cut down to `kept`, turned, and tight among magenta.
    TextureId packed(const PixelRect& kept, Turn turn, Sampler sampler) {
        const int quarters = turn == Turn::none ? 0 : turn == Turn::clockwise ? 1 : 3;
        const Image stored = turned_clockwise(picture.crop(kept), quarters);
        const TextureId atlas = add(pasted(Image({24, 24}, magenta), stored, 5, 3), sampler);
        return resources.add_region(
            atlas, "hero", {{5, 3, stored.width(), stored.height()}, turn, picture.size(), kept.x, kept.y});
    }

    /// The packed picture, stored each way and read by each filter, draws as the plain one does.
    void expect_as_upright(Sprite sprite, Wrap wrap = Wrap::clamp) {
        for (const Filter filter : {Filter::nearest, Filter::linear}) {
            sprite.texture = add(picture, {filter, wrap});
            const Image expected = draw({64, 64}, {sprite}, view);
            ASSERT_NE(expected, draw({64, 64}, {}, view));
            for (const Turn turn : {Turn::none, Turn::clockwise, Turn::counterclockwise}) {
                sprite.texture = packed(ink, turn, {filter, wrap});
                EXPECT_TRUE(same_picture(draw({64, 64}, {sprite}, view), expected, but_for_edges()))
                    << "filter " << static_cast<int>(filter) << ", turn " << static_cast<int>(turn);
            }
        }
    }

    static constexpr PixelRect ink{3, 1, 7, 5};
    Image picture = pasted(Image({12, 10}), confetti(ink.size()), ink.x, ink.y);
    View view;
};
DIORAMA_ON_EVERY_BACKEND(Regions);

TEST_P(Regions, AnUntrimmedOneIsTheTexelsThatItNames) {
    const Image sheet = confetti({16, 16});
    const TextureId atlas = add(sheet);
    resources.add_region(atlas, "door", {.stored = {3, 5, 6, 4}});
    resources.add_region(atlas, "turned", {.stored = {3, 5, 6, 4}, .turn = Turn::clockwise});
    EXPECT_TRUE(same_picture(draw({6, 4}, {{.texture = resources.region(atlas, "door"), .position = {3, 2}}}),
                             sheet.crop({3, 5, 6, 4}), within()));
    EXPECT_TRUE(
        same_picture(draw({4, 6}, {{.texture = resources.region(atlas, "turned"), .position = {2, 3}}}),
                     turned_clockwise(sheet.crop({3, 5, 6, 4}), 3), within()));
}

TEST_P(Regions, TrimmedAndTurnedOnesKeepTheirSizeAndPivot) {
    expect_as_upright({.position = {30, 40}, .pivot = {0.5, 1}});
    expect_as_upright({.position = {30.5, 31.5}, .scale = {3, 3}});
    view.y_up = true;
    expect_as_upright({.position = {10, 12}, .scale = {4, 4}, .pivot = {0, 0}});
}

TEST_P(Regions, TrimmedAndTurnedOnesFlipAndRotateAsTheWholePicture) {
    expect_as_upright({.position = {32, 32}, .scale = {4, 4}, .flip_x = true});
    expect_as_upright({.position = {32, 32}, .scale = {-4, 4}, .flip_y = true});
    expect_as_upright(
        {.position = {32.3, 31.8}, .rotation = degrees(37), .scale = {4.3, 3.6}, .flip_x = true});
}

TEST_P(Regions, TrimmedAndTurnedOnesSliceAndTileAsTheWholePicture) {
    for (const bool flip : {false, true}) {
        Sprite sprite{.position = {32, 32},
                      .scale = {2, 2},
                      .size = Vec2(29, 27),
                      .flip_x = flip,
                      .flip_y = flip,
                      .tile_size = {12, 10}};
        expect_as_upright(sprite);
        sprite.tile_spacing = {1, 2};
        expect_as_upright(sprite);
        sprite.slice = Slice{4, 2, 3, 5};
        expect_as_upright(sprite);
        sprite.slice_fill = SliceFill::tile;
        expect_as_upright(sprite);
    }
}

TEST_P(Regions, TrimmedAndTurnedOnesTakeFramesAndWrapsAsTheWholePicture) {
    expect_as_upright({.frame = PixelRect{1, 2, 6, 7}, .position = {32, 32}, .scale = {4, 4}});
    expect_as_upright({.frame = PixelRect{1, 2, 6, 7},
                       .frame_origin = FrameOrigin::bottom_left,
                       .position = {32, 32},
                       .scale = {4, 4}});
    for (const Wrap wrap : {Wrap::clamp, Wrap::repeat, Wrap::mirror}) {
        expect_as_upright(
            {.position = {32, 32}, .size = Vec2(60, 60), .uv_offset = {-0.5, -0.25}, .uv_scale = {2.5, 3}},
            wrap);
    }
}

TEST_P(Regions, AFrameWhollyInWhatWasTrimmedIsClear) {
    const Sprite sprite{.texture = packed(ink, Turn::clockwise, Filter::linear),
                        .frame = PixelRect{0, 7, 12, 3},
                        .position = {8, 8},
                        .scale = {3, 3}};
    EXPECT_TRUE(same_picture(draw({16, 16}, {sprite}), Image({16, 16})));
}

TEST_P(Regions, FollowAnUpdateOfTheirAtlas) {
    const TextureId atlas = add(Image({8, 8}, magenta));
    const TextureId plain = resources.add_region(atlas, "plain", {.stored = {1, 1, 1, 2}});
    const TextureId turned =
        resources.add_region(atlas, "turned", {{1, 1, 1, 2}, Turn::clockwise, {3, 2}, 1, 0});
    const std::vector<Sprite> sprites{{.texture = plain, .pivot = {0, 0}},
                                      {.texture = turned, .position = {1, 0}, .pivot = {0, 0}}};
    EXPECT_TRUE(same_picture(draw({4, 2}, sprites), sketch({"m.mm", "m..."})));
    resources.update_texture(atlas, sketch({"r", "g"}), 1, 1);
    EXPECT_TRUE(same_picture(draw({4, 2}, sprites), sketch({"r.rg", "g..."})));
}

class Textures : public Stage {
protected:
    Image show(TextureId texture) {
        return draw(resources.size(texture), {{.texture = texture, .pivot = {0, 0}}});
    }
};
DIORAMA_ON_EVERY_BACKEND(Textures);

TEST_P(Textures, AnUpdateChangesJustItsPartHoweverManyCameBetweenFrames) {
    Image image = lace({90, 20});
    const TextureId texture = add(image);
    Dice dice(5);
    for (const int updates : {0, 1, 1, 2, 40, 1, 100, 3}) {
        for (int i = 0; i < updates; ++i) {
            const Image patch = lace({dice.whole(1, 9), dice.whole(1, 5)}, i);
            const int x = dice.whole(0, 90 - patch.width());
            const int y = dice.whole(0, 20 - patch.height());
            resources.update_texture(texture, patch, x, y);
            image = pasted(image, patch, x, y);
        }
        EXPECT_TRUE(same_picture(show(texture), image, within())) << updates;
    }
}

TEST_P(Textures, TexelsThatTurnClearStopHidingAndThoseThatTurnOpaqueShow) {
    const TextureId cover = add(Image({70, 70}, blue));
    const std::vector<Sprite> stack{block({0, 0, 70, 70}, red), {.texture = cover, .pivot = {0, 0}}};
    EXPECT_TRUE(same_picture(draw({70, 70}, stack), Image({70, 70}, blue)));
    resources.update_texture(cover, Image({70, 70}));
    EXPECT_TRUE(same_picture(draw({70, 70}, stack), Image({70, 70}, red)));
    resources.update_texture(cover, Image({9, 2}, green), 60, 63);
    EXPECT_TRUE(same_picture(draw({70, 70}, stack), filled(Image({70, 70}, red), {60, 63, 9, 2}, green)));
}

TEST_P(Textures, AFrameKeepsWhatItDrewWithWhenThatIsChangedOrDestroyed) {
    const TextureId texture = add(sketch({"rg"}));
    Frame before(resources, {.size = {2, 1}});
    before.draw({.texture = texture, .pivot = {0, 0}});
    resources.update_texture(texture, sketch({"b"}));
    Frame after(resources, {.size = {2, 1}});
    after.draw({.texture = texture, .pivot = {0, 0}});
    resources.destroy(texture);
    const TextureId successor = add(sketch({"ww"}));

    EXPECT_TRUE(same_picture(render(after), sketch({"bg"})));
    EXPECT_TRUE(same_picture(render(before), sketch({"rg"})));
    EXPECT_TRUE(same_picture(show(successor), sketch({"ww"})));
    EXPECT_TRUE(same_picture(render(after), sketch({"bg"})));
}

TEST_P(Textures, OneDestroyedInMidFrameIsNotMistakenForItsSuccessor) {
    Frame frame(resources, {.size = {2, 1}});
    const TextureId first = add(sketch({"r"}));
    frame.draw({.texture = first, .pivot = {0, 0}});
    resources.destroy(first);
    frame.draw({.texture = add(sketch({"g"})), .position = {1, 0}, .pivot = {0, 0}});
    EXPECT_TRUE(same_picture(render(frame), sketch({"rg"})));
}

TEST_P(Textures, AChangedSamplerAppliesToLaterFrames) {
    const Image image = confetti({4, 4});
    const Sprite sprite{.texture = add(image, Filter::linear), .scale = {4, 4}, .pivot = {0, 0}};
    EXPECT_NE(draw({16, 16}, {sprite}), enlarged(image, 4));
    resources.set_sampler(sprite.texture, Filter::nearest);
    EXPECT_TRUE(same_picture(draw({16, 16}, {sprite}), enlarged(image, 4), within()));
}

TEST_P(Textures, ManyComingAndGoingEachKeepTheirOwnTexels) {
    Dice dice(6);
    std::vector<std::pair<TextureId, Image>> alive(12);
    for (int round = 0; round < 12; ++round) {
        std::vector<Sprite> sprites;
        Image expected({12 * 8, 8});
        int x = 0;
        for (auto& [texture, image] : alive) {
            if (!texture || dice.one_in(2)) {
                if (texture) {
                    resources.destroy(texture);
                }
                image = confetti({dice.among({8, 30, 1025, 2100}), dice.whole(8, 12)}, round * 12 + x);
                texture = add(image, Filter::linear);
            }
            const PixelRect corner{image.width() - 8, image.height() - 8, 8, 8};
            sprites.push_back({.texture = texture, .frame = corner, .position = {x, 0}, .pivot = {0, 0}});
            expected = pasted(expected, image.crop(corner), x, 0);
            x += 8;
        }
        EXPECT_TRUE(same_picture(draw(expected.size(), sprites), expected, within())) << round;
    }
}

TEST_P(Textures, OneRendererDrawsFromSeveralResources) {
    Resources other;
    Frame frame(other, {.size = {1, 1}});
    frame.draw({.texture = other.add_texture(sketch({"g"})), .pivot = {0, 0}});
    const TextureId ours = add(sketch({"r"}));
    EXPECT_TRUE(same_picture(show(ours), sketch({"r"})));
    EXPECT_TRUE(same_picture(render(frame), sketch({"g"})));
    EXPECT_TRUE(same_picture(show(ours), sketch({"r"})));
}

TEST_P(Textures, MayBeChangedWhileAnotherThreadDrawsThem) {
    TextureId texture = add(confetti({80, 80}, 0));
    Frame frame(resources, {.size = {80, 80}});
    for (int round = 0; round < 12; ++round) {
        frame.clear();
        frame.draw({.texture = texture, .pivot = {0, 0}});
        Image actual;
        std::thread painter([&] { actual = render(frame); });
        resources.update_texture(texture, confetti({80, 80}, round + 1));
        if (round % 3 == 0) {
            resources.destroy(texture);
            texture = add(confetti({80, 80}, round + 1));
        }
        painter.join();
        EXPECT_TRUE(same_picture(actual, confetti({80, 80}, round), within())) << round;
    }
}

} // namespace
} // namespace diorama::test
