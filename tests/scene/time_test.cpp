#include "scene/fixture.hpp"

#include <cmath>

namespace diorama::test {
namespace {

using Animations = SceneTest;
using Tweening = SceneTest;
using Stepping = SceneTest;

/// The index at the start of each of `count` frames' worth of time.
std::vector<int> indices(Animation animation, int count) {
    std::vector<int> result;
    for (int i = 0; i < count; ++i) {
        animation.time = i * *animation.duration / animation.frames;
        result.push_back(animation.index());
    }
    return result;
}

TEST(AnimationIndex, FollowsEachLoopMode) {
    Animation animation{.frames = 3, .duration = 0.3};
    EXPECT_EQ(indices(animation, 7), (std::vector{0, 1, 2, 0, 1, 2, 0}));
    animation.loop = Loop::once;
    EXPECT_EQ(indices(animation, 5), (std::vector{0, 1, 2, 2, 2}));
    animation.loop = Loop::ping_pong;
    EXPECT_EQ(indices(animation, 7), (std::vector{0, 1, 2, 1, 0, 1, 2}));
}

TEST(AnimationIndex, IsTheNewFrameOnEveryBoundaryAndTheOldOneJustBefore) {
    for (int tenths = 1; tenths < 5000; ++tenths) {
        Animation animation{.frames = 7, .duration = 0.7, .time = tenths / 10.0};
        ASSERT_EQ(animation.index(), tenths % 7) << tenths;
        animation.time -= 1e-7;
        ASSERT_EQ(animation.index(), (tenths - 1) % 7) << tenths;
    }
}

TEST(AnimationCells, RunOnIntoTheNextRowPastMarginAndSpacing) {
    const Animation animation{
        .frame_size = {4, 6}, .row = 1, .first = 2, .frames = 5, .margin = 1, .spacing = 2};
    const Size sheet{1 + 3 * 4 + 2 * 2 + 1, 1 + 3 * 6 + 2 * 2 + 1};
    EXPECT_EQ(animation.cell(0, sheet), (PixelRect{13, 9, 4, 6}));
    EXPECT_EQ(animation.cell(1, sheet), (PixelRect{1, 17, 4, 6}));
    EXPECT_TRUE(fails_with([&] { static_cast<void>(animation.cell(4, sheet)); },
                           {"[1, 25, 4, 6]", "[0, 0, 18, 24]"}));
}

TEST_F(Animations, KeepTimeAtAnyRate) {
    const Entity entity = with(Sprite{resources.add_texture(Image({4, 1}))});
    for (const int rate : {30, 60, 144}) {
        scene.add(entity, Animation{.frame_size = {1, 1}, .frames = 4, .duration = 1, .speed = 2});
        for (int step = 1; step <= rate * 100; ++step) {
            scene.step(1.0 / rate);
            ASSERT_EQ(scene.get<Sprite>(entity).frame->x, step * 8 / rate % 4) << rate << ' ' << step;
        }
    }
}

TEST_F(Animations, ShowTheirFirstFrameBeforeAnyStepAndRunBackward) {
    const Entity entity = with(Sprite{resources.add_texture(Image({4, 1}))});
    scene.add(entity, Animation{.frame_size = {1, 1}, .first = 1, .frames = 3, .duration = 3, .speed = -1});
    scene.draw(frame);
    EXPECT_EQ(scene.get<Sprite>(entity).frame, (PixelRect{1, 0, 1, 1}));
    scene.step(0.5);
    EXPECT_EQ(scene.get<Sprite>(entity).frame, (PixelRect{3, 0, 1, 1}));
}

TEST(TweenValue, FollowsEachEaseAndLoopMode) {
    const auto value = [](double time, Loop loop, Ease ease = Ease::linear) {
        return Tween{"", {{1, 10}, {2, 20}, {2, 50}, {4, 70}}, ease, loop, time}.value().parts[0];
    };
    EXPECT_EQ(value(0.5, Loop::once), 10);
    EXPECT_EQ(value(1.5, Loop::once), 15);
    EXPECT_EQ(value(2, Loop::once), 50);
    EXPECT_EQ(value(9, Loop::once), 70);
    EXPECT_EQ(value(4, Loop::loop), 10);
    EXPECT_EQ(value(7, Loop::loop), 60);
    EXPECT_EQ(value(4, Loop::ping_pong), 70);
    EXPECT_EQ(value(6.5, Loop::ping_pong), 15);
    EXPECT_EQ(value(1.9, Loop::once, Ease::step), 10);
    EXPECT_EQ(value(std::nextafter(2.0, 0.0), Loop::once, Ease::step), 50);
}

TEST_F(Tweening, DrivesNumbersPairsAndColours) {
    const Entity entity = with(Sprite{});
    scene.transform(entity).position.z = 7;
    scene.add(entity, Tweens{{{"transform.position", {{0, Vec2(0, 0)}, {1, Vec2(8, 4)}}},
                              {"transform.rotation", {{0, 0}, {1, 720}}},
                              {"sprite.size", {{0, 4}, {1, Vec2(8, 12)}}},
                              {"sprite.order", {{0, 0}, {1, 3}}},
                              {"sprite.color", {{0, colors::white}, {1, Color(0, 0, 1, 0)}}}}});
    scene.step(0.25);
    EXPECT_EQ(scene.transform(entity), (Transform{{2, 1, 7}, degrees(180)}));
    EXPECT_EQ(scene.get<Sprite>(entity).size, Vec2(5, 6));
    EXPECT_EQ(scene.get<Sprite>(entity).order, 1);
    EXPECT_EQ(scene.get<Sprite>(entity).color, Color(0.75, 0.75, 1, 0.75));
}

TEST_F(Tweening, StartsWhenAddedAndLeavesTheFieldAloneOnceEnded) {
    scene.step(50);
    const Entity entity = with(Tweens{{{"transform.scale", {{0, 2}, {1, 4}}}}});
    scene.draw(frame);
    EXPECT_EQ(scene.transform(entity).scale, Vec2(2, 2));
    scene.step(9);
    EXPECT_EQ(scene.transform(entity).scale, Vec2(4, 4));
    scene.transform(entity).scale = {1, 1};
    scene.step(1);
    EXPECT_EQ(scene.transform(entity).scale, Vec2(1, 1));
}

TEST_F(Tweening, RefusesWhatCannotBeKeyed) {
    const auto add = [&](const Tween& tween) { return [&, tween] { with(Tweens{{tween}}); }; };
    EXPECT_TRUE(fails_with(add({"sprite.colour", {{0, 1}}}), {"tweens[0].property", "\"sprite.color\""}));
    EXPECT_TRUE(fails_with(add({"sprite.flip_x", {{0, 1}}}), {"cannot be keyed"}));
    EXPECT_TRUE(fails_with(add({"sprite.color", {{0, 1}}}), {"keys[0]", "a colour"}));
    EXPECT_TRUE(fails_with(add({"camera.zoom", {{0, 1}, {1, 0}}}), {"keys[1]", "above 0"}));
    EXPECT_TRUE(fails_with(add({"camera.zoom", {{2, 1}, {1, 1}}}), {"keys[1]", "1 follows 2"}));
    EXPECT_TRUE(fails_with(add({"camera.zoom", {}}), {"one key"}));
}

TEST_F(Stepping, RunsUpdateThenTweensThenLateUpdateThenCameras) {
    const Entity target = with(Tweens{{{"transform.position", {{0, 0}, {1, 10}}}}});
    const Entity camera = with(SceneCamera{.target = target});
    std::vector<Vec2> seen;
    for (const Phase phase : {Phase::pre_render, Phase::late_update, Phase::update}) {
        scene.add_system(phase, [&](Scene& own, double dt) {
            EXPECT_EQ(dt, 0.5);
            seen.emplace_back(own.transform(target).position.x, own.transform(camera).position.x);
        });
    }
    scene.step(0.5);
    scene.draw(frame);
    EXPECT_EQ(seen, (std::vector<Vec2>{{0, 0}, {5, 0}, {5, 5}}));
}

TEST_F(Stepping, RefusesBadTimesAndSystemsThatStep) {
    EXPECT_TRUE(fails_with([&] { scene.step(-1); }, {"negative"}));
    EXPECT_TRUE(fails_with([&] { scene.advance_to(NAN); }, {"finite"}));
    EXPECT_TRUE(fails_with([&] { scene.draw(frame, 2); }, {"0 to 1"}));
    scene.advance_to(2);
    EXPECT_TRUE(fails_with([&] { scene.advance_to(1); }, {"not before 2"}));
    scene.add_system(Phase::update, [](Scene& own, double dt) { own.step(dt); });
    EXPECT_TRUE(fails_with([&] { scene.step(1); }, {"its own scene"}));
}

TEST_F(Stepping, RunsSystemsOnWholeTicksOnly) {
    int steps = 0;
    scene.add_system(Phase::update, [&](Scene&, double dt) { steps += dt == 1.0 / 60 ? 1 : 1000; });
    scene.advance_to(0.11);
    EXPECT_EQ(steps, 6);
    scene.advance_to(0.7);
    EXPECT_EQ(steps, 42);
    EXPECT_EQ(scene.time(), 0.7);
    EXPECT_TRUE(fails_with([&] { scene.advance_to(1e9); }, {"limit", "24 hours"}));
}

TEST_F(Stepping, ReachesAHugeTimeAtOnceWhenNothingHasHistory) {
    const Entity looping = with(Tweens{{{"transform.position", {{0, 0}, {2, 8}}, Ease::linear, Loop::loop}}});
    const Entity ending = with(Tweens{{{"transform.position", {{0, 0}, {2, 8}}}}});
    const Entity snapping = with(SceneCamera{.target = looping});
    const Entity lagging = with(SceneCamera{.target = ending, .follow_sharpness = 5});
    scene.advance_to(1e12 + 0.5);
    EXPECT_EQ(scene.transform(snapping).position, Vec3(2, 2));
    EXPECT_NEAR(scene.transform(lagging).position.x, 8, 1e-9);
    EXPECT_NO_THROW(scene.advance_to(1e308));
}

TEST_F(Stepping, GivesTheSameMomentByAnyRoute) {
    const auto camera_after = [&](const std::vector<double>& moments) {
        scene = Scene(resources);
        const Entity target =
            with(Tweens{{{"transform.position", {{0, 0}, {1, 64}}, Ease::linear, Loop::ping_pong}}});
        with(SceneCamera{.target = target, .follow_sharpness = 3, .look_ahead = 0.2, .shake = {2, 2}});
        for (const double moment : moments) {
            scene.advance_to(moment);
            shown();
        }
        return shown();
    };
    for (const double end : {1.5, 1.509}) {
        const Camera direct = camera_after({end});
        const Camera stopping = camera_after({0, 0.01, 0.012, 0.04, 0.5, 0.777, 1.499, end, end});
        EXPECT_NEAR(stopping.position.x, direct.position.x, 1e-11);
    }
}

} // namespace
} // namespace diorama::test
