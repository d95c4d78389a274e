#include "content/particles/kernels.hpp"
#include "core/vector_targets.hpp"
#include "io/scene_fixture.hpp"
#include "support/allocations.hpp"
#include "support/backends.hpp"

#include <diorama/content/particles.hpp>
#include <diorama/render/pick.hpp>

#include <cmath>

namespace diorama::test {

using namespace internal;

namespace {

Affine at(double x, double y) {
    return Transform{{x, y}};
}

void run(Particles& particles, double seconds, int steps, const Affine& place = {}) {
    for (int step = 0; step < steps; ++step) {
        particles.step(seconds / steps, place);
    }
}

/// One particle, born at the start, that stays where it is.
Particles lone() {
    return {.rate = 0, .bursts = {{0, 1}}, .loop = false, .speed = 0};
}

/// Has a use for every kernel's every path.
Particles busy() {
    return {.rate = 170,
            .bursts = {{0, 13}, {0.21, 5}},
            .duration = 0.4,
            .seed = 7,
            .emitter = EmitterType::circle,
            .emitter_size = {30, 12},
            .lifetime = {0.2, 0.9},
            .speed = {0, 60},
            .rotation = {0, 90},
            .spin = {-400, 400},
            .scale = {0.5, 1},
            .gravity = {5, 40},
            .drag = 1.5,
            .align = true,
            .size_over_life = {{0.1, 0.5}, {1, 1.5}},
            .color_over_life = {{0, Color(1, 1, 0)}, {1, Color(1, 0, 1, 0.3)}}};
}

TEST(ParticleBirths, KeepToTheRateAndTheLifetimeAtAnyStep) {
    for (const int rate : {1, 30, 144}) {
        Particles particles{.rate = 10, .lifetime = 2.5};
        for (int step = 1; step <= rate * 5; ++step) {
            particles.step(1.0 / rate);
            const int born = step * 10 / rate;
            ASSERT_EQ(particles.live.size(), std::min(born, 25)) << step << " of " << rate;
        }
    }
}

TEST(ParticleBirths, BurstInEveryCycleOrOnlyTheFirst) {
    Particles looping{.rate = 0, .bursts = {{0, 3}, {0.3, 10}}, .duration = 0.5, .lifetime = 9};
    Particles once = looping;
    once.loop = false;
    once.rate = 100;
    looping.step(0);
    EXPECT_EQ(looping.live.size(), 3U);
    run(looping, 0.3, 3);
    EXPECT_EQ(looping.live.size(), 13U);
    looping.step(1.2);
    EXPECT_EQ(looping.live.size(), 3U * 13 + 3);
    once.step(9);
    EXPECT_EQ(once.live.size(), 10U + 50);
    EXPECT_FALSE(once.finished());
    once.step(0.5);
    EXPECT_TRUE(once.finished());
}

TEST(ParticleBirths, StopAtTheMaxAndGoOnOnlyWhenAsked) {
    Particles particles{.rate = 1e9, .max = 50};
    particles.step(1e9);
    EXPECT_EQ(particles.live.size(), 50U);
    particles.emitting = false;
    particles.emit(4);
    particles.step(2);
    EXPECT_EQ(particles.live.size(), 4U);
    particles.restart();
    EXPECT_TRUE(particles.live.empty());
}

TEST(ParticleBirths, AreTheSameParticlesByAnyStepsOrByPrewarming) {
    const auto after = [](int steps, std::uint32_t seed = 7) {
        Particles particles = busy();
        particles.bursts.clear();
        particles.seed = seed;
        particles.prewarm = steps == 0 ? 3 : 0;
        run(particles, particles.prewarm == 0 ? 3 : 0, std::max(steps, 1));
        return particles.live;
    };
    const LiveParticles expected = after(180);
    for (const int steps : {0, 1, 432}) {
        const LiveParticles live = after(steps);
        ASSERT_EQ(live.size(), expected.size());
        for (std::size_t i = 0; i < live.size(); ++i) {
            ASSERT_LT(length(live[i].position - expected[i].position), 1e-3) << steps;
        }
    }
    EXPECT_NE(after(180, 8)[0].lifetime, expected[0].lifetime);
}

TEST(ParticleBirths, FillEachShapeEvenly) {
    for (const EmitterType emitter : {EmitterType::circle, EmitterType::box, EmitterType::line}) {
        Particles particles{.bursts = {{0, 4000}}, .max = 4000, .emitter = emitter, .emitter_size = {80, 20}};
        particles.step(0, at(100, 50));
        int inner = 0;
        Vec2 sum;
        for (std::size_t i = 0; i < 4000; ++i) {
            const Vec2 spot = (particles.live[i].position - Vec2(100, 50)) / Vec2(40, 10);
            const double out =
                emitter == EmitterType::circle ? length(spot) : std::max(std::abs(spot.x), std::abs(spot.y));
            ASSERT_LE(out, 1 + 1e-6);
            ASSERT_TRUE(emitter != EmitterType::line || spot.y == 0);
            inner += out < 0.5 ? 1 : 0;
            sum += spot;
        }
        EXPECT_NEAR(inner, emitter == EmitterType::line ? 2000 : 1000, 120);
        EXPECT_LT(length(sum / 4000), 0.04);
    }
}

TEST(ParticleBirths, AreSpreadAlongAMovingEmittersPathUnlessItJumps) {
    Particles particles{.rate = 4, .lifetime = 9, .speed = 0};
    particles.step(0);
    particles.step(1, at(100, 0));
    particles.teleport();
    particles.step(0.5, at(900, 0));
    ASSERT_EQ(particles.live.size(), 6U);
    for (std::size_t i = 0; i < 6; ++i) {
        EXPECT_NEAR(particles.live[i].position.x, i < 4 ? 25.0 * static_cast<double>(i + 1) : 900, 1e-9);
    }
}

TEST(ParticleBirths, ThatAreAskedForComeEachAtItsOwnPlace) {
    Particles particles{.rate = 0, .max = 5, .lifetime = 9, .speed = 10, .direction = 0};
    particles.emit(1, at(10, 20));
    particles.emit(1);
    particles.emit(9, Transform{{-30, 40}, degrees(90)});
    EXPECT_THROW(particles.emit(-1, at(0, 0)), Error);
    EXPECT_THROW(particles.emit(1, at(std::nan(""), 0)), Error);
    particles.step(1, at(500, 0));
    particles.step(1, at(500, 0));
    const Vec2 expected[] = {{20, 20}, {510, 0}, {-30, 50}, {-30, 50}, {-30, 50}};
    ASSERT_EQ(particles.live.size(), 5U);
    for (std::size_t i = 0; i < 5; ++i) {
        EXPECT_LT(length(particles.live[i].position - expected[i]), 1e-4) << i;
    }
}

TEST(ParticleFlight, FollowsGravityAndDragExactly) {
    for (const double drag : {0.0, 0.01, 3.0}) {
        for (const int steps : {1, 100}) {
            Particles particles = lone();
            particles.lifetime = 9;
            particles.speed = 40;
            particles.direction = 0;
            particles.gravity = {10, 0};
            particles.drag = drag;
            run(particles, 2, steps, Transform{{}, degrees(90)});
            const double reach = drag == 0 ? 2 : (1 - std::exp(-2 * drag)) / drag;
            EXPECT_NEAR(particles.live[0].position.y, 40 * reach, 1e-3);
            EXPECT_NEAR(particles.live[0].position.x, drag == 0 ? 20 : 10 * (2 - reach) / drag, 1e-3);
        }
    }
}

class ParticlePictures : public PictureTest {
protected:
    template <class Draw>
    Image picture(Draw draw, const View& view = {}) {
        Frame frame(resources, {.size = {64, 48}}, view);
        draw(frame);
        return render(frame);
    }

