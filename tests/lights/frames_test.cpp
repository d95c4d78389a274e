#include "lights/fixture.hpp"
#include "support/allocations.hpp"

#include "plan/lighter.hpp"
#include "plan/planner.hpp"

namespace diorama::test {

using namespace internal;

namespace {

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
        frame.add_light(light, any_place(dice));
        PlacedCaster placed = any_caster(dice, static_cast<CasterType>(i % 4));
        placed.caster.sprite = Sprite{.texture = flat};
        frame.add_caster(placed.caster, placed.place * Transform{.scale = {scale(), scale()}});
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
        frame.add_light({.cookie = texture}, {});
        frame.add_caster(traced, {});
    };
    again();
    EXPECT_EQ(count_allocations(again), 0U);
}

TEST(LitFrames, KeepTheShadowsOfLightsThatAreStillAndAnUnlitOneHasNoLighting) {
    Resources resources;
    Frame frame(resources, {.size = {600, 100}});
    plan::Planner planner;
    add_ground(frame);
    frame.add_caster(Caster(), {});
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
