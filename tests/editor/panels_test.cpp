#include "document/keys.hpp"
#include "editor/fixture.hpp"
#include "panels/panels.hpp"

#include <diorama/imgui/backend.hpp>

#include <imgui.h>

#include <map>
#include <random>

namespace diorama::test {
namespace {

/// Shows one panel in a window with no display, and works it with a mouse and keys.
class Panels : public DocumentTest {
protected:
    void show(std::function<void()> panel, Size size) {
        panel_ = std::move(panel);
        size_ = size;
        frame();
        frame();
    }

    void show_details() {
        show(
            [&] {
                rows.clear();
                editor::draw_details(*document, [&](std::string_view property) {
                    rows[std::string(property)] = ImGui::GetItemRectMax().y - ImGui::GetFrameHeight() / 2;
                });
            },
            {400, 8000});
    }

    void frame(std::vector<InputEvent> events = {}) {
        backend_.begin_frame({.size = size_}, 0.5, events);
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin("Panel", nullptr, ImGuiWindowFlags_NoDecoration);
        panel_();
        ImGui::End();
        ImGui::EndFrame();
    }

    void send(std::initializer_list<InputEvent> events) {
        for (const InputEvent& event : events) {
            frame({event});
        }
        frame();
    }

    void click(Vec2 at) { send({PointerEvent{at}, ButtonEvent{}, ButtonEvent{.down = false}}); }

    void drag(Vec2 from, Vec2 by) {
        send({PointerEvent{from}, ButtonEvent{}, PointerEvent{from + by / 2}, PointerEvent{from + by},
              ButtonEvent{.down = false}});
    }

    void press(Key key) { send({KeyEvent{key}, KeyEvent{key, false}}); }

    void enter(const std::string& text) {
        frame();
        send({TextEvent{text}});
        press(Key::enter);
    }

    /// Works the panel at random, then undoes all that came of it. Returns how many steps that was.
    int play_about(unsigned seed, int actions) {
        const std::string original = document->text();
        std::mt19937 random(seed);
        Vec2 at;
        for (int i = 0; i < actions; ++i) {
            // Often just under the last place, where a list that it opened is.
            at = random() % 3 == 0 ? at + Vec2(0, 50) : Vec2(random() % size_.width, random() % size_.height);
            const auto choice = random() % 6;
            choice == 0 ? drag(at, {-30, 0}) : choice == 1 ? enter("2") : click(at);
        }
        press(Key::escape);
        EXPECT_NO_THROW(SceneDraft(document->text(), document->path(), assets));
        int steps = 0;
        for (document->end_gesture(); !document->undo_name().empty(); ++steps) {
            document->undo();
        }
        EXPECT_EQ(document->text(), original);
        return steps;
    }

    std::map<std::string, double> rows; ///< The y of each property's last row.

private:
    ImGuiBackend backend_{resources};
    std::function<void()> panel_;
    Size size_;
};

struct Health {
    int points = 10;
};

TEST_F(Panels, DetailsHasARowForEveryFieldOfEveryComponent) {
    options.types.add<Health>("health", "What it takes to fell it.",
                              {{"points", &Health::points, "Left.", {0, 100}}});
    const Entity entity = open(file_of("")).create("all");
    for (const auto& type : options.types.all()) {
        document->add_component({&entity, 1}, type->name);
    }
    show_details();
    // "More" is under each drawable's material. The lowest is opened first, so that the rest stay put.
    std::vector<double> folds;
    for (const auto& [property, y] : rows) {
        if (property.ends_with(".material")) {
            folds.push_back(y + 22);
        }
    }
    std::ranges::sort(folds, std::greater());
    std::ranges::for_each(folds, [&](double y) { click({30, y}); });
    for (const auto& type : options.types.all()) {
        for (const Field& field : type->fields) {
            EXPECT_TRUE(rows.contains(type->name + '.' + field.name)) << type->name << '.' << field.name;
        }
    }
    click({300, rows.at("health.points")});
    enter("250");
    EXPECT_EQ(scene().get<Health>(entity).points, 100);
}

TEST_F(Panels, DetailsChangesOneNumberOfSeveralEntitiesInOneStep) {
    open(file_of(
        R"({"name": "a", "transform": {"position": [1, 2]}}, {"name": "b", "transform": {"position": [3, 4]}})"));
    document->selection().set(scene().children());
    show_details();
    drag({170, rows.at("transform.position")}, {40, 0});
    const double x = scene().transform(named("b")).position.x;
    EXPECT_GT(x, 3);
    EXPECT_EQ(scene().transform(named("a")).position, Vec3(x, 2));
    EXPECT_EQ(scene().transform(named("b")).position, Vec3(x, 4));
    EXPECT_FALSE(document->in_gesture());
    document->undo();
    EXPECT_FALSE(document->dirty());
}

TEST_F(Panels, DetailsTakesALayerByAnyNumberAndATextureByPartOfItsName) {
    open(file_of(R"({"name": "a", "sprite": {}})")).selection().set(named("a"));
    show_details();
    click({370, rows.at("sprite.layer")});
    enter("-123456");
    click({250, rows.at("sprite.texture")});
    enter("HER");
    EXPECT_TRUE(says(R"("texture": "art/hero.png", "layer": -123456)"));
    click({250, 18});
    send({TextEvent{"b"}, TextEvent{"c"}});
    press(Key::enter);
    EXPECT_TRUE(named("abc"));
    document->undo();
    EXPECT_TRUE(named("a"));
}

TEST_F(Panels, TimelineAddsMovesAndDeletesKeys) {
    open(file_of(R"({"name": "a", "sprite": {}})")).selection().set(named("a"));
    editor::Timeline timeline;
    show([&] { timeline.draw(*document); }, {1000, 300});
    const auto keys = [&] { return editor::tweens_of(*document, named("a")).at(0).keys; };
    click({60, 44});
    enter("sprite col");
    EXPECT_EQ(keys(), (std::vector<TweenKey>{{0, colors::white}}));
    click({600, 44});
    EXPECT_NEAR(document->time(), 2, 0.2);
    document->set(named("a"), "sprite.color", colors::black);
    drag({600, 70}, {200, 0});
    ASSERT_EQ(keys().size(), 2U);
    EXPECT_NEAR(keys()[1].time, 3, 0.2);
    press(Key::del);
    EXPECT_EQ(keys().size(), 1U);
}

TEST_F(Panels, TakeAnyClicksAndUndoThemAll) {
    open(file_of(
        R"({"name": "a", "sprite": {"texture": "skin", "material": "edge"}, "text": {}, "guard": {"x": 1},
            "mesh": {"points": [[0, 0], [4, 0], [0, 4]]}, "particles": {"bursts": [[0, 2]]}, "mask": {}, "camera": {},
            "tweens": [{"property": "sprite.color", "keys": [[0, "#fff"], [3, "#000"]]}, {"property": "guard.x", "keys": [[1, 1]]}]})",
        R"("textures": {"skin": "art/hero.png", "lost": "no.png"}, "materials": {"edge": {"shader": "outline"}},
            "layers": [{"index": 5, "effect": {"passes": ["blur"]}}], "post": ["invert", "vignette"])"));
    document->selection().set(named("a"));
    editor::Timeline timeline;
    show([&] { timeline.draw(*document); }, {900, 130});
    EXPECT_GT(play_about(1, 100), 0);
    show([&] { editor::draw_settings(*document); }, {300, 1100});
    EXPECT_GT(play_about(2, 300), 10);
    show([&] { editor::draw_details(*document); }, {300, 3200});
    EXPECT_GT(play_about(3, 300), 10);
}

} // namespace
} // namespace diorama::test
