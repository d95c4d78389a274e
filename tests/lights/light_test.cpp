#include "lights/fixture.hpp"
#include "support/errors.hpp"

#include <limits>

namespace diorama::test {
namespace {

using Lights = LightTest;
DIORAMA_ON_EVERY_BACKEND(Lights);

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
        frame.draw_rect({0, 100 + i * 10, 900, 10}, {.layer = i});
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
        frame.draw_rect({i, 0, 1, 1}, cases[i].style);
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
    frame.add_caster({.size = Vec2(11, 11)}, Transform{{20, 20}});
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

TEST(LightInput, ThatIsWrongIsRefusedByName) {
    Resources resources;
    Frame frame(resources);
    const double nan = std::numeric_limits<double>::quiet_NaN();
    EXPECT_TRUE(fails_with([&] { frame.add_light({.radius = -1}, {}); }, {"radius"}));
    EXPECT_TRUE(fails_with([&] { frame.add_light({.intensity = nan}, {}); }, {"intensity"}));
    EXPECT_TRUE(fails_with([&] { frame.add_light({.elevation = degrees(91)}, {}); }, {"elevation", "90"}));
    EXPECT_TRUE(fails_with([&] { frame.add_light({}, Transform{{nan, 0}}); }, {"transform"}));
    EXPECT_TRUE(fails_with([&] { frame.add_caster({.type = CasterType::polygon}, {}); }, {"3 points"}));
    EXPECT_TRUE(fails_with([&] { frame.add_caster({.type = CasterType::sprite}, {}); }, {"needs a sprite"}));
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

} // namespace
} // namespace diorama::test
