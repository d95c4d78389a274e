#include "scene/fixture.hpp"

#include <diorama/core/limits.hpp>

#include <algorithm>
#include <memory>
#include <random>

namespace diorama::test {
namespace {

using Entities = SceneTest;
using Hierarchy = SceneTest;
using Components = SceneTest;
using Queries = SceneTest;
using List = std::vector<Entity>;

struct Health {
    double points = 100;
};

TEST_F(Entities, AreStaleOnceDestroyedEvenWhenTheirSlotIsReused) {
    const Entity old = with(Health{5});
    scene.set_data(old, "1");
    scene.destroy(old);
    const Entity young = scene.create();
    ASSERT_EQ(young.index, old.index);
    EXPECT_FALSE(scene.contains(old));
    EXPECT_FALSE(scene.contains({}));
    EXPECT_EQ(scene.find<Health>(young), nullptr);
    EXPECT_EQ(scene.data(young), "");
    EXPECT_TRUE(fails_with([&] { scene.destroy(old); }, {"destroyed"}));
    EXPECT_TRUE(fails_with([&] { scene.add(old, Health{}); }, {"destroyed"}));
    EXPECT_TRUE(fails_with([&] { scene.create("child", old); }, {"destroyed"}));
}

TEST_F(Entities, AreFoundByTheFirstOfTheirNameInTheSequence) {
    const Entity parent = scene.create("parent");
    scene.create("twin");
    const Entity child = scene.create("twin", parent);
    EXPECT_EQ(scene.find("twin"), child);
    EXPECT_FALSE(scene.find("nobody"));
}

TEST_F(Hierarchy, ScalesThenRotatesThenMovesAndAddsHeights) {
    const Entity parent = scene.create();
    scene.transform(parent) = {{10, 20, 1}, degrees(90), {2, 3}};
    const Entity child = at({1, 1, 2}, parent);
    EXPECT_EQ(scene.world(child).position, Vec3(10 - 3, 20 + 2, 3));
    scene.set_enabled<Transform>(parent, false);
    EXPECT_EQ(scene.world(child).position, Vec3(1, 1, 2));
}

TEST_F(Hierarchy, DestroysDescendantsWithTheirParent) {
    const Entity parent = scene.create();
    const Entity grandchild = scene.create({}, scene.create({}, parent));
    const Entity other = scene.create();
    scene.destroy(parent);
    EXPECT_FALSE(scene.contains(grandchild));
    EXPECT_EQ(scene.children(), List{other});
    EXPECT_EQ(scene.size(), 1U);
}

TEST_F(Hierarchy, RefusesCircles) {
    const Entity top = scene.create("top");
    const Entity below = scene.create({}, scene.create({}, top));
    EXPECT_TRUE(fails_with([&] { scene.set_parent(top, below); }, {"top", "descendant"}));
    EXPECT_TRUE(fails_with([&] { scene.set_parent(top, top); }, {"itself"}));
    EXPECT_EQ(scene.children(), List{top});
}

TEST_F(Hierarchy, RefusesToNestPastTheLimit) {
    Entity deepest;
    for (int depth = 0; depth < limits::nesting; ++depth) {
        deepest = scene.create({}, deepest);
        scene.add<Group>(deepest);
    }
    EXPECT_TRUE(fails_with([&] { scene.create({}, deepest); }, {"256"}));
    const Entity pair = scene.create();
    scene.create({}, pair);
    EXPECT_TRUE(fails_with([&] { scene.set_parent(pair, scene.parent(deepest)); }, {"256"}));
    EXPECT_NO_THROW(scene.draw(frame));
}

TEST_F(Hierarchy, MovesAnEntityToEitherEndOfItsSiblings) {
    const Entity a = scene.create();
    const Entity b = scene.create();
    const Entity c = scene.create();
    scene.bring_to_front(a);
    EXPECT_EQ(scene.children(), (List{b, c, a}));
    scene.send_to_back(c);
    scene.send_to_back(c);
    EXPECT_EQ(scene.children(), (List{c, b, a}));
}

TEST_F(Hierarchy, ReordersThoseListedAndLeavesTheRest) {
    const List top{scene.create(), scene.create(), scene.create(), scene.create()};
    const List under{scene.create({}, top[1]), scene.create({}, top[1])};
    scene.reorder(List{top[3], under[1], top[0], under[0], top[2]});
    EXPECT_EQ(scene.children(), (List{top[3], top[1], top[0], top[2]}));
    EXPECT_EQ(scene.children(top[1]), (List{under[1], under[0]}));
    EXPECT_TRUE(fails_with([&] { scene.reorder(List{top[0], top[0]}); }, {"twice"}));
}

TEST_F(Hierarchy, AgreesWithPlainListsUnderRandomMoves) {
    std::mt19937 random(7);
    List all{Entity{}};
    std::vector<List> children(31);
    for (int i = 0; i < 30; ++i) {
        children[0].push_back(all.emplace_back(scene.create()));
    }
    for (int round = 0; round < 2000; ++round) {
        const Entity moved = all[1 + random() % 30];
        const Entity parent = all[random() % 31];
        Entity above = parent;
        while (above && above != moved) {
            above = scene.parent(above);
        }
        if (above) {
            continue;
        }
        std::erase(children[scene.parent(moved).index], moved);
        List& siblings = children[parent.index];
        const auto place = siblings.begin() + static_cast<std::ptrdiff_t>(random() % (siblings.size() + 1));
        scene.set_parent(moved, parent, place == siblings.end() ? Entity{} : *place);
        siblings.insert(place, moved);
    }
    for (const Entity entity : all) {
        EXPECT_EQ(scene.children(entity), children[entity.index]);
    }
}

TEST_F(Components, StayWhereTheyAreWhileOthersComeAndGo) {
    const Entity first = with(Health{1});
    const Entity kept = with(Health{2});
    const Health* address = &scene.get<Health>(kept);
    scene.destroy(first);
    for (int i = 0; i < 1000; ++i) {
        with(Health{3});
    }
    EXPECT_EQ(&scene.get<Health>(kept), address);
    EXPECT_EQ(address->points, 2);
}

TEST_F(Components, AreDestroyedWhenReplacedOrRemovedAndWithTheScene) {
    const auto token = std::make_shared<int>();
    const Entity entity = with(token);
    scene.add(entity, token);
    EXPECT_EQ(token.use_count(), 2);
    scene.remove<std::shared_ptr<int>>(entity);
    EXPECT_EQ(token.use_count(), 1);
    with(token);
    scene = Scene(resources);
    EXPECT_EQ(token.use_count(), 1);
}

TEST_F(Components, MayBeMoveOnlyOrOveraligned) {
    struct alignas(128) Wide {
        std::unique_ptr<int> owned;
    };
    const Wide& wide = scene.get<Wide>(with(Wide{std::make_unique<int>(4)}));
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(&wide) % 128, 0U);
    EXPECT_EQ(*wide.owned, 4);
}

TEST_F(Components, AreCheckedWhenAddedAndNamedWhenMissing) {
    const Entity hero = scene.create("hero");
    const TextureId texture = resources.add_texture(Image({8, 8}));
    EXPECT_TRUE(
        fails_with([&] { scene.add(hero, SceneCamera{.zoom = 0}); }, {"hero", "camera.zoom", "above 0"}));
    EXPECT_TRUE(fails_with([&] { scene.add(hero, Sprite{texture, PixelRect{4, 0, 8, 8}}); },
                           {"sprite.frame", "[4, 0, 8, 8]", "[0, 0, 8, 8]"}));
    EXPECT_TRUE(
        fails_with([&] { static_cast<void>(scene.get<Sprite>(hero)); }, {"hero", "no component sprite"}));
    EXPECT_TRUE(fails_with([&] { scene.remove<Transform>(hero); }, {"Transform"}));
}

TEST(ComponentTypes, RefuseWhatIsTaken) {
    ComponentTypes types;
    EXPECT_TRUE(fails_with([&] { types.add<Health>("sprite", "", {}); }, {"sprite", "taken"}));
    EXPECT_TRUE(fails_with([&] { types.add<Health>("children", "", {}); }, {"children", "taken"}));
    EXPECT_TRUE(fails_with([&] { types.add<Health>("health", "", {{"enabled", &Health::points, ""}}); },
                           {"enabled"}));
    EXPECT_TRUE(fails_with([&] { types.add<Group>("team", "", {}); }, {"already", "group"}));
}

TEST_F(Queries, VisitOnlyEnabledEntitiesWithEveryComponentEnabled) {
    List made;
    for (int i = 0; i < 4; ++i) {
        scene.add<Group>(made.emplace_back(with(Health{})));
    }
    const Entity hidden = scene.create();
    scene.set_enabled(hidden, false);
    scene.set_parent(made[0], hidden);
    scene.set_enabled<Group>(made[1], false);
    scene.remove<Health>(made[2]);
    List seen;
    scene.each<Health, const Group>([&](Entity entity, Health&, const Group&) { seen.push_back(entity); });
    EXPECT_EQ(seen, List{made[3]});
}

TEST_F(Queries, LetTheVisitorAddAndDestroy) {
    scene.destroy(with(std::string("a hole")));
    List made;
    for (int i = 0; i < 4; ++i) {
        made.push_back(with(std::string(100, 'x')));
    }
    int visits = 0;
    scene.each<std::string>([&](Entity entity, const std::string& text) {
        ++visits;
        scene.destroy(entity);
        scene.destroy(made[(std::ranges::find(made, entity) - made.begin()) ^ 1]);
        for (int i = 0; i < 300; ++i) {
            with(std::string("new"));
        }
        EXPECT_EQ(text, std::string(100, 'x'));
    });
    EXPECT_EQ(visits, 2);
    EXPECT_EQ(scene.size(), 600U);
}

} // namespace
} // namespace diorama::test
