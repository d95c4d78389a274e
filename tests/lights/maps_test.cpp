#include "lights/fixture.hpp"

#include <diorama/draw/tile_grid.hpp>

namespace diorama::test {
namespace {

using Maps = LightTest;
DIORAMA_ON_EVERY_BACKEND(Maps);

/// Leans right and up the picture.
constexpr Pixel slope{204, 179, 216, 255};

Vec3 leaning(Vec2 right, Vec2 up) {
    return {right * ((slope.r - 128) / 127.0) + up * ((slope.g - 128) / 127.0), (slope.b - 128) / 127.0};
}

TEST_P(Maps, MakeTheSideFacingTheLightBrightHoweverASpriteIsFlippedAndTurned) {
    const TextureId texture = resources.add_texture(Image({4, 4}, {150, 150, 150, 255}));
    resources.set_maps(texture, {.normal = resources.add_texture(Image({4, 4}, slope))});
    const Rig rig{.lights = {{{.radius = 120, .height = 40}, {{70, 45}}},
                             {{.type = LightType::directional, .intensity = 0.3}, {{}, degrees(70)}}}};
    for (int seed = 0; seed < 16; ++seed) {
        Dice dice(seed);
        const Sprite sprite{.texture = texture,
                            .rotation = degrees(dice.among({0.0, 90.0, dice.real(0, 360)})),
                            .scale = {dice.among({500, -500}), 700},
                            .flip_x = dice.one_in(2),
                            .flip_y = dice.one_in(2)};
        frame = seen_in_way(resources, seed);
        frame.draw(sprite);
        rig.add_to(frame);
        const Vec2 x_axis = sprite.rotation.direction();
        const Vec3 normal =
            leaning(x_axis * (sprite.flip_x != (sprite.scale.x < 0) ? -1 : 1),
                    Vec2(-x_axis.y, x_axis.x) * (sprite.flip_y != frame.view().y_up ? 1 : -1));
        EXPECT_TRUE(same_picture(render(frame), rig.picture(frame, {Color::rgb(0x969696), normal}), {2}))
            << seed;
    }
}

TEST_P(Maps, ThatAreFlatOrClearChangeNothing) {
    const TextureId texture = resources.add_texture(lace(output));
    const auto picture = [&] {
        frame.clear();
        frame.draw({.texture = texture, .pivot = {0, 0}});
        Rig{.lights = {{{.intensity = 2, .height = 0}, {{70, 45}}}}}.add_to(frame);
        return render(frame);
    };
    const Image plain = picture();
    for (const Pixel flat : {Pixel{128, 128, 255, 255}, Pixel{}}) {
        const TextureId map = resources.add_texture(Image(output, flat));
        resources.set_maps(texture, {.normal = map, .emission = flat.a == 0 ? map : TextureId()});
        EXPECT_TRUE(same_picture(picture(), plain, within()));
    }
}

TEST_P(Maps, OfEmissionAddAfterLightAtTheDrawsAlpha) {
    const TextureId texture = resources.add_texture(Image({1, 1}, {100, 100, 100, 255}));
    resources.set_maps(texture, {.emission = resources.add_texture(Image({1, 1}, {255, 60, 0, 255}))});
    frame.set_view({.background = colors::black});
    frame.draw({.texture = texture, .position = {0.5, 0.5}});
    frame.draw({.texture = texture, .position = {1.5, 0.5}, .color = colors::white.with_alpha(0.4)});
    frame.draw({.texture = texture, .position = {2.5, 0.5}, .lit = false});
    EXPECT_TRUE(same_pixel(render(frame)(0, 0), {255, 160, 100, 255}, within()));
    frame.set_ambient({0.2, 0.2, 0.2});
    const Image drawn = render(frame);
    EXPECT_TRUE(same_pixel(drawn(0, 0), {255, 80, 20, 255}, within()));
    EXPECT_TRUE(same_pixel(drawn(1, 0), {102, 32, 8, 255}, within()));
    EXPECT_TRUE(same_pixel(drawn(2, 0), {100, 100, 100, 255}, within()));
}

TEST_P(Maps, FollowFramesRegionsTilesAndEdits) {
    // In the dark, what glows must be what the emission map itself would have drawn.
    const Image pattern = confetti({16, 16}, 3);
    const TextureId texture = resources.add_texture(Image({16, 16}, white), Filter::nearest);
    const TextureId glow = resources.add_texture(pattern, Filter::nearest);
    resources.set_maps(texture, {.emission = glow});
    for (const TextureId each : {texture, glow}) {
        resources.add_region(each, "plain", {{2, 3, 7, 5}});
        resources.add_region(each, "turned", {{4, 2, 6, 9}, Turn::clockwise, {12, 11}, 2, 3});
    }
    const auto picture = [&](TextureId shown, Color ambient) {
        frame.clear();
        frame.set_ambient(ambient);
        frame.draw({.texture = shown, .frame = PixelRect{8, 0, 8, 8}, .position = {10, 10}, .flip_x = true});
        frame.draw({.texture = resources.region(shown, "plain"), .position = {40, 10}, .scale = {2, 2}});
        frame.draw({.texture = resources.region(shown, "turned"), .position = {80, 30}, .scale = {3, 3}});
        TileGrid grid(resources, {{2, 1}, {16, 16}});
        grid.set({0, 0}, grid.add_tile({.texture = shown, .rotation = degrees(90), .flip_y = true}));
        frame.draw(grid, Transform{{20, 50}});
        return render(frame);
    };
    EXPECT_TRUE(same_picture(picture(texture, colors::black), picture(glow, colors::white), within()));
    resources.update_texture(glow, confetti({16, 16}, 4));
    EXPECT_TRUE(same_picture(picture(texture, colors::black), picture(glow, colors::white), within()));
}

TEST_P(Maps, OfSeveralTexturesShareABatch) {
    for (int i = 0; i < 8; ++i) {
        const TextureId texture = resources.add_texture(Image({4, 4}, red));
        resources.set_maps(
            texture, {.normal = i % 2 == 0 ? resources.add_texture(Image({4, 4}, slope)) : TextureId()});
        frame.draw({.texture = texture, .position = {10 * i, 10}, .layer = layer::entities + i / 3});
    }
    frame.add_light({}, {});
    render(frame);
    EXPECT_EQ(renderer().stats().batches, 1U);
}

} // namespace
} // namespace diorama::test
