#include "crowds/outlooks.hpp"
#include "draw/frame_data.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"

#include <diorama/render/pick.hpp>
#include <diorama/scene/scene.hpp>
#include <diorama/scene/still.hpp>
#include <diorama/scene/tween.hpp>

#include <cmath>

namespace diorama::test {

using namespace internal;

namespace {

/// A root with 1,200 descendants, in families of three.
struct Village {
    Village(const Resources& resources, TextureId texture, bool still) : scene(resources) {
        Dice dice(5);
        scene.transform(root) = {.position = {3, 2}, .rotation = degrees(5)};
        if (still) {
            scene.add<Still>(root);
        }
        for (int i = 0; i < 1200; ++i) {
            const bool head = i % 3 == 0;
            const Entity entity = all.emplace_back(scene.create({}, head ? root : all[i - 1]));
            scene.transform(entity) = {.position = head ? dice.point(-100, 200) : dice.point(-6, 6),
                                       .rotation = degrees(dice.one_in(4) ? dice.real(0, 360) : 0)};
            scene.add(entity, Sprite{.texture = texture,
                                     .slice = i % 97 == 0 ? std::optional(Slice{2, 2, 2, 2}) : std::nullopt,
                                     .color = dice.one_in(3) ? dice.color() : colors::white,
                                     .order = static_cast<std::int16_t>(dice.one_in(9) ? 1 : 0),
                                     .sort_offset = {0, i % 5}});
        }
        scene.transform(all[600]).position = {40, 30};
        scene.add(all[300], Group{.order = 1});
        scene.add(scene.create(), Sprite{.position = {50, 30}, .size = Vec2(20, 20)});
    }

    /// What is picked, in a form that two scenes made alike have in common.
    [[nodiscard]] std::vector<std::uint32_t> slots_at(const Frame& frame, Vec2 point) const {
        const std::vector<std::uint64_t> tags = pick(frame, point);
        std::vector<std::uint32_t> slots;
        for (const Entity entity : scene.entities(tags)) {
            slots.push_back(entity.index);
        }
        EXPECT_EQ(slots.size(), tags.size());
        return slots;
    }

    Scene scene;
    Entity root = scene.create();
    std::vector<Entity> all;
};

/// Does the same to a scene with a Still and to one without.
class Stills : public PictureTest {
protected:
    void change(const std::function<void(Village&)>& action) {
        action(still);
        action(plain);
    }

    void expect_alike(double blend = 1, const Outlook& outlook = outlooks().front()) {
        SCOPED_TRACE(outlook.name);
        frame = Frame(resources, {.size = crowd_screen});
        Frame expected(resources, {.size = crowd_screen});
        still.scene.draw(frame, blend);
        plain.scene.draw(expected, blend);
        outlook.set(frame);
        outlook.set(expected);
        EXPECT_TRUE(same_picture(render(frame), reference.render(expected), but_for_edges(0, 8)));
        for (const Vec2 point : {Vec2(40, 35), Vec2(50, 30), Vec2(10, 50)}) {
            EXPECT_EQ(still.slots_at(frame, point), plain.slots_at(expected, point));
        }
    }

    /// How many draws it makes one by one, once it has been left alone.
    std::size_t settle() {
        for (int i = 0; i < 1100 && (i == 0 || draws() > 1000); ++i) {
            frame.clear();
            still.scene.draw(frame);
        }
        return draws();
    }

    /// Long enough for the next change to count as a rare one.
    void rest() {
        for (int i = 0; i < 70; ++i) {
            frame.clear();
            still.scene.draw(frame);
        }
    }

    [[nodiscard]] std::size_t draws() const { return draw::FrameData::of(frame).recorder.quads.size(); }