    Image picture_of(const Particles& particles, const Affine& place = {}, const View& view = {}) {
        return picture([&](Frame& frame) { particles.draw(frame, place); }, view);
    }

    Image picture_of(const Sprite& sprite, const View& view = {}) {
        return picture([&](Frame& frame) { frame.draw(sprite); }, view);
    }

    /// 8 by 4 texels, all different.
    TextureId sheet() {
        Image image({8, 4});
        for (int i = 0; i < 32; ++i) {
            image.pixels()[i] = {std::uint8_t(i * 8), std::uint8_t(i % 8 * 30), 99, 255};
        }
        return resources.add_texture(image, Filter::nearest);
    }
};
DIORAMA_ON_EVERY_BACKEND(ParticlePictures);

TEST_P(ParticlePictures, AreSpritesThatFollowTheirCurvesEitherWayUp) {
    Particles particles = lone();
    particles.texture = sheet();
    particles.lifetime = 2;
    particles.speed = 20;
    particles.direction = 90;
    particles.align = true;
    particles.rotation = 45;
    particles.spin = 270;
    particles.scale = 2;
    particles.size_over_life = {{0, 1}, {0.5, 3}, {0.5, 9}};
    particles.color_over_life = {{0.125, Color(1, 1, 0)}, {0.375, Color(1, 0, 1, 0)}};
    particles.style.color = Color(0.5, 1, 1);
    run(particles, 0.5, 4, at(30, 10));
    const Sprite same{.texture = particles.texture,
                      .position = {30, 20},
                      .rotation = degrees(90 + 45 + 135),
                      .scale = {4, 4},
                      .color = Color(0.5, 0.5, 0.5, 0.5)};
    for (const View view : {View(), View{.y_up = true}}) {
        EXPECT_TRUE(same_picture(picture_of(particles, {}, view), picture_of(same, view)));
    }
}

TEST_P(ParticlePictures, ShowFramesOverTheirLifeOrAtARate) {
    Particles particles = lone();
    particles.texture = sheet();
    particles.frame = PixelRect{2, 0, 6, 4};
    particles.frame_size = {2, 2};
    particles.frames = 5;
    for (int tenths = 0; tenths < 10; ++tenths) {
        particles.step(tenths == 0 ? 0 : 0.1, at(9, 9));
        for (const int rate : {0, 10}) {
            particles.frame_rate = rate;
            const int shown = rate == 0 ? tenths / 2 : tenths % 5;
            const Sprite same{
                particles.texture, PixelRect{2 + shown % 3 * 2, shown / 3 * 2, 2, 2}, {}, {9, 9}};
            ASSERT_TRUE(same_picture(picture_of(particles), picture_of(same))) << tenths << " at " << rate;
        }
    }
}

TEST_P(ParticlePictures, StayBehindUnlessLocal) {
    for (const bool local : {false, true}) {
        Particles particles = lone();
        particles.local = local;
        particles.step(0, at(10, 10));
        const Affine later = Transform{{40, 30}, {}, {2, 1}};
        particles.step(0.1, later);
        const Sprite same{.position = local ? Vec2(40, 30) : Vec2(10, 10), .size = Vec2(local ? 16 : 8, 8)};
        EXPECT_TRUE(same_picture(picture_of(particles, later), picture_of(same)));
    }
}

TEST_P(ParticlePictures, AreTheSameFarFromTheOriginAndOnEveryInstructionSet) {
    const auto drawn = [&](double far) {
        Particles particles = busy();
        for (int step = 0; step < 64; ++step) {
            particles.step(1.0 / 64, at(far + step / 4.0, far));
        }
        return picture([&](Frame& frame) {
            frame.set_camera({.position = {far, far}});
            particles.draw(frame, at(far, far));
        });
    };
    const Image expected = drawn(0);
    EXPECT_NE(expected, Image({64, 48}));
    EXPECT_TRUE(same_picture(drawn(1e9), expected));
    const std::vector<content::ParticleKernels> all = content::supported_particle_kernels();
    for (std::size_t i = all.size(); i-- > 0;) {
        content::particle_kernels() = all[i];
        EXPECT_TRUE(same_picture(drawn(0), expected)) << "instruction set " << i;
    }
}

TEST(VectorTargets, AreThoseThatHighwayItselfFinds) {
    constexpr std::int64_t used = HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_SSSE3 | HWY_NEON;
    EXPECT_EQ(core::vector_targets() & used, (hwy::SupportedTargets() | HWY_STATIC_TARGET) & used);
}

TEST_P(ParticlePictures, SortAsOneThingAtTheEmitterAndArePickedWhereTheyAre) {
    Particles particles{.rate = 0,
                        .bursts = {{0, 200}},
                        .emitter = EmitterType::box,
                        .emitter_size = {4, 40},
                        .style = {.color = Color(1, 0, 0)}};
    particles.step(0, at(32, 24));
    for (const int y : {23, 25}) {
        Frame frame(resources, {.size = {64, 48}});
        frame.layers()[layer::entities].sort = Sort::y;
        frame.set_tag(1);
        particles.draw(frame, at(32, 24));
        frame.set_tag(2);
        frame.draw({.position = {32, y}});
        const Image drawn = render(frame);
        for (const int row : {6, 42}) {
            EXPECT_EQ(drawn(32, row).g, y < 24 ? 0 : 255);
            EXPECT_EQ(pick(frame, {32, row}),
                      (y < 24 ? std::vector<std::uint64_t>{1, 2} : std::vector<std::uint64_t>{2, 1}));
        }
        EXPECT_EQ(pick(frame, {5, 24}), std::vector<std::uint64_t>{2});
        EXPECT_EQ(renderer().stats().batches, 1U);
    }
}

TEST_P(ParticlePictures, AreLeftOutAsAWholeOnlyWhenNoneCouldShow) {
    Particles particles = lone();
    particles.size_over_life = {{0, 10}};
    particles.step(0, at(-39, 20));
    EXPECT_EQ(picture_of(particles, at(-900, 0))(0, 20).a, 255);
    particles.size_over_life.clear();
    picture_of(particles, at(20, 20));
    EXPECT_EQ(renderer().stats().sprites + renderer().stats().culled, 0U);
}

TEST_P(ParticlePictures, OutOfViewStillShowToACameraTargetOrALaterCamera) {
    Particles particles = lone();
    particles.step(0, at(900, 0));
    const Camera there{.position = {900, 0}};
    const TextureId screen = resources.add_texture(Image({16, 16}));
    const Image on_screen = picture([&](Frame& frame) {
        frame.add_camera_target(screen, there);
        particles.draw(frame);
        frame.draw({.texture = screen, .position = {32, 24}});
    });
    particles.cull = false;
    const Image later = picture([&](Frame& frame) {
        particles.draw(frame);
        frame.set_camera(there);
    });
    EXPECT_EQ(later(32, 24).a, 255);
    EXPECT_TRUE(same_picture(on_screen, later));
}

TEST_P(ParticlePictures, AreShownBetweenAScenesSteps) {
    Scene scene(resources);
    scene.add(scene.create(),
              Particles{.rate = 0, .bursts = {{0, 1}, {0.5, 1}}, .speed = 80, .direction = 0});
    scene.step(0.5);
    EXPECT_TRUE(same_picture(picture([&](Frame& frame) { scene.draw(frame, 0.75); }),
                             picture_of(Sprite{.position = {30, 0}, .size = Vec2(8, 8)})));
}

class SceneParticles : public SceneFileTest {
protected:
    static std::string file_for(const std::string& keys) {
        return file_of(R"({"name": "it", "particles": {)" + keys + "}}");
    }
};

TEST_F(SceneParticles, ReachTheSameMomentByAnyRoute) {
    const auto after = [&](const std::vector<double>& moments) {
        Scene scene(resources);
        const Entity entity = scene.create();
        const Particles& particles = scene.add(entity, busy());
        scene.add(entity, Tweens{{{"transform.position", {{0, 0}, {1, 64}}},
                                  {"particles.speed", {{0, 9}, {1, Vec2(9, 90)}}}}});
        for (const double moment : moments) {
            scene.advance_to(moment);
        }
        return particles.live;
    };
    const LiveParticles direct = after({0.611});
    const LiveParticles stopping = after({0, 0.01, 0.012, 0.04, 0.5, 0.61, 0.611, 0.611});
    EXPECT_NEAR(direct.time(), 0.611, 1e-12);
    ASSERT_EQ(stopping.size(), direct.size());
    for (std::size_t i = 0; i < direct.size(); ++i) {
        ASSERT_LT(length(stopping[i].position - direct[i].position), 1e-12);
    }
}

TEST_F(SceneParticles, LetTheSceneLeapOnlyOnceTheyHaveFinished) {
    EXPECT_NO_THROW(parse(file_for(R"("loop": false)")).advance_to(1e12));
    EXPECT_TRUE(fails_with([&] { parse(file_for("")).advance_to(1e12); }, {"particles", "24 hours"}));
}

TEST_F(SceneParticles, AllocateNothingInASteadyFrame) {
    Scene scene(resources);
    Particles particles = busy();
    particles.rate = 5000;
    particles.max = 500;
    scene.add(scene.create(), particles);
    scene.add(scene.create(), SceneCamera{});
    Frame frame(resources);
    Renderer renderer({.backend = Backend::null});
    const auto play = [&] {
        for (int step = 0; step < 120; ++step) {
            scene.step(1.0 / 60);
            frame.clear();
            scene.draw(frame);
            renderer.draw(frame);
        }
    };
    play();
    EXPECT_EQ(count_allocations(play), 0U);
    EXPECT_EQ(renderer.stats().sprites, 500U);
}

TEST_F(SceneParticles, LoadAndSaveIntervalsKeysAndRegions) {
    const TextureId hero = assets.texture(folder / "art/hero.png");
    const TextureId spark = resources.add_region(hero, "spark", {{0, 0, 2, 2}});
    const Scene first =
        parse(file_for(R"("texture": "art/hero.png", "frame": "spark", "lifetime": [1, 7], "speed": 3,
        "prewarm": true, "bursts": [[0.5, 16.0]], "size_over_life": [[0, 1], [1, 0.1]],
        "color_over_life": [[0, "#F00"], [1, [0, 0.3, 1]]])"));
    const Scene scene = parse(text_of(first));
    const auto& particles = scene.get<Particles>(scene.find("it"));
    EXPECT_EQ(particles.texture, spark);
    EXPECT_EQ(particles.lifetime, Interval(1, 7));
    EXPECT_EQ(particles.speed, Interval(3));
    EXPECT_EQ(particles.prewarm, 10);
    EXPECT_EQ(particles.bursts, (std::vector<Burst>{{0.5, 16}}));
    EXPECT_EQ(particles.size_over_life, (std::vector<LifeKey<double>>{{0, 1}, {1, 0.1}}));
    EXPECT_EQ(particles.color_over_life,
              (std::vector<LifeKey<Color>>{{0, Color(1, 0, 0)}, {1, Color(0, 0.3, 1)}}));
    EXPECT_EQ(particles.style.layer, layer::effects);
}

TEST_F(SceneParticles, AreRefusedByTheKeyAtFault) {
    const std::vector<std::array<const char*, 3>> cases{
        {R"("max": 16777217)", "particles.max", "limit of 16777216"},
        {R"("bursts": [[0, 1e12]])", "particles.bursts", "limit of 16777216"},
        {R"("bursts": [[0, 1.5]])", "particles.bursts", "whole"},
        {R"("bursts": [[6, 1]])", "particles.bursts", "never"},
        {R"("duration": -1)", "particles.duration", "above 0"},
        {R"("lifetime": [1, 2, 3])", "particles.lifetime", "[min, max]"},
        {R"("speed": 1e30)", "particles.speed", "1e+09"},
        {R"("emitter": "cone")", "particles.emitter", "circle"},
        {R"("size_over_life": [[0, 1], [2, 0]])", "particles.size_over_life", "0 to 1"},
        {R"("size_over_life": [[0, "#fff"]])", "particles.size_over_life[0][1]", "a number"},
        {R"("color_over_life": [[0, 1]])", "particles.color_over_life[0][1]", "#rgb"},
        {R"("frames": 2)", "particles.frames", "frame_size"},
        {R"("texture": "art/hero.png", "frame_size": 4, "frames": 3)", "particles", "leaves"},
        {R"("texture": "art/hero.png", "clip": "puff")", "particles.clip", "puff"}};
    for (const auto& [keys, place, cause] : cases) {
        EXPECT_TRUE(refuses(file_for(keys), {place, cause}));
    }
}

} // namespace
} // namespace diorama::test
