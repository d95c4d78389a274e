#include "lights/model.hpp"
#include "render/dice.hpp"
#include "render/sketch.hpp"
#include "support/allocations.hpp"
#include "support/backends.hpp"
#include "support/errors.hpp"

#include "plan/lighter.hpp"
#include "plan/planner.hpp"

#include <diorama/draw/tile_grid.hpp>

#include <array>
#include <cmath>
#include <limits>

namespace diorama::test {
namespace {

constexpr Size output{150, 100};
constexpr Color sand = Color::rgb(0xc8b48c);

/// As strong everywhere in the picture.
constexpr Light even{.radius = 1000, .inner = 0.9};

void add_ground(Frame& frame, Style style = {}, Vec2 centre = {}) {
    frame.fill_rect({centre - Vec2(2000, 2000), {4000, 4000}}, style);
}

Pixel grey(double level) {
    const auto byte = static_cast<std::uint8_t>(std::lround(level * 255));
    return {byte, byte, byte, 255};
}

/// Each way of looking at the point (75, 50) that changes where the ground is on the screen.
Frame seen_in_way(const Resources& resources, int way) {
    Frame frame(resources, {.size = output}, {.y_up = way % 2 == 1});
    Camera camera{.position = {75.3, 49.6}};
    if (way % 8 >= 2) {
        camera.zoom = 1.3;
        camera.rotation = degrees(25.0 * way);
    }
    if (way % 8 >= 6) {
        camera.projection = Projection::perspective;
        camera.pitch = degrees(40);
        camera.yaw = degrees(10);
    }
    const Camera inset{.position = {60, 40}, .zoom = 0.5, .priority = 1, .viewport = {0.5, 0.2, 0.4, 0.5}};
    const std::array cameras{camera, inset};
    frame.set_cameras(std::span(cameras).first(way % 8 / 2 == 2 ? 2 : 1));
    return frame;
}

Light any_light(Dice& dice) {
    return {.type = static_cast<LightType>(dice.whole(0, 2)),
            .color = dice.color().with_alpha(1),
            .intensity = dice.real(0.3, 1.5),
            .radius = dice.real(30, 150),
            .inner = dice.among({0.0, dice.real(0, 0.8)}),
            .falloff = dice.among({2.0, 1.0, dice.real(0.8, 5)}),
            .height = dice.real(10, 90),
            .cone = degrees(dice.real(60, 360)),
            .inner_cone = degrees(dice.real(0, 50)),
            .elevation = degrees(dice.real(15, 75))};
}

Transform any_place(Dice& dice) {
    return {{dice.real(-20, 170), dice.real(-20, 120)}, degrees(dice.real(0, 360))};
}

PlacedCaster any_caster(Dice& dice, CasterType type) {
    Caster caster{.type = type, .size = dice.point(5, 30), .pivot = dice.point(0, 1)};
    const int corners = type == CasterType::polygon ? dice.whole(3, 12) : 0;
    for (int i = 0; i < corners; ++i) {
        caster.points.push_back(degrees(360.0 * i / corners).direction() * dice.real(4, 30));
    }
    if (dice.one_in(2)) {
        std::ranges::reverse(caster.points);
    }
    caster.height = dice.one_in(2) ? std::optional(dice.real(2, 60)) : std::nullopt;
    Transform place = any_place(dice);
    place.scale = dice.among({Vec2(1, 1), Vec2(-1.5, 0.7)});
    return {caster, place};
}

class Lights : public PictureTest {
protected:
    /// White ground under a rig.
    Image lit(const Rig& rig) {
        frame.clear();
        add_ground(frame);
        rig.add_to(frame);
        return render(frame);
    }

