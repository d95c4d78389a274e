#include "fixture.hpp"

namespace diorama::test {
namespace {

class Effects : public PictureTest {
protected:
    /// A row with a red pixel on each of the layers 1, 2, ..., and one more pixel that is background.
    Frame row(int layers, Color background = colors::transparent) {
        Frame frame(resources, {.size = {layers + 1, 1}}, {.background = background});
        for (int i = 0; i < layers; ++i) {
            fill(frame, {i, 0, 1, 1}, red, {.layer = i + 1});
        }
        return frame;
    }

    static Effect alone(const Shader& shader) { return {.passes = {{shader}}, .scope = EffectScope::layer}; }

    static Shader showing(const std::string& input, const std::string& result = "vec4(t.rgb, 1)") {
        return Shader::compile("uniform Image " + input +
                               ";\nvec4 effect(vec4 color, Image tex, vec2 uv, vec2 p) {" +
                               "vec4 t = Texel(" + input + ", uv); return " + result + "; }");
    }
};
DIORAMA_ON_EVERY_BACKEND(Effects);

TEST_P(Effects, BelowTakesInTheLayerAllUnderItAndTheBackground) {
    Frame frame = row(3, color_of(blue));
    frame.set_effect(2, {.passes = {{rotating()}}});
    EXPECT_TRUE(same_picture(render(frame), sketch({"ggrr"}), within()));
    EXPECT_EQ(renderer().stats().passes, 2U);
    EXPECT_EQ(renderer().stats().sprites, 3U);
}

TEST_P(Effects, OnTwoLayersAloneLeaveThoseUnderBetweenAndAboveUntouched) {
    Frame frame = row(5, color_of(magenta));
    frame.set_effect(4, alone(returning("c.gbra")));
    frame.set_effect(2, alone(rotating()));
    EXPECT_TRUE(same_picture(render(frame), sketch({"rgrbrm"}), within()));
    EXPECT_EQ(renderer().stats().passes, 3U);
}

TEST_P(Effects, OfBothScopesBuildOnEachOther) {
    Frame frame = row(4);
    frame.set_effect(1, {.passes = {{rotating()}}});
    frame.set_effect(2, alone(rotating()));
    frame.set_effect(3, {.passes = {{rotating()}}});
    EXPECT_TRUE(same_picture(render(frame), sketch({"bbgr."}), within()));
}

TEST_P(Effects, WorkOnTheFirstAndLastLayersThatThereAre) {
    using Limits = std::numeric_limits<std::int32_t>;
    Frame frame = row(1, color_of(red));
    fill(frame, {0, 0, 1, 1}, red, {.layer = Limits::max()});
    frame.set_effect(Limits::min(), alone(rotating()));
    frame.set_effect(Limits::max(), alone(rotating()));
    EXPECT_TRUE(same_picture(render(frame), sketch({"gr"}), within()));
}

TEST_P(Effects, ALayerAloneBlendsOnlyWithItself) {
    Frame frame = row(1);
    fill(frame, {0, 0, 1, 1}, green, {.layer = 2, .material = Blend::additive});
    frame.set_effect(2, alone(returning("c")));
    EXPECT_TRUE(same_picture(render(frame), sketch({"g."}), within()));
}

TEST_P(Effects, ThatAreOffClearedOrHiddenCostNoPass) {
    Frame frame = row(3);
    frame.set_effect(1, {.passes = {{.shader = rotating(), .enabled = false}}});
    frame.set_effect(2, {.passes = {{rotating()}}});
    frame.set_effect(2, {});
    frame.set_effect(9, {.passes = {{rotating()}}});
    frame.layers()[9].visible = false;
    frame.add_post({.shader = rotating(), .enabled = false});
    EXPECT_TRUE(same_picture(render(frame), sketch({"rrr."}), within()));
    EXPECT_EQ(renderer().stats().passes, 1U);
}

TEST_P(Effects, EachPassReadsTheOneBeforeWithSharedUniformsUnlessItHasItsOwn) {
    const Shader adding = returning("vec4(c.r * 0.5 + step, c.g + dio_PassIndex * 0.2, 0, 1)",
                                    "uniform float step; uniform int dio_PassIndex;");
    Frame frame(resources, {.size = {1, 1}});
    frame.set_effect(0,
                     {.passes = {{adding}, {adding, {}, false}, {adding, {{"step", 0.4}}}, {returning("c")}},
                      .uniforms = {{"step", 0.8}}});
    EXPECT_TRUE(same_picture(render(frame), Image({1, 1}, {204, 102, 0, 255}), within()));
}

TEST_P(Effects, ReadPremultipliedSoThatABlurLeavesNoDarkRim) {
    Frame frame(resources, {.size = {8, 1}}, {.background = colors::white});
    fill(frame, {3, 0, 2, 1}, white);
    frame.set_effect(layer::entities, alone(returning("(c + Texel(tex, uv + vec2(0.125, 0)) + "
                                                      "Texel(tex, uv - vec2(0.1875, 0))) / 3.0")));
    EXPECT_TRUE(same_picture(render(frame), Image({8, 1}, white), within()));
}

TEST_P(Effects, ColourIsHeldToAlpha) {
    Frame frame(resources, {.size = {1, 1}}, {.background = colors::black});
    frame.set_effect(0, alone(returning("vec4(1, 0.2, 0, 0.4)")));
    EXPECT_TRUE(same_picture(render(frame), Image({1, 1}, {102, 51, 0, 255}), within()));
}

TEST_P(Effects, LayersSeeTheViewAndPostSeesBarsAndScreenSpaceToo) {
    const Shader corner = returning(
        "pixel.x < 1.0 && uv.x < 0.3 && love_ScreenSize.x == size ? vec4(1) : c.brga", "uniform float size;");
    Frame frame(resources, {.size = {7, 1}},
                {.size = {3, 1}, .background = color_of(red), .bars = color_of(red)});
    fill(frame, {4, 0, 1, 1}, red, {.layer = 0, .space = Space::screen});
    frame.set_effect(5, {.passes = {{corner, {{"size", 3}}}}});
    EXPECT_TRUE(same_picture(render(frame), sketch({"rrwgrrr"}), within()));
    frame.add_post({corner, {{"size", 7}}});
    EXPECT_TRUE(same_picture(render(frame), sketch({"wgwbggg"}), within()));
    frame.add_post({returning("vec4(c.r, 0, c.g, 1)")});
    EXPECT_TRUE(same_picture(render(frame), sketch({"mbmkbbb"}), within()));
}

TEST_P(Effects, OnAScreenSpaceLayerComeAfterTheWorld) {
    Frame frame = row(2);
    frame.layers()[1].space = Space::screen;
    frame.set_effect(1, alone(rotating()));
    EXPECT_TRUE(same_picture(render(frame), sketch({"gr."}), within()));
    frame.set_effect(1, {.passes = {{rotating()}}});
    EXPECT_TRUE(same_picture(render(frame), sketch({"gg."}), within()));
}

TEST_P(Effects, MasksReachAcrossThem) {
    Frame frame(resources, {.size = {3, 1}});
    frame.add_mask({.position = {1.5, 0.5}, .size = Vec2(1, 1), .layer = 0});
    fill(frame, {0, 0, 3, 1}, red, {.layer = 2, .masked = Masked::inside});
    frame.set_effect(1, {.passes = {{rotating()}}});
    frame.set_effect(2, alone(rotating()));
    EXPECT_TRUE(same_picture(render(frame), sketch({".g."}), within()));
}

TEST_P(Effects, BelongToTheWholeViewWhoseViewportsStillHideEachOther) {
    for (const int scale : {1, 2}) {
        Frame frame(resources, {.size = {4 * scale, scale}}, {.size = {4, 1}, .pixel_art = true});
        frame.set_cameras(std::array{Camera{.position = {2, 0.5}}, Camera{.position = {100.5, 0.5},
                                                                          .priority = 1,
                                                                          .viewport = {0.25, 0, 0.25, 1},
                                                                          .background = color_of(red)}});
        fill(frame, {0, 0, 4, 1}, red, {.layer = 2});
        fill(frame, {0, 0, 3, 1}, white, {.layer = 3});
        frame.set_effect(1, {.passes = {{returning("c.gbra")}}});
        frame.set_effect(2, alone(rotating()));
        EXPECT_TRUE(same_picture(render(frame), enlarged(sketch({"wbwg"}), scale), within()));
    }
}

TEST_P(Effects, SceneBelowIsWhatIsUnderTheLayer) {
    const Shader mirror =
        showing("dio_SceneBelow", "Texel(tex, uv).a > 0.5 && p.x > 1.0 ? "
                                  "Texel(dio_SceneBelow, vec2(1.0 - uv.x, uv.y)) : Texel(tex, uv)");
    for (const EffectScope scope : {EffectScope::layer, EffectScope::below}) {
        Frame frame(resources, {.size = {3, 1}});
        fill(frame, {0, 0, 1, 1}, green, {.layer = 1});
        fill(frame, {2, 0, 1, 1}, red, {.layer = 2});
        frame.set_effect(2, {.passes = {{mirror}}, .scope = scope});
        EXPECT_TRUE(same_picture(render(frame), sketch({"g.g"}), within()));
    }
}

TEST_P(Effects, DepthIsSharedAmongLayersAndFollowsTheSortKeyWhereAlphaIsAHalf) {
    Frame frame(resources, {.size = {1, 100}});
    frame.layers()[2].sort = Sort::y;
    fill(frame, {0, 0, 1, 10}, red, {.layer = 1});
    for (const double y : {25.0, 75.0}) {
        frame.draw({.position = {0.5, y}, .size = Vec2(1, 4), .layer = 2});
    }
    frame.draw({.position = {0.5, 50}, .size = Vec2(1, 4), .color = {1, 1, 1, 0.49}, .layer = 2});
    frame.set_effect(2, {.passes = {{showing("dio_Depth", "vec4(t.rrr, 1)")}}});
    const Image depth = render(frame);
    EXPECT_TRUE(same_pixel(depth(0, 5), grey(191), within()));
    EXPECT_TRUE(same_pixel(depth(0, 25), grey(96), within(1)));
    EXPECT_TRUE(same_pixel(depth(0, 75), grey(32), within(1)));
    EXPECT_TRUE(same_pixel(depth(0, 50), white, within()));
    EXPECT_EQ(renderer().stats().sprites, 4U);
}

TEST_P(Effects, NormalsAreFlatWithAlphaWhereLitAndEmissionIsBlack) {
    Frame frame = row(1);
    fill(frame, {1, 0, 1, 1}, red, {.layer = 1, .lit = false});
    frame.set_effect(1, {.passes = {{showing("dio_Normal", "vec4(t.r, t.b, t.a, 1)")}}});
    EXPECT_TRUE(same_picture(render(frame),
                             filled(Image({2, 1}, {128, 255, 255, 255}), {1, 0, 1, 1}, {128, 255, 0, 255}),
                             within()));
    frame.set_effect(1, {.passes = {{showing("dio_Emission")}}});
    EXPECT_TRUE(same_picture(render(frame), sketch({"kk"}), within()));
    frame.set_effect(1, {.passes = {{returning("c", "uniform Image dio_Depth, dio_Normal;")}}});
    render(frame);
    EXPECT_EQ(renderer().stats().passes, 2U);
}

TEST_P(Effects, StepsRunAtTheirOwnSizes) {
    const Shader shader =
        returning("dio_Step == 0 ? c : vec4(c.r, Texel(dio_Input, uv).r, textureSize(tex, 0).x / 5.0, 1)",
                  "#pragma steps 0.5 1\nuniform int dio_Step; uniform Image dio_Input;");
    Frame frame(resources, {.size = {2, 2}}, {.background = colors::black});
    fill(frame, {0, 0, 1, 2}, grey(200));
    frame.add_post({shader});
    EXPECT_TRUE(same_picture(render(frame),
                             filled(Image({2, 2}, {100, 0, 51, 255}), {0, 0, 1, 2}, {100, 200, 51, 255}),
                             within()));
}

TEST_P(Effects, UnderPixelArtRunOnTheGridAndStillGlide) {
    const TextureId texture = resources.add_texture(confetti({30, 20}));
    const auto scene = [&](Vec2 camera, std::optional<EffectScope> scope) {
        Frame frame(resources, {.size = {48, 32}}, {.size = {12, 8}, .pixel_art = true});
        frame.set_camera({.position = camera});
        frame.draw({.texture = texture, .layer = 1});
        fill(frame, {-2, -2, 2, 2}, red, {.layer = 2, .parallax = {0.5, 0.5}});
        if (scope) {
            frame.set_effect(1, {.passes = {{rotating()}, {returning("c.gbra")}}, .scope = *scope});
        }
        return render(frame);
    };
    for (const Vec2 camera : {Vec2(), Vec2(0.3, -0.6), Vec2(-1.75, 1)}) {
        for (const EffectScope scope : {EffectScope::layer, EffectScope::below}) {
            EXPECT_TRUE(same_picture(scene(camera, scope), scene(camera, std::nullopt), within()));
        }
    }
    Frame frame(resources, {.size = {12, 4}}, {.size = {3, 1}, .pixel_art = true});
    frame.set_effect(0, {.passes = {{returning("vec4(vec3(pixel.x / love_ScreenSize.x + uv.x) * 0.6, 1)")}}});
    EXPECT_TRUE(same_picture(
        render(frame), enlarged(paint({3, 1}, [](int x, int) { return grey(51 + 102 * x); }), 4), within()));
}

TEST_P(Effects, ARegionHasTheBytesOfTheWhole) {
    const TextureId texture = resources.add_texture(lace({20, 12}));
    const Shader smear = returning("(c + Texel(tex, uv.yx) + Texel(tex, uv + 0.13)) / 3.0");
    for (const bool pixel_art : {false, true}) {
        Frame frame(resources, {.size = {90, 40}}, {.size = {20, 12}, .pixel_art = pixel_art});
        frame.set_camera({.position = {0.3, 0.4}});
        frame.draw({.texture = texture, .rotation = degrees(10)});
        frame.set_effect(layer::entities, {.passes = {{smear}}});
        for (const bool post : {false, true}) {
            if (post) {
                frame.add_post({smear});
            }
            frame.set_output({.size = {90, 40}});
            const Image all = render(frame);
            const PixelRect part{7, 5, 31, 18};
            frame.set_output({.size = {90, 40}, .region = part});
            EXPECT_TRUE(same_picture(render(frame), all.crop(part), within()));
        }
    }
}

TEST_P(Effects, DerivativesPairTheSamePixelsWhereverAPassStarts) {
    // Between the pixels 2k and 2k + 1, the square of the centre's x changes by 4k + 2.
    const MaterialId id =
        resources.add_material({.shader = returning("vec4(vec3(dFdx(pixel.x * pixel.x) / 51.0), 1)")});
    const Image expected = paint({6, 1}, [](int x, int) { return grey(10 + x / 2 * 20); });
    Frame frame(resources, {.size = {6, 1}, .region = PixelRect{1, 0, 4, 1}});
    fill(frame, {0, 0, 6, 1}, white, {.material = id});
    EXPECT_TRUE(same_picture(render(frame), expected.crop({1, 0, 4, 1}), within()));
    frame.set_output({.size = {6, 1}});
    frame.set_view({.size = {4, 1}});
    frame.set_effect(layer::entities, {.passes = {{returning("c")}}});
    EXPECT_TRUE(same_picture(render(frame).crop({1, 0, 4, 1}), expected.crop({1, 0, 4, 1}), within()));
    frame.set_output({.size = {12, 2}});
    frame.set_view({.size = {6, 1}, .pixel_art = true});
    EXPECT_TRUE(same_picture(render(frame), enlarged(expected, 2), within()));
}

TEST(Effect, NamesWhatIsWrongAtTheCall) {
    Resources resources;
    Frame frame(resources, {.size = {20000, 8}, .region = PixelRect{0, 0, 8, 8}});
    const EffectPass pass{returning("c * amount", "uniform float amount;")};
    EXPECT_TRUE(
        fails_with([&] { frame.set_effect(0, {.passes = {pass, pass}, .uniforms = {{"amuont", 1}}}); },
                   {"uniforms.amuont", "no pass declares", "amount"}));
    EXPECT_TRUE(fails_with([&] { frame.set_effect(0, {.passes = {pass}, .uniforms = {{"amount", Vec3()}}}); },
                           {"uniforms.amount", "float"}));
    EXPECT_TRUE(
        fails_with([&] { frame.set_effect(0, {.passes = {pass, {}}}); }, {"passes[1]", "needs a shader"}));
    EXPECT_TRUE(fails_with([&] { frame.add_post({pass.shader, {{"other", 1}}}); }, {"uniforms.other"}));
    frame.add_post(pass);
    EXPECT_TRUE(fails_with([&] { Renderer().draw(frame); }, {"16384", "effects"}));
}

} // namespace
} // namespace diorama::test