    Renderer reference{options_for(Painter::scalar)};
    TextureId texture = resources.add_texture(speckle({8, 8}, 1));
    Village still{resources, texture, true};
    Village plain{resources, texture, false};
    Frame frame{resources, {.size = crowd_screen}};
};

DIORAMA_ON_EVERY_BACKEND(Stills);

TEST_P(Stills, LookAndArePickedAsOtherEntitiesAreHoweverTheyAreSeen) {
    for (const Outlook& outlook : outlooks()) {
        expect_alike(1, outlook);
        EXPECT_LT(draws(), 10);
    }
}

TEST_P(Stills, ShowEveryKindOfChangeAtOnceAndThenSettleAgain) {
    const Sprite mark{.size = Vec2(30, 8), .color = {1, 0, 1}};
    const std::vector<std::function<void(Village&)>> changes{
        [](Village& v) { v.scene.transform(v.all[600]).position.x += 7; },
        [](Village& v) { v.scene.get<Sprite>(v.all[601]).scale = {3, 3}; },
        [](Village& v) { v.scene.find<Sprite>(v.all[602])->size = Vec2(40, 9); },
        [](Village& v) { v.scene.transform(v.root).position.y += 5; },
        [&](Village& v) { v.scene.add(v.scene.create({}, v.all[600]), mark); },
        [](Village& v) { v.scene.set_enabled(v.all[602], false); },
        [](Village& v) { v.scene.set_enabled(v.all[602], true); },
        [](Village& v) { v.scene.remove<Sprite>(v.all[601]); },
        [](Village& v) { v.scene.send_to_back(v.all[600]); },
        [](Village& v) { v.scene.reorder(std::vector{v.all[1197], v.all[600]}); },
        [](Village& v) { v.scene.set_parent(v.root, v.scene.create()); },
        [](Village& v) { v.scene.transform(v.scene.parent(v.root)).position.x -= 4; },
        [](Village& v) { v.scene.set_parent(v.all[600], {}); },
        [](Village& v) { v.scene.set_parent(v.all[600], v.root); },
        [](Village& v) { v.scene.destroy(v.all[600]); },
        [](Village& v) { v.scene.each<Sprite>([](Entity, Sprite& sprite) { sprite.color.g = 0; }); },
    };
    for (const auto& action : changes) {
        SCOPED_TRACE(&action - changes.data());
        rest();
        change(action);
        expect_alike();
        EXPECT_LT(settle(), 600);
    }
    expect_alike();
}

TEST_P(Stills, StaySettledWhenTheyAreOnlyReadOrOtherEntitiesChange) {
    settle();
    still.scene.each<Transform, Sprite>([](Entity, Transform&, Sprite&) {});
    change([](Village& v) { v.scene.destroy(v.scene.create()); });
    expect_alike();
    EXPECT_LT(draws(), 10);
    EXPECT_EQ(count_allocations([&] {
                  static_cast<void>(still.scene.transform(still.all[7]));
                  frame.clear();
                  still.scene.draw(frame);
              }),
              0);
}

TEST_P(Stills, BlendAMoveBetweenStepsAndLeaveWhatKeepsMovingOutOfTheIndex) {
    change([](Village& v) { v.scene.step(0.1); });
    for (int i = 0; i < 12; ++i) {
        settle();
        change([](Village& v) {
            v.scene.transform(v.all[600]).position.x += 2;
            v.scene.step(0.1);
        });
        expect_alike(0.5);
    }
    EXPECT_LT(draws(), 15);
}

TEST_P(Stills, FollowATweenThatStartsLater) {
    settle();
    change([](Village& v) {
        v.scene.add(v.all[600], Tweens{{{.property = "transform.rotation", .keys = {{0, 0}, {1, 90}}}}});
    });
    settle();
    change([](Village& v) { v.scene.step(0.5); });
    expect_alike();
    EXPECT_LT(draws(), 15);
}

TEST_P(Stills, MayBeNestedRemovedAndDestroyed) {
    settle();
    change([](Village& v) { v.scene.set_parent(v.root, v.scene.create("outer")); });
    still.scene.add<Still>(still.scene.find("outer"));
    expect_alike();
    change([](Village& v) { v.scene.transform(v.all[600]).position.y += 5; });
    expect_alike();
    still.scene.remove<Still>(still.scene.find("outer"));
    EXPECT_LT(settle(), 10);
    expect_alike();
    change([](Village& v) { v.scene.destroy(v.root); });
    expect_alike();
    EXPECT_EQ(draws(), 1);
}

TEST_P(Stills, NameTheEntityThatIsWrong) {
    const TextureId brief = resources.add_texture(speckle({4, 4}, 2));
    still.scene.set_name(still.all[9], "well");
    still.scene.get<Sprite>(still.all[9]).texture = brief;
    settle();
    resources.destroy(brief);
    for (int i = 0; i < 20; ++i) {
        frame.clear();
        EXPECT_TRUE(fails_with([&] { still.scene.draw(frame); }, {"\"well\"", "texture"}));
    }
}

} // namespace
} // namespace diorama::test
