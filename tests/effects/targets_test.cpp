#include "fixture.hpp"

namespace diorama::test {
namespace {

class Targets : public PictureTest {
protected:
    TextureId blank(Size size, Sampler sampler = Filter::nearest) {
        return resources.add_texture(Image(size), sampler);
    }

    static void overlap(Frame& frame) {
        frame.draw_rect({0, 0, 2, 1}, {.color = {1, 0, 0, 0.5}});
        frame.draw_rect({1, 0, 2, 1}, {.color = {0, 0, 1, 0.5}});
    }
};
DIORAMA_ON_EVERY_BACKEND(Targets);

TEST_P(Targets, TranslucentDrawsComeOutAsIfDrawnDirectly) {
    for (const Color background : {colors::transparent, color_of(green)}) {
        Frame direct(resources, {.size = {3, 1}}, {.background = background});
        overlap(direct);
        const Image expected = render(direct);

        const TextureId kept = blank({3, 1});
        Frame source(resources, {.size = {3, 1}});
        overlap(source);
        renderer().draw(source, resources, kept);
        const TextureId live = blank({3, 1});
        for (const TextureId texture : {kept, live}) {
            Frame frame(resources, {.size = {3, 1}}, {.background = background});
            overlap(frame.add_target(live));
            frame.draw(picture_at(texture, {}));
            const Image drawn = render(frame);
            EXPECT_TRUE(same_picture(drawn, expected, within(1)));
            EXPECT_NEAR(drawn(1, 0).a, background.a == 0 ? 191.25 : 255, 1 + within().levels);
            EXPECT_EQ(renderer().stats().passes, texture == live ? 2U : 1U);
        }
    }
}

TEST_P(Targets, AreUsedAsAnyOtherTexture) {
    const Image art = lace({6, 4});
    const auto scene = [&](bool drawn) {
        const Sampler sampler(Filter::linear, Wrap::repeat);
        const TextureId texture = drawn ? blank({6, 4}, sampler) : resources.add_texture(art, sampler);
        const TextureId part = resources.add_region(texture, "part", {.stored = {1, 1, 3, 2}});
        const MaterialId reading = resources.add_material(
            {.shader = returning("Texel(other, uv)", "uniform Image other;"), .uniforms = {{"other", part}}});
        Frame frame(resources, {.size = {40, 30}});
        frame.draw({.texture = texture, .position = {12, 8}, .size = Vec2(24, 16), .uv_scale = {2, 2}});
        frame.draw({.texture = part, .position = {30, 8}, .scale = {4, 4}});
        fill(frame, {0, 20, 12, 8}, white, {.material = reading});
        frame.add_mask({.texture = texture, .position = {23, 22}, .layer = 0}, {.alpha_cutoff = 0.9F});
        fill(frame, {18, 18, 10, 10}, red, {.masked = Masked::inside});
        if (drawn) {
            frame.add_target(texture).draw(picture_at(resources.add_texture(art), {}));
        }
        return render(frame);
    };
    EXPECT_TRUE(same_picture(scene(true), scene(false), within()));
}

TEST_P(Targets, HaveTheirOwnViewEffectsAndTargetsAndEndAtClear) {
    const TextureId outer = resources.add_texture(sketch({"mm"}));
    const TextureId inner = blank({1, 1});
    Frame frame(resources, {.size = {2, 1}});
    Frame& middle = frame.add_target(outer, {.background = color_of(green)});
    fill(middle.add_target(inner), {0, 0, 1, 1}, red);
    middle.draw(picture_at(inner, {}));
    middle.add_post({rotating()});
    frame.draw(picture_at(outer, {}));
    EXPECT_TRUE(same_picture(render(frame), sketch({"gb"}), within()));
    frame.clear();
    frame.draw(picture_at(outer, {}));
    EXPECT_TRUE(same_picture(render(frame), sketch({"mm"}), within()));
}

TEST_P(Targets, ACameraFilmsTheWorldButNotItsOwnPictureOrTheHud) {
    const TextureId monitor = blank({4, 2});
    Frame frame(resources, {.size = {4, 3}});
    frame.add_camera_target(monitor, {.position = {1, 0.5}, .zoom = 2, .background = color_of(blue)});
    fill(frame, {0, 0, 1, 1}, red);
    fill(frame, {3, 0, 1, 1}, green, {.space = Space::view});
    frame.draw(picture_at(monitor, {0, 1}));
    frame.draw(picture_at(monitor, {1, -1}));
    fill(frame, {1, 0, 2, 1}, {0, 0, 0, 0});
    EXPECT_TRUE(same_picture(render(frame).crop({0, 1, 4, 2}), sketch({"rrbb", "rrbb"}), within()));
}

TEST_P(Targets, ATextureEditedBetweenTwoFramesDrawsAtItsLatestInBoth) {
    const TextureId texture = resources.add_texture(sketch({"r"}));
    const TextureId target = blank({1, 1});
    Frame frame(resources, {.size = {2, 1}});
    frame.draw(picture_at(texture, {}));
    frame.draw(picture_at(target, {1, 0}));
    resources.update_texture(texture, sketch({"g"}));
    frame.add_target(target).draw(picture_at(texture, {}));
    EXPECT_TRUE(same_picture(render(frame), sketch({"gg"}), within()));
}

TEST(Target, NamesWhatIsWrongAtTheCall) {
    Resources resources;
    const TextureId texture = resources.add_texture(Image({4, 4}));
    const TextureId region = resources.add_region(texture, "part", {.stored = {0, 0, 2, 2}});
    Frame frame(resources, {.size = {8, 8}});
    EXPECT_TRUE(fails_with([&] { frame.add_target({}); }, {"draw into no texture"}));
    EXPECT_TRUE(fails_with([&] { frame.add_target(region); }, {"a region"}));
    EXPECT_TRUE(fails_with([&] { frame.add_camera_target(texture, {.zoom = 0}); }, {"zoom"}));
    frame.add_target(texture);
    EXPECT_TRUE(fails_with([&] { frame.add_camera_target(texture, {}); }, {"already"}));
    EXPECT_TRUE(fails_with([&] { Renderer().draw(frame, resources, texture); }, {"4 x 4", "8 x 8"}));
}

} // namespace
} // namespace diorama::test