    Frame frame{resources, {.size = output}};
};
using Shadows = Lights;
using Maps = Lights;
DIORAMA_ON_EVERY_BACKEND(Lights);
DIORAMA_ON_EVERY_BACKEND(Shadows);
DIORAMA_ON_EVERY_BACKEND(Maps);

TEST_P(Lights, FollowTheFormulaUnderZoomRotationYUpViewportsAndPerspective) {
    for (int seed = 0; seed < 8; ++seed) {
        Dice dice(seed);
        Rig rig{.ambient = {0.1, 0.15, 0.2}};
        for (int i = 0; i < 5; ++i) {
            rig.lights.push_back({any_light(dice), any_place(dice)});
            rig.lights.back().light.intensity /= 2;
        }
        frame = seen_in_way(resources, seed);
        add_ground(frame, {.color = sand});
        rig.add_to(frame);
        EXPECT_TRUE(same_picture(render(frame), rig.picture(frame, {sand}), {2})) << seed;
    }
}

TEST_P(Lights, ThreeHundredOverOneSpriteAllShow) {
    Rig rig;
    for (int i = 0; i < 300; ++i) {
        rig.lights.push_back({{.radius = 3, .inner = 0.3}, {Vec2(i % 20 * 7, i / 20 * 6) + Vec2(5.5, 5.5)}});
    }
    const Image drawn = lit(rig);
    for (const PlacedLight& each : rig.lights) {
        ASSERT_EQ(drawn(static_cast<int>(each.place.position.x), static_cast<int>(each.place.position.y)),
                  white);
    }
    rig.lights.assign(300, {{.intensity = 0.002, .radius = 1000, .inner = 0.9}});
    EXPECT_TRUE(same_picture(lit(rig), Image(output, grey(0.6)), {1}));
}

TEST_P(Lights, ClampEachDrawOfATranslucentStackLast) {
    frame.set_ambient({4, 1, 0.5});
    add_ground(frame, {.color = {0.1, 0.2, 0.8}});
    add_ground(frame, {.color = {0.6, 0.6, 0.6, 0.5}});
    // (0.4, 0.2, 0.4) under half of (1, 0.6, 0.3).
    EXPECT_TRUE(same_picture(render(frame), Image(output, {179, 102, 89, 255}), within(1)));
}

TEST_P(Lights, ReachOnlyTheirLayersAndMeetParallaxWhereItIsSeen) {
    Rig rig{.ambient = {0.2, 0.2, 0.2}};
    for (int i = 0; i < 6; ++i) {
        rig.lights.push_back(
            {{.color = {i % 2, 0.3, 1 - i % 2}, .radius = 90, .layers = {i, i + 1}}, {{500 + i * 9, 300}}});
    }
    frame.set_camera({.position = {520, 300}});
    for (int i = 0; i < 10; ++i) {
        // Each strip of ten rows is on its own layer, which moves half as fast as the camera.
        frame.layers()[i].parallax = {0.5, 0.5};
        frame.fill_rect({0, 100 + i * 10, 900, 10}, {.layer = i});
    }
    rig.add_to(frame);
    const auto strip = [](Vec2 point) { return Surface{.layer = static_cast<int>(point.y - 250) / 10}; };
    EXPECT_TRUE(same_picture(render(frame), rig.picture(frame, strip), {2}));
}

TEST_P(Lights, FallOnlyOnWhatIsLit) {
    struct Case {
        Style style;
        bool lit;
    };
    frame.set_view({.background = colors::black});
    frame.layers()[7].lit = false;
    frame.layers()[600].lit = true;
    frame.layers()[8] = {.space = Space::view};
    frame.layers()[9] = {.space = Space::view, .lit = true};
    frame.set_ambient({0.4, 0.4, 0.4});
    const std::array<Case, 12> cases{{{{}, true},
                                      {{.lit = false}, false},
                                      {{.layer = 7, .lit = true}, false},
                                      {{.layer = layer::overlay}, false},
                                      {{.layer = 600}, true},
                                      {{.material = Blend::additive}, false},
                                      {{.material = Blend::additive, .lit = true}, true},
                                      {{.space = Space::view}, false},
                                      {{.space = Space::view, .lit = true}, true},
                                      {{.layer = 8}, false},
                                      {{.layer = 9}, true},
                                      {{.space = Space::screen, .lit = true}, false}}};
    for (std::size_t i = 0; i < cases.size(); ++i) {
        frame.fill_rect({i, 0, 1, 1}, cases[i].style);
    }
    const Image drawn = render(frame);
    for (int i = 0; i < std::ssize(cases); ++i) {
        EXPECT_TRUE(same_pixel(drawn(i, 0), cases[i].lit ? grey(0.4) : white, within())) << i;
    }
}

TEST_P(Lights, MultiplyAShadersResult) {
    const Shader tinted = Shader::compile(
        "vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) { return vec4(0.2, 1.0, 0.4, 1.0); }");
    const Rig rig{.lights = {{{.radius = 80}, {{70, 50}}}}};
    add_ground(frame, {.material = resources.add_material({.shader = tinted})});
    rig.add_to(frame);
    EXPECT_TRUE(same_picture(render(frame), rig.picture(frame, {{0.2, 1, 0.4}}), {2}));
}

TEST_P(Lights, TakeTheirCookieUprightOverTheirSquareAndTurnIt) {
    Light light{
        .radius = 40, .inner = 1, .cookie = resources.add_texture(sketch({"rg", "b."}), Filter::nearest)};
    for (const bool y_up : {false, true}) {
        frame.set_view({.y_up = y_up});
        const Image drawn = lit({.lights = {{light, {{75, 50}}}}});
        EXPECT_EQ(drawn(70, 45), red);
        EXPECT_EQ(drawn(80, 45), green);
        EXPECT_EQ(drawn(70, 55), blue);
        EXPECT_EQ(drawn(80, 55), black);
    }
    frame.set_view({});
    EXPECT_EQ(lit({.lights = {{light, {{75, 50}, degrees(90)}}}})(80, 45), red);

    light.type = LightType::directional;
    light.radius = 10;
    resources.set_sampler(light.cookie, {Filter::nearest, Wrap::repeat});
    EXPECT_EQ(lit({.lights = {{light, {{75, 50}}}}})(80 + 3 * 20, 45 - 2 * 20), green);

    Image wide({3000, 2}, red);
    std::fill_n(&wide(1500, 0), 1500, blue);
    light.cookie = resources.add_texture(wide, Filter::nearest);
    EXPECT_EQ(lit({.lights = {{light, {{75, 50}}}}})(80, 45), blue);
}

TEST_P(Lights, AndShadowsFallOnTheGridOfPixelArt) {
    const Rig rig{.lights = {{{.radius = 60, .falloff = 1}, {{10.2, 12.4}}}},
                  .casters = {{{.size = Vec2(5, 5)}, Transform{{22, 14}, degrees(30)}}}};
    frame.set_output({.size = {50, 30}});
    const Image small = rig.picture(frame);
    frame.set_output({.size = {150, 90}});
    frame.set_view({.size = {50, 30}, .pixel_art = true});
    const Image drawn = lit(rig);
    Image expected(drawn.size());
    for (int i = 0; i < drawn.size().area(); ++i) {
        expected(i % 150, i / 150) = small(i % 150 / 3, i / 150 / 3);
    }
    EXPECT_TRUE(same_picture(drawn, expected, {2}));
}

TEST_P(Lights, LookTheSameABillionUnitsOut) {
    const auto picture = [&](Vec2 at) {
        frame.clear();
        frame.set_camera({.position = at});
        add_ground(frame, {}, at);
        Rig{.lights = {{{.radius = 90}, {at + Vec2(-30, 5)}}, {{.softness = 4}, {at + Vec2(20, 30)}}},
            .casters = {{{.size = Vec2(9, 14)}, Transform{at, degrees(20)}}}}
            .add_to(frame);
        return render(frame);
    };
    EXPECT_TRUE(same_picture(picture({1e9, -1e9}), picture({}), {1}));
}

TEST_P(Lights, OfNoRadiusOrNoHeightAreSensible) {
    EXPECT_TRUE(same_picture(lit({.lights = {{{.radius = 0}, {{70.5, 50.5}}}}}), Image(output, black)));
    for (const Light& light :
         {Light{.radius = 60, .height = 0}, Light{.radius = 60, .falloff = 0},
          Light{.type = LightType::directional, .intensity = 0.5, .elevation = degrees(0)}}) {
        const Rig rig{.lights = {{light, {{70.2, 50.2}}}},
                      .casters = {{{.size = Vec2(8, 8), .height = 1}, Transform{{90, 53}}}}};
        EXPECT_TRUE(same_picture(lit(rig), rig.picture(frame), {2}));
    }
}

TEST_P(Lights, HaveDebugViewsOfLightNormalsAndCasters) {
    const TextureId texture = resources.add_texture(Image({40, 40}, red));
    resources.set_maps(texture, {.normal = resources.add_texture(Image({40, 40}, {218, 128, 218, 255}))});
    add_ground(frame, {.color = sand});
    frame.draw({.texture = texture, .position = {100, 50}, .rotation = degrees(90)});
    frame.set_ambient({0.4, 0.4, 0.4});
    frame.caster({.size = Vec2(11, 11)}, Transform{{20, 20}});
    const Pixel ground = render(frame)(20, 20);

    renderer().set_debug_view(DebugView::light);
    EXPECT_TRUE(same_picture(render(frame), Image(output, grey(0.4)), within()));
    renderer().set_debug_view(DebugView::normals);
    EXPECT_TRUE(same_pixel(render(frame)(5, 5), {128, 128, 255, 255}, within()));
    EXPECT_TRUE(same_pixel(render(frame)(100, 50), {128, 37, 218, 255}, within(1)));
    renderer().set_debug_view(DebugView::casters);
    EXPECT_EQ(render(frame)(25, 20), (Pixel{255, 0, 255, 255}));
    EXPECT_EQ(render(frame)(20, 20), ground);
}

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
        frame.caster(CasterSet(resources, rig.casters));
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
        frame.caster(CasterSet(loops));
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
        frame.caster({.type = CasterType::sprite, .sprite = sprite}, place);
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
        grid.set(0, 0, grid.add_tile({.texture = shown, .rotation = degrees(90), .flip_y = true}));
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
    frame.light({}, {});
    render(frame);
    EXPECT_EQ(renderer().stats().batches, 1U);
}

TEST(LightInput, ThatIsWrongIsRefusedByName) {
    Resources resources;
    Frame frame(resources);
    const double nan = std::numeric_limits<double>::quiet_NaN();
    EXPECT_TRUE(fails_with([&] { frame.light({.radius = -1}, {}); }, {"radius"}));
    EXPECT_TRUE(fails_with([&] { frame.light({.intensity = nan}, {}); }, {"intensity"}));
    EXPECT_TRUE(fails_with([&] { frame.light({.elevation = degrees(91)}, {}); }, {"elevation", "90"}));
    EXPECT_TRUE(fails_with([&] { frame.light({}, Transform{{nan, 0}}); }, {"transform"}));
    EXPECT_TRUE(fails_with([&] { frame.caster({.type = CasterType::polygon}, {}); }, {"3 points"}));
    EXPECT_TRUE(fails_with([&] { frame.caster({.type = CasterType::sprite}, {}); }, {"needs a sprite"}));
    const std::vector<PlacedCaster> casters{{}, {{.height = -1}}};
    EXPECT_TRUE(fails_with([&] { CasterSet(resources, casters); }, {"caster 1", "height"}));

    const TextureId texture = resources.add_texture(Image({4, 4}));
    const TextureId small = resources.add_texture(Image({2, 3}));
    EXPECT_TRUE(fails_with([&] { resources.set_maps(texture, {.normal = small}); },
                           {"normal map", "2 x 3", "4 x 4"}));
    resources.set_maps(texture, {.emission = resources.add_texture(Image({4, 4}))});
    resources.destroy(resources.maps(texture).emission);
    EXPECT_EQ(resources.maps(texture), TextureMaps());
}

/// Every kind of light, caster and surface, with numbers of every size if it is `extreme`.
void add_medley(Resources& resources, Frame& frame, int seed, bool extreme) {
    Dice dice(seed);
    const auto scale = [&] { return extreme ? dice.among({0.0, 1e-30, 1e-6, 1.0, 1.0, 1.0, 1e6, 1e30}) : 1; };
    const TextureId flat = resources.add_texture(blob({30, 24}, seed));
    const TextureId bumpy = resources.add_texture(blob({40, 30}, seed));
    resources.set_maps(bumpy,
                       {resources.add_texture(lace({40, 30})), resources.add_texture(lace({40, 30}, 2))});
    frame.set_ambient(dice.among({colors::white, dice.color(), dice.color()}));
    add_ground(frame, {.color = sand, .layer = 0});
    for (int i = 0; i < 30; ++i) {
        frame.draw({.texture = dice.among({flat, flat, bumpy}),
                    .position = {dice.whole(0, 150), dice.whole(0, 100)},
                    .scale = dice.among({Vec2(1, 1), Vec2(1, 1), Vec2(2, 2)}),
                    .color = dice.among({colors::white, dice.color()}),
                    .layer = dice.whole(0, 7),
                    .material = dice.one_in(3) ? static_cast<Blend>(dice.whole(0, 3)) : Blend::alpha,
                    .lit = !dice.one_in(8)});
    }
    for (int i = 0; i < 6; ++i) {
        Light light = any_light(dice);
        light.softness = dice.among({0.0, dice.real(0, 20)}) * scale();
        light.radius *= scale();
        light.height *= scale();
        light.intensity *= scale();
        light.cookie = dice.one_in(4) ? flat : TextureId();
        light.layers = {dice.whole(-3, 3), dice.whole(3, 9)};
        frame.light(light, any_place(dice));
        PlacedCaster placed = any_caster(dice, static_cast<CasterType>(i % 4));
        placed.caster.sprite = Sprite{.texture = flat};
        frame.caster(placed.caster, placed.place * Transform{.scale = {scale(), scale()}});
    }
}

TEST(LitBytes, AreTheSameForEveryInstructionSetThreadCountAndRegion) {
    Renderer reference(options_for(Painter::scalar));
    for (int seed = 0; seed < 32; ++seed) {
        Resources resources;
        Frame frame = seen_in_way(resources, seed % 3 == 0 ? seed : 0);
        frame.set_view({.pixel_art = seed % 3 != 0, .background = colors::black});
        add_medley(resources, frame, seed, seed >= 20);
        const Image expected = reference.render(frame);
        for (const std::string& set : Renderer::instruction_sets()) {
            ASSERT_TRUE(set == "scalar" ||
                        Renderer({.threads = 1 + seed % 3, .simd = set}).render(frame) == expected)
                << set << ", seed " << seed << ": "
                << same_picture(Renderer({.simd = set}).render(frame), expected).message();
        }
        const PixelRect region{13 + seed, 7 + seed, 90, 60};
        frame.set_output({.size = output, .region = region});
        ASSERT_TRUE(same_picture(Renderer().render(frame), expected.crop(region))) << seed;
    }
}

TEST(LitFrames, ThatAreSteadyAllocateNothing) {
    Resources resources;
    Frame frame = seen_in_way(resources, 0);
    add_medley(resources, frame, 1, false);
    Renderer renderer({.threads = 2});
    renderer.draw(frame);
    EXPECT_EQ(count_allocations([&] { renderer.draw(frame); }), 0U);

    const TextureId texture = resources.add_texture(blob({20, 20}));
    const Caster traced{.type = CasterType::sprite, .sprite = Sprite{.texture = texture}};
    const auto again = [&] {
        frame.clear();
        frame.light({.cookie = texture}, {});
        frame.caster(traced, {});
    };
    again();
    EXPECT_EQ(count_allocations(again), 0U);
}

TEST(LitFrames, KeepTheShadowsOfLightsThatAreStillAndAnUnlitOneHasNoLighting) {
    Resources resources;
    Frame frame(resources, {.size = {600, 100}});
    plan::Planner planner;
    add_ground(frame);
    frame.caster(Caster(), {});
    EXPECT_TRUE(planner.plan(draw::FrameData::of(frame)).light.lightings.empty());

    const PixelRect whole{0, 0, 600, 100};
    plan::Plan plan{.passes = {{whole.size(), whole}}};
    plan::Stage stage;
    plan::Lighter lighter(plan);
    const auto worked_out = [&](double crate_x) {
        frame.clear();
        add_ground(frame);
        Rig{.lights = {{{.radius = 90}, {{100, 50}}}, {{.radius = 90}, {{500, 50}}}},
            .casters = {{{.size = Vec2(9, 9)}, Transform{{130, 50}}},
                        {{.size = Vec2(9, 9)}, Transform{{crate_x, 50}}}}}
            .add_to(frame);
        lighter.reset();
        stage.begin(draw::FrameData::of(frame), frame.viewport(), plan::Shows::world_and_view, {}, whole, 0);
        lighter.begin_stage(stage, false);
        lighter.aim(1, {}, whole);
        EXPECT_NE(lighter.lighting(layer::entities), plan::none);
        EXPECT_FALSE(plan.light.masks.empty());
        return lighter.shadows().worked_out();
    };
    EXPECT_EQ(worked_out(530), 2U);
    EXPECT_EQ(worked_out(530), 0U);
    EXPECT_EQ(worked_out(531), 1U);
}

} // namespace
} // namespace diorama::test
