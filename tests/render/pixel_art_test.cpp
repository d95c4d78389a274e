#include "stage.hpp"

#include <cmath>

namespace diorama::test {
namespace {

class PixelArt : public Stage {
protected:
    View view{.size = {20, 12}, .pixel_art = true};
};
DIORAMA_ON_EVERY_BACKEND(PixelArt);

TEST_P(PixelArt, WorldAndViewAreDrawnOnTheGridWithNearestAndThenEnlarged) {
    const Texels texels{lace({5, 4})};
    const TextureId texture = resources.add_texture(texels.image);
    for (const Space space : {Space::world, Space::view}) {
        const Sprite sprite{.texture = texture,
                            .position = {9.3, 6.2},
                            .rotation = degrees(31),
                            .scale = {1.7, 1.9},
                            .space = space};
        const Image small = draw({20, 12}, {sprite}, view);
        EXPECT_TRUE(
            follows(small, [&](Vec2 point) { return sprite_at(sprite, texels, point); }, within(), subpixel));
        EXPECT_TRUE(same_picture(draw({80, 48}, {sprite}, view), enlarged(small, 4), within()));
    }
}

TEST_P(PixelArt, ScreenSpaceKeepsItsFullResolution) {
    EXPECT_TRUE(same_picture(draw({80, 48}, {block({5, 6, 1, 3}, red, {.space = Space::screen})}, view),
                             filled(Image({80, 48}), {5, 6, 1, 3}, red)));
}

TEST_P(PixelArt, TheCameraGlidesByDevicePixelsEachParallaxByItsOwnAndViewSpaceNotAtAll) {
    const std::vector<Sprite> sprites{
        block({0, -4, 2, 1}, red), block({0, -1, 2, 1}, green, {.parallax = {0.5, 0.5}}),
        block({0, 2, 2, 1}, blue, {.parallax = {0, 0}}), block({3, 10, 2, 1}, white, {.space = Space::view})};
    for (const bool y_up : {false, true}) {
        view.y_up = y_up;
        for (int step = -12; step <= 12; ++step) {
            const Vec2 at(step * 0.13, step * 0.07);
            Image expected = filled(Image({80, 48}), {12, 40, 8, 4}, white);
            for (const auto& [pixel, top, factor] :
                 {std::tuple(red, -4, 1.0), {green, -1, 0.5}, {blue, 2, 0.0}}) {
                const int x = 40 - static_cast<int>(std::lround(at.x * factor * 4));
                const int y = top * 4 - static_cast<int>(std::lround(at.y * factor * 4));
                expected = filled(expected, {x, y_up ? 20 - y : 24 + y, 8, 4}, pixel);
            }
            EXPECT_TRUE(same_picture(draw({80, 48}, sprites, view, Camera{.position = at}), expected))
                << step << ", " << y_up;
        }
    }
}

TEST_P(PixelArt, AGlidingCameraMovesARotatedSpriteWithoutRedrawingItsPixels) {
    const Sprite sprite{.texture = add(confetti({5, 4})), .position = {0.3, 0.4}, .rotation = degrees(31)};
    const Image still = draw({80, 48}, {sprite}, view, Camera{});
    for (int pixels = -5; pixels <= 5; ++pixels) {
        EXPECT_TRUE(
            same_picture(draw({80, 48}, {sprite}, view, Camera{.position = {pixels / 4.0, -pixels / 4.0}}),
                         pasted(Image({80, 48}), still, -pixels, pixels), but_for_edges()))
            << pixels;
    }
}

TEST_P(PixelArt, GlidingLeavesNoGapAtTheViewsEdgesAndNothingInTheBars) {
    Dice dice(14);
    for (int round = 0; round < 20; ++round) {
        const Size size{dice.whole(30, 99), dice.whole(30, 70)};
        const Camera camera{.position = dice.point(-3, 3), .zoom = dice.among({1.0, 1.0, 1.5})};
        const PixelRect inside = Viewport({.size = size}, view).view_pixels();
        EXPECT_TRUE(same_picture(draw(size, {block({-99, -99, 200, 200}, red)}, view, camera),
                                 filled(Image(size, black), inside, red), within()))
            << round;
    }
}

TEST_P(PixelArt, BlendsSeeTheLayersUnderThemAcrossParallaxFactorsAndSpaces) {
    view.background = Color::rgb(0x804020);
    const Rect all(-99, -99, 200, 200);
    const std::vector<Sprite> stack{
        block(all, {0, 64, 0, 255}, {.layer = 1, .material = Blend::additive, .parallax = {0.5, 0.5}}),
        block(all, {255, 128, 0, 255}, {.layer = 2, .material = Blend::multiply}),
        block(all, {0, 0, 9, 255}, {.layer = 3, .material = Blend::additive, .space = Space::view})};
    EXPECT_TRUE(same_picture(draw({80, 48}, stack, view, Camera{.position = {0.3, 0.6}}),
                             Image({80, 48}, {128, 64, 9, 255}), within()));
}

TEST_P(PixelArt, MasksAndClipsFallOnTheGrid) {
    Frame frame(resources, {.size = {80, 48}}, view);
    frame.add_mask(block({2.3, 1.3, 9, 9}));
    frame.draw(
        block({0, 0, 20, 12}, red, {.order = 1, .masked = Masked::inside, .clip_rect = Rect(0, 3, 8, 20)}));
    EXPECT_TRUE(same_picture(render(frame), filled(Image({80, 48}), {8, 12, 24, 28}, red)));
}

} // namespace
} // namespace diorama::test
