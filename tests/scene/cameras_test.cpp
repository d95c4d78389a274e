#include "scene/fixture.hpp"

#include <cmath>

namespace diorama::test {
namespace {

using Cameras = SceneTest;
using Blending = SceneTest;

TEST_F(Cameras, TakeTheirEntitysPlaceInTheWorld) {
    const Entity parent = scene.create();
    scene.transform(parent) = {{10, 0}, degrees(90)};
    const Entity camera = at({5, 0}, parent);
    scene.transform(camera).rotation = degrees(10);
    scene.add(camera, SceneCamera{.zoom = 9, .max_zoom = 4});
    EXPECT_EQ(shown(), (Camera{.position = {10, 5}, .rotation = degrees(100), .zoom = 4}));
}

TEST_F(Cameras, AreGivenInSequenceLessTheInactive) {
    const Entity first = with(SceneCamera{.zoom = 1});
    with(SceneCamera{.zoom = 2});
    with(SceneCamera{.active = false, .zoom = 3});
    shown();
    EXPECT_EQ(frame.viewport().camera()->zoom, 2);
    scene.bring_to_front(first);
    shown();
    EXPECT_EQ(frame.viewport().camera()->zoom, 1);
}

TEST_F(Cameras, StartOnTheirTargetThenCloseInByUnscaledTime) {
    const Entity target = at({40, 0});
    with(SceneCamera{.target = target, .follow_sharpness = 2});
    EXPECT_EQ(shown().position, Vec2(40, 0));
    scene.step(0.1);
    scene.transform(target).position.x = 140;
    scene.step(0, 0.25);
    scene.step(0, 0.25);
    EXPECT_NEAR(shown().position.x, 40 + 100 * (1 - std::exp(-1)), 1e-9);
}

TEST_F(Cameras, FollowThroughATurnedAndScaledParent) {
    const Entity parent = scene.create();
    scene.transform(parent) = {{3, 4}, degrees(30), {2, 5}};
    scene.add(scene.create({}, parent), SceneCamera{.target = at({40, -7})});
    EXPECT_NEAR(length(shown().position - Vec2(40, -7)), 0, 1e-9);
}

TEST_F(Cameras, MoveOnlyToKeepTheTargetInTheDeadZone) {
    const Entity target = at({0, 0});
    with(SceneCamera{.target = target, .dead_zone = {20, 10}});
    scene.step(0.1);
    scene.transform(target).position = {9, -8};
    scene.step(0.1);
    EXPECT_EQ(shown().position, Vec2(0, -3));
}

TEST_F(Cameras, LeadByTheTargetsVelocityAndHoldItInAPause) {
    const Entity target = with(Tweens{{{"transform.position", {{0, 0}, {8, Vec2(128, 0)}}}}});
    with(SceneCamera{.target = target, .look_ahead = 0.5});
    scene.step(1);
    EXPECT_EQ(shown().position, Vec2(16 + 8, 0));
    scene.step(0, 1);
    EXPECT_EQ(shown().position, Vec2(16 + 8, 0));
}

TEST_F(Cameras, KeepWhatIsSeenInBoundsOrCentreIt) {
    with(SceneCamera{.zoom = 2, .target = at({-500, 500}), .bounds = Rect(0, 0, 200, 30)});
    scene.step(0.1);
    EXPECT_EQ(shown().position, Vec2(25, 15));
    frame.set_output({.size = {40, 40}});
    scene.advance_to(1, frame.output());
    EXPECT_EQ(shown().position, Vec2(10, 20));
}

TEST_F(Cameras, StayOverTheirBoundsWhenTheySeeTheHorizon) {
    with(SceneCamera{
        .bounds = Rect(0, 0, 200, 300), .projection = Projection::perspective, .pitch = degrees(70)});
    scene.advance_to(1, frame.output());
    const Vec2 position = shown().position;
    EXPECT_NEAR(position.x, 100, 1e-6);
    EXPECT_EQ(position.y, 300);
}

TEST_F(Cameras, StayPutWhenTheirTargetIsDestroyed) {
    const Entity target = at({5, 6});
    with(SceneCamera{.target = target, .follow_sharpness = 3});
    scene.step(0.1);
    scene.destroy(target);
    at({99, 99});
    scene.step(0.1);
    EXPECT_EQ(shown().position, Vec2(5, 6));
}

TEST_F(Cameras, NameTheEntityWhoseZoomHasBecomeZero) {
    scene.add<SceneCamera>(scene.create("eye")).zoom = 0;
    EXPECT_TRUE(fails_with([&] { shown(); }, {"eye", "zoom"}));
}

TEST_F(Cameras, ShakeRepeatablyWithinTheirDistanceAndComeToRest) {
    const auto path = [&](int seed) {
        scene = Scene(resources);
        const Entity camera = with(SceneCamera{.zoom = 2, .shake_seed = seed});
        scene.get<SceneCamera>(camera).start_shake(8, 1);
        std::vector<Vec2> points;
        double farthest = 0;
        for (int step = 1; step <= 64; ++step) {
            scene.step(1.0 / 64);
            const Vec2 point = points.emplace_back(shown().position);
            EXPECT_LE(std::max(std::abs(point.x), std::abs(point.y)), 4 * (1 - step / 64.0));
            farthest = std::max(farthest, length(point));
        }
        EXPECT_GT(farthest, 1);
        EXPECT_EQ(scene.transform(camera).position, Vec3());
        return points;
    };
    EXPECT_EQ(path(1), path(1));
    EXPECT_NE(path(1), path(2));
}

TEST_F(Blending, ShowsCamerasPartWayThroughTheLastStep) {
    const Entity camera = with(SceneCamera{});
    scene.transform(camera) = {{10, 0}, degrees(350)};
    scene.step(1);
    EXPECT_EQ(shown(0).position, Vec2(10, 0));
    scene.transform(camera) = {{18, 0}, degrees(10)};
    scene.get<SceneCamera>(camera).zoom = 5;
    scene.step(1);
    EXPECT_EQ(shown(0.25), (Camera{.position = {12, 0}, .rotation = degrees(-5), .zoom = 2}));
    scene.step(1);
    EXPECT_EQ(shown(0.25).position, Vec2(18, 0));
}

TEST_F(Blending, LeavesNoSmearAfterATeleport) {
    const Entity target = at({0, 0});
    with(SceneCamera{.target = target, .follow_sharpness = 1, .look_ahead = 1});
    scene.step(1);
    scene.add_system(Phase::update, [&](Scene& own, double) {
        own.teleport(target);
        own.transform(target).position.x += 500;
    });
    scene.step(1);
    EXPECT_EQ(shown(0.5).position, Vec2(500, 0));
}

} // namespace
} // namespace diorama::test
