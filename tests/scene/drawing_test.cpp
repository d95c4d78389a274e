#include "support/allocations.hpp"
#include "support/backends.hpp"
#include "support/primaries.hpp"

#include <diorama/render/pick.hpp>
#include <diorama/scene/scene.hpp>

#include <random>

namespace diorama::test {
namespace {

constexpr Pixel clear{};

class Drawing : public PictureTest {
protected:
    Entity box(Vec2 centre, Vec2 size, Color color, Entity parent = {}) {
        const Entity entity = scene.create({}, parent);
        scene.transform(entity).position = centre;
        scene.add(entity, Sprite{.size = size, .color = color});
        return entity;
    }

    Image picture(double blend = 1) {
        frame.clear();
        scene.draw(frame, blend);
        return render(frame);
    }

    std::vector<Entity> under(Vec2 point) {
        frame.clear();
        scene.draw(frame);
        return scene.entities(pick(frame, point));
    }

    Scene scene{resources};
    Frame frame{resources, {.size = {32, 32}}};
};
DIORAMA_ON_EVERY_BACKEND(Drawing);

TEST_P(Drawing, GivesWhatDrawingEachSpriteAtItsWorldTransformDoes) {
    std::mt19937 random(3);
    std::vector<Entity> all{Entity{}};
    for (int i = 0; i < 40; ++i) {
        all.push_back(box({}, {5, 3}, Color::rgb(random() & 0xffffff), all[random() % all.size()]));
    }
    scene.add<SceneCamera>(scene.create());
    for (int round = 0; round < 3; ++round) {
        for (std::size_t i = 1; i < all.size(); i += 1 + round) {
            scene.transform(all[i]) = {Vec2(random() % 13, random() % 13) - Vec2(6, 6),
                                       degrees(static_cast<double>(random() % 4) * 50),
                                       {1, 1.1}};
        }
        const Image drawn = picture();
        frame.clear();
        const std::function<void(Entity)> draw_children = [&](Entity parent) {
            for (const Entity child : scene.children(parent)) {
                if (const auto* sprite = scene.find<Sprite>(child)) {
                    frame.draw(*sprite, scene.world(child));
                }
                draw_children(child);
            }
        };
        draw_children({});
        EXPECT_TRUE(same_picture(drawn, render(frame)));
    }
}

TEST_P(Drawing, BringsChildrenToTheFrontWithTheirParent) {
    const Entity parent = scene.create();
    box({8, 8}, {8, 8}, {1, 0, 0}, parent);
    box({8, 8}, {8, 8}, {0, 1, 0});
    EXPECT_EQ(picture()(8, 8), green);
    scene.bring_to_front(parent);
    EXPECT_EQ(picture()(8, 8), red);
    scene.set_enabled(parent, false);
    EXPECT_EQ(picture()(8, 8), green);
}

TEST_P(Drawing, EndsAGroupWithItsSubtree) {
    const Entity outer = scene.create();
    const Entity inner = scene.create({}, outer);
    scene.add<Group>(outer);
    scene.add<Group>(inner);
    scene.get<Sprite>(box({8, 8}, {8, 8}, {1, 0, 0}, inner)).order = 9;
    box({8, 8}, {8, 8}, {0, 1, 0});
    EXPECT_EQ(picture()(8, 8), green);
    scene.set_enabled<Group>(outer, false);
    EXPECT_EQ(picture()(8, 8), green);
    scene.remove<Group>(inner);
    EXPECT_EQ(picture()(8, 8), red);
    scene.add<Group>(outer);
    scene.destroy(outer);
    EXPECT_EQ(picture()(8, 8), green);
}

TEST_P(Drawing, ClipsByAMaskUntilItIsDisabledOrDestroyed) {
    const Entity mask = box({4, 4}, {8, 8}, {0, 1, 0});
    scene.add<Mask>(mask);
    auto& clipped = scene.get<Sprite>(box({12, 4}, {16, 8}, {1, 0, 0}));
    clipped.order = 1;
    clipped.masked = Masked::inside;
    const auto row = [&] {
        const Image image = picture();
        return std::vector{image(2, 4), image(6, 4), image(12, 4)};
    };
    EXPECT_EQ(row(), (std::vector{clear, red, clear}));
    scene.set_enabled<Mask>(mask, false);
    EXPECT_EQ(row(), (std::vector{green, red, red}));
    scene.set_enabled<Mask>(mask, true);
    scene.destroy(mask);
    EXPECT_EQ(row(), (std::vector{clear, red, red}));
}

TEST_P(Drawing, BlendsAParentsMoveButNotItsTurningRound) {
    const Entity parent = scene.create();
    box({4, 4}, {2, 2}, {1, 0, 0}, parent);
    scene.step(1);
    scene.transform(parent) = {.position = {32, 0}, .scale = {-1, 1}};
    scene.step(1);
    EXPECT_EQ(picture(0.5)(16 - 4, 4), red);
    scene.teleport(parent);
    EXPECT_EQ(picture(0.5)(32 - 4, 4), red);
}

TEST_P(Drawing, PicksLiveEntitiesByBoxOrByHitArea) {
    const Entity lower = box({8, 8}, {16, 16}, {1, 0, 0});
    const Entity upper = box({8, 8}, {16, 16}, {0, 1, 0});
    EXPECT_EQ(under({1, 1}), (std::vector{upper, lower}));
    scene.add(upper, HitArea{.type = HitAreaType::circle, .size = {18, 18}});
    EXPECT_EQ(under({0, 0}), std::vector{lower});
    EXPECT_EQ(under({16, 8}), std::vector{upper});
    scene.get<Sprite>(upper).layer = layer::background;
    EXPECT_EQ(under({8, 8}), (std::vector{lower, upper}));
    scene.destroy(lower);
    scene.create();
    EXPECT_EQ(scene.entities(pick(frame, {8, 8})), std::vector{upper});
}

TEST_P(Drawing, NeverMovesAFollowedSpriteInPixelArt) {
    struct Case {
        Vec2 size;
        double scale;
        double zoom;
        bool y_up;
        Angle turn;
    };
    for (const Case& each : {Case{{4, 6}, 3, 1, false}, Case{{5, 3}, 4, 1, true}, Case{{3, 5}, 2.5, 2, false},
                             Case{{3, 4}, 2, 1, true, degrees(90)}}) {
        scene = Scene(resources);
        scene.view() = {.size = {16, 16}, .pixel_art = true, .y_up = each.y_up};
        frame.set_output({.size = {static_cast<int>(16 * each.scale), static_cast<int>(16 * each.scale)}});
        const Entity hero = scene.create();
        box({}, each.size, {1, 0, 0}, hero);
        const Entity camera = scene.create();
        scene.transform(camera).rotation = each.turn;
        scene.add(camera, SceneCamera{.zoom = each.zoom, .target = hero});
        const Image first = picture();
        ASSERT_EQ(first(first.width() / 2, first.height() / 2), red);
        for (int step = 1; step <= 50; ++step) {
            scene.transform(hero).position = {0.37 * step, -0.25 * step};
            scene.step(1.0 / 60);
            ASSERT_TRUE(same_picture(picture(), first)) << "step " << step << " at scale " << each.scale;
            ASSERT_TRUE(same_picture(picture(0.4), first))
                << "before step " << step << " at scale " << each.scale;
        }
    }
}

TEST(SteadyScene, AllocatesNothing) {
    Resources resources;
    Scene scene(resources);
    Frame frame(resources);
    scene.layers().define("a layer with quite a long name", 7);
    std::vector<Entity> all;
    for (int i = 0; i < 50; ++i) {
        const Entity entity = all.emplace_back(scene.create());
        scene.add(entity, Sprite{resources.add_texture(Image({4, 1}))});
        scene.add(entity, Animation{.frame_size = {1, 1}, .frames = 4});
        scene.add(entity, Tweens{{{"transform.position", {{0, 0}, {1, 9}}, Ease::linear, Loop::loop}}});
        scene.add<Group>(entity);
        scene.add<HitArea>(entity);
    }
    scene.add(scene.create(),
              SceneCamera{.target = all[0], .follow_sharpness = 2, .bounds = Rect(0, 0, 9, 9)});
    scene.add_system(Phase::update, [&](Scene& own, double dt) {
        own.each<Transform, Sprite>(
            [dt](Entity, Transform& place, Sprite&) { place.rotation += degrees(dt); });
        own.bring_to_front(all[3]);
        own.reorder(all);
    });
    const auto play = [&] {
        for (int i = 0; i < 10; ++i) {
            scene.step(0.1);
            frame.clear();
            scene.draw(frame, 0.5);
        }
    };
    play();
    EXPECT_EQ(count_allocations(play), 0U);
}

} // namespace
} // namespace diorama::test
