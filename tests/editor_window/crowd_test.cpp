#include "shell/workbench.hpp"
#include "support/folder.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/imgui/backend.hpp>
#include <diorama/render/renderer.hpp>

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <imgui_internal.h>

#include <algorithm>
#include <ctime>

namespace diorama::editor {
namespace {

/// The whole editor with no window, on a field of sprites that are all in sight and all at the top of the
/// Outliner. It prints the processor time of each kind of frame, building and drawing on one thread.
class Crowd {
public:
    explicit Crowd(int count)
        : session_(write_scene(count), assets_, {}), workbench_(session_, messages_, resources_) {
        for (int i = 0; i < 4; ++i) {
            run({});
        }
    }

    Document& document() { return session_.document(); }

    static Vec2 in(const char* panel, Vec2 part) {
        const ImGuiWindow& window = *ImGui::FindWindowByName(panel);
        return Vec2(window.Pos.x, window.Pos.y) + Vec2(window.Size.x, window.Size.y) * part;
    }

    /// Runs until the events are used up.
    void play(const std::vector<InputEvent>& events) {
        run(events);
        for (int i = 0; i < 3 && (imgui_.busy() || i == 0); ++i) {
            run({});
        }
    }

    void click(Vec2 pixel) { play({PointerEvent{pixel}, ButtonEvent{}, ButtonEvent{.down = false}}); }

    void drag(Vec2 from, Vec2 to, int frames) {
        play({PointerEvent{from}, ButtonEvent{}});
        for (int i = 1; i <= frames; ++i) {
            run({PointerEvent{from + (to - from) * i / frames}});
        }
        play({ButtonEvent{.down = false}});
    }

    void run(const std::vector<InputEvent>& events) {
        const std::clock_t start = std::clock();
        frame_.clear();
        workbench_.update(0);
        // A second between frames, so that no two clicks are a double one.
        imgui_.begin_frame(frame_.output(), 1, events);
        workbench_.draw(frame_);
        imgui_.draw(frame_);
        const std::clock_t built = std::clock();
        renderer_.draw(frame_);
        building_.push_back(built - start);
        drawing_.push_back(std::clock() - built);
    }

    void report(const char* what) {
        std::ranges::sort(building_);
        std::ranges::sort(drawing_);
        const auto ms = [](std::clock_t time) { return 1000.0 * static_cast<double>(time) / CLOCKS_PER_SEC; };
        fmt::print("{:<26} build {:6.1f} ms (worst {:6.1f}), draw {:5.1f} ms (worst {:5.1f})\n", what,
                   ms(building_[building_.size() / 2]), ms(building_.back()),
                   ms(drawing_[drawing_.size() / 2]), ms(drawing_.back()));
        building_.clear();
        drawing_.clear();
    }

private:
    std::filesystem::path write_scene(int count) const {
        folder_.write("dot.png", Image({8, 8}, {90, 160, 90, 255}));
        const int across = static_cast<int>(std::sqrt(count * 1.6));
        std::string text = fmt::format(R"({{"diorama": 1, "view": {{"size": [{}, {}]}}, "entities": [)",
                                       across * 8, count / across * 8);
        for (int i = 0; i < count; ++i) {
            text += fmt::format(
                R"({}{{"name": "dot {}", "transform": {{"position": [{}, {}]}}, "sprite": {{"texture": "dot.png"}}}})",
                i == 0 ? "" : ",\n", i, i % across * 8, i / across * 8);
        }
        return folder_.write("crowd.json", text + "]}");
    }

    test::Folder folder_;
    Resources resources_;
    Assets assets_{resources_};
    Messages messages_;
    ImGuiBackend imgui_{resources_};
    Session session_;
    Workbench workbench_;
    Frame frame_{resources_, {.size = {1360, 768}}, {.pixel_art = true, .background = colors::black}};
    Renderer renderer_{{.threads = 1}};
    std::vector<std::clock_t> building_;
    std::vector<std::clock_t> drawing_;
};

void scroll_select_and_drag(int count, int frames) {
    Crowd crowd(count);
    Document& document = crowd.document();
    const Scene& scene = document.scene();
    crowd.report("open");

    crowd.play({PointerEvent{Crowd::in("Outliner", {0.4, 0.5})}});
    for (int i = 0; i < frames; ++i) {
        crowd.run({WheelEvent{{0, -10}}});
    }
    crowd.report("scroll the Outliner");
    crowd.click(Crowd::in("Outliner", {0.4, 0.5}));
    ASSERT_EQ(document.selection().size(), 1U);
    EXPECT_GT(std::stoi(scene.name(document.selection().primary()).substr(4)), 30 * frames)
        << "five rows or so to a notch";
    crowd.report("select a row");
    crowd.drag(Crowd::in("Outliner", {0.4, 0.5}), Crowd::in("Outliner", {0.4, 0.7}), frames);
    EXPECT_TRUE(document.dirty());
    crowd.report("drag a row");

    const Vec2 spot = Crowd::in("Viewport", {0.4, 0.5});
    crowd.click(spot);
    ASSERT_EQ(document.selection().size(), 1U);
    crowd.report("select in the viewport");
    const auto drag_selection = [&](Vec2 from) {
        const Vec3 before = scene.world(document.selection().primary()).position;
        crowd.drag(from, from + Vec2(40, 0), frames);
        EXPECT_GT(scene.world(document.selection().primary()).position.x, before.x);
    };
    drag_selection(spot);
    crowd.report("drag one");

    crowd.drag(Crowd::in("Viewport", {0.6, 0.6}), Crowd::in("Viewport", {0.71, 0.75}), frames);
    EXPECT_GT(document.selection().size(), count / 100U);
    crowd.report("select with a box");
    drag_selection(Crowd::in("Viewport", {0.65, 0.67}));
    crowd.report(fmt::format("drag {}", document.selection().size()).c_str());

    document.selection().set(scene.children());
    drag_selection(Crowd::in("Viewport", {0.3, 0.3}));
    crowd.report("drag them all");
}

TEST(EditorCrowd, ScrollsSelectsAndDrags) {
    scroll_select_and_drag(600, 3);
}

// A measurement: editor_window_tests --gtest_also_run_disabled_tests --gtest_filter='*FiftyThousand*'
TEST(EditorCrowd, DISABLED_OfFiftyThousand) {
    scroll_select_and_drag(50'000, 20);
}

} // namespace
} // namespace diorama::editor
