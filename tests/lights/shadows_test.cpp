#include "lights/fixture.hpp"

namespace diorama::test {
namespace {

using Shadows = LightTest;
DIORAMA_ON_EVERY_BACKEND(Shadows);

TEST_P(Shadows, AgreeWithARayFromEveryPixel) {
    for (int seed = 0; seed < 16; ++seed) {
        Dice dice(seed + 100);
        // A circle is a polygon that stands out by an eighth of a pixel, so a few more pixels may differ.
        const bool circles = seed >= 12;
        Rig rig{.ambient = {0.1, 0.1, 0.1}};
        for (int i = 0; i < 3; ++i) {
            rig.lights.push_back({any_light(dice), any_place(dice)});
        }
        for (int i = 0; i < 8; ++i) {
            rig.casters.push_back(any_caster(
                dice, circles ? CasterType::circle : dice.among({CasterType::box, CasterType::polygon})));
        }
        frame = seen_in_way(resources, seed);
        const Image drawn = lit(rig);
        EXPECT_TRUE(same_picture(drawn, rig.picture(frame), {2, circles ? 0.01 : 0.001})) << seed;

        frame.clear();
        add_ground(frame);
        Rig{rig.ambient, rig.lights}.add_to(frame);
        EXPECT_FALSE(render(frame) == drawn) << "seed " << seed << " has no shadow to test";
        frame.add_caster(CasterSet(resources, rig.casters));
        EXPECT_TRUE(same_picture(render(frame), drawn)) << seed;
    }
}

TEST_P(Shadows, LeaveACrateLitAndTheGroundBehindItDark) {
    // Its edges are on pixel centres, where the caster must own exactly the pixels that the sprite does.
    for (const Vec2 lamp : {Vec2(20, 50), Vec2(130, 50), Vec2(75, 5), Vec2(75, 95)}) {
        frame.clear();
        add_ground(frame);
        frame.draw({.position = {75, 50}, .size = Vec2(15, 15), .color = {1, 0, 0}});
        Rig{.lights = {{even, {lamp}}}, .casters = {{{.size = Vec2(15, 15)}, Transform{{75, 50}}}}}.add_to(
            frame);
        const Image drawn = render(frame);
        EXPECT_EQ(std::ranges::count(drawn.pixels(), red), 15 * 15);
        const Vec2 behind = Vec2(75, 50) + (Vec2(75, 50) - lamp) / 4;
        EXPECT_EQ(drawn(static_cast<int>(behind.x), static_cast<int>(behind.y)), black);
    }
}

TEST_P(Shadows, AreAsLongAsTheHeightsMakeThemAndComeFromOffScreen) {
    const auto dark_run = [&](const Light& light, Vec2 lamp, double wall_x, double height) {
        const Image drawn = lit({.lights = {{light, {lamp}}},
                                 .casters = {{{.size = Vec2(4, 40), .pivot = Vec2(1, 0.5), .height = height},
                                              Transform{{wall_x, 50}}}}});
        return std::count(&drawn(0, 50), &drawn(0, 51), black);
    };
    EXPECT_EQ(dark_run(even, {10, 50}, 40, 16), 10); // 30 × 16 / (64 - 16)
    EXPECT_EQ(dark_run(even, {10, 50}, 40, 64), 110);
    EXPECT_EQ(dark_run(even, {-400, 50}, -100, 64), 150);
    const Light sun{.type = LightType::directional};
    EXPECT_EQ(dark_run(sun, {}, 40, 25), 25);
    EXPECT_EQ(dark_run(sun, {}, -5000, 5030), 30);
    EXPECT_EQ(dark_run({.type = LightType::directional, .elevation = degrees(90)}, {}, 40, 25), 0);
    EXPECT_EQ(dark_run({.type = LightType::directional, .shadows = false}, {}, 40, 25), 0);
}

TEST_P(Shadows, OfASoftLightAgreeWithRaysToAllOfIt) {
    const Caster hook{.type = CasterType::polygon,
                      .points = {{0, 0}, {30, 0}, {30, 8}, {8, 8}, {8, 30}, {0, 30}}};
    const Caster box{.size = Vec2(30, 12)};
    for (const int way : {0, 3, 6}) {
        frame = seen_in_way(resources, way);
        const Light sun{.type = LightType::directional, .softness = 20};
        const Light lamp{.radius = 300, .inner = 0.5, .softness = 6};
        const Rig rig{.lights = {{way == 3 ? sun : lamp, {{30, 20}, degrees(40)}}},
                      .casters = {{way == 6 ? box : hook, Transform{{60.2, 40.3}, degrees(5)}}}};
        // The outliers are the caster's own edge, where the penumbra has no width.
        EXPECT_TRUE(same_picture(lit(rig), rig.picture(frame), {3, 0.0005})) << way;
    }
}

TEST_P(Shadows, OfASoftLightFadeOutAtTheirFarEnd) {
    Light lamp = even;
    lamp.softness = 16;
    const Image drawn = lit(
        {.lights = {{lamp, {{10.5, 50.5}}}},
         .casters = {{{.size = Vec2(4, 80), .pivot = Vec2(1, 0.5), .height = 32}, Transform{{40.5, 50}}}}});
    // The lamp's bottom, middle and top, at 48, 64 and 80, clear the wall from 90, 60 and 50 units away.
    EXPECT_TRUE(same_pixel(drawn(10 + 49, 50), black, within()));
    EXPECT_TRUE(same_pixel(drawn(10 + 60, 50), grey(0.5), within(1)));
    EXPECT_TRUE(same_pixel(drawn(10 + 91, 50), white, within()));
}

TEST_P(Shadows, LetNothingThroughTouchingCasters) {
    for (int seed = 0; seed < 6; ++seed) {
        Dice dice(seed);
        Light lamp = even;
        lamp.softness = seed % 2 * 3;
        // A diamond of squares that meet only at their corners, round a lamp that is in line with them.
        Rig rig{.lights = {{lamp, {Vec2(75.5, 50.5) + (seed < 2 ? Vec2() : dice.point(-4, 4))}}}};
        for (int i = 0; i < 9 * 9; ++i) {
            if (std::abs(i % 9 - 4) + std::abs(i / 9 - 4) == 4) {
                rig.casters.push_back(
                    {{.size = Vec2(6, 6)}, Transform{Vec2(75.5, 50.5) + Vec2(i % 9 - 4, i / 9 - 4) * 6}});
            }
        }
        Image drawn = lit(rig);
        EXPECT_EQ(drawn(75, 50), white);
        for (int y = 22; y < 79; ++y) {
            std::fill(&drawn(47, y), &drawn(104, y), black);
        }
        EXPECT_TRUE(same_picture(drawn, Image(output, black))) << seed;
    }
}

TEST_P(Shadows, OfAShapeWithAHoleStayOffTheShape) {
    const std::vector<std::vector<Vec2>> loops{{{50, 25}, {100, 25}, {100, 75}, {50, 75}},
                                               {{60, 35}, {60, 65}, {90, 65}, {90, 35}}};
    for (const bool within_hole : {false, true}) {
        frame.clear();
        add_ground(frame);
        Rig{.lights = {{even, {{within_hole ? 75 : 10, 50}}}}}.add_to(frame);
        frame.add_caster(CasterSet(loops));
        const Image drawn = render(frame);
        EXPECT_EQ(drawn(95, 50), white);
        EXPECT_EQ(drawn(120, 50), black);
        EXPECT_EQ(drawn(70, 50), within_hole ? white : black);
    }
    EXPECT_EQ(CasterSet(loops).edges(), 8U);
}

TEST_P(Shadows, OfASpriteFollowTheAlphaOfItsFrame) {
    const TextureId sheet = resources.add_texture(sketch({"wwwwww", "wwww..", "wwwww."}));
    const std::vector<Vec2> corners{{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 2}, {2, 2}, {2, 3}, {0, 3}};
    for (int way = 0; way < 4; ++way) {
        const bool y_up = way % 2 == 1;
        const Sprite sprite{
            .texture = sheet, .frame = PixelRect{3, 0, 3, 3}, .size = Vec2(30, 24), .flip_x = way >= 2};
        Rig rig{.lights = {{even, {{20.3, 30.1}}}, {{.type = LightType::directional}, {{}, degrees(200)}}}};
        rig.lights[0].light.color = {1, 0, 0};
        rig.lights[1].light.color = {0, 1, 0};
        frame.clear();
        frame.set_view({.y_up = y_up});
        add_ground(frame);
        rig.add_to(frame);
        const Transform place{{70, 50}, degrees(15)};
        frame.add_caster({.type = CasterType::sprite, .sprite = sprite}, place);
        const Affine texels =
            Affine(Transform{.scale = {sprite.flip_x ? -10 : 10, y_up ? -8 : 8}}) * Transform{{-1.5, -1.5}};
        rig.casters = {{{.type = CasterType::polygon, .points = corners}, Affine(place) * texels}};
        EXPECT_TRUE(same_picture(render(frame), rig.picture(frame), {2, 0.0005})) << way;
    }
}

TEST_P(Shadows, AreSensibleForALightInOrOnACasterAndACasterWithNoArea) {
    const Transform turned{{75, 50}, degrees(33)};
    const PlacedCaster box{{.size = Vec2(20, 20)}, turned};
    EXPECT_TRUE(same_picture(lit({.lights = {{even, {{78, 52}}}}, .casters = {box}}), Image(output, white)));
    for (const Vec2 on_edge : {Vec2(-10, 3), Vec2(-10, -10)}) {
        for (const double softness : {0, 3}) {
            Light lamp = even;
            lamp.softness = softness;
            const Image drawn = lit({.lights = {{lamp, {Affine(turned).apply(on_edge)}}}, .casters = {box}});
            EXPECT_EQ(drawn(40, 30), white);
            EXPECT_EQ(drawn(100, 85), black);
        }
    }
    Rig rig{.lights = {{even, {{10, 10}}}}};
    rig.casters = {{{.size = Vec2(0, 20)}, turned},
                   {{.type = CasterType::circle, .size = Vec2()}, turned},
                   {{.type = CasterType::polygon, .points = {{0, 0}, {9, 9}, {20, 20}}}, turned},
                   {{.height = 0}, turned},
                   {{}, Transform{{75, 50}, {}, {0, 1}}}};
    EXPECT_TRUE(same_picture(lit(rig), Image(output, white)));
}

TEST_P(Shadows, FollowWhateverChangesBetweenFrames) {
    Rig rig{.lights = {{{.radius = 120}, {{30.3, 30.1}}}, {{.radius = 90, .softness = 2}, {{120, 20}}}},
            .casters = {{{.type = CasterType::polygon, .points = {{0, 0}, {20, 0}, {6, 6}, {0, 20}}},
                         Transform{{60, 40}}}}};
    const std::array<std::function<void()>, 6> changes{[] {},
                                                       [&] { rig.casters[0].caster.points[1].x = 30; },
                                                       [&] { rig.casters[0].caster.height = 9; },
                                                       [&] { rig.casters[0].place.position.y += 9; },
                                                       [&] { rig.lights[0].place.position.x += 9; },
                                                       [&] { frame.set_camera({.position = {70, 45}}); }};
    lit(rig);
    for (const auto& change : changes) {
        change();
        const Image drawn = lit(rig);
        EXPECT_TRUE(same_picture(drawn, Renderer().render(frame), within()));
    }
}

} // namespace
} // namespace diorama::test
