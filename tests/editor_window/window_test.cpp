#ifdef DIORAMA_CLI_PROGRAM

#include "app/desktop.hpp"
#include "looking.hpp"
#include "support/folder.hpp"
#include "support/pictures.hpp"

#include <diorama/draw/light.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/io/scene_file.hpp>

#include <fmt/core.h>

#include <stdexcept>

namespace diorama {
namespace {

constexpr Size window{1100, 680};
constexpr PixelRect everywhere{0, 0, window.width, window.height};
constexpr PixelRect outliner{0, 0, 220, window.height};

constexpr Pixel red{160, 40, 40, 255};
constexpr Pixel blue{40, 60, 160, 255};
constexpr Pixel black{0, 0, 0, 255};

Vec2 middle(const PixelRect& box) {
    return Rect(box).center();
}

/// Drives the editor from outside with a real mouse and real keys, and knows only what the X server shows
/// and what is on the disk. What it waits for in vain is thrown, with a picture of the window.
class EditorWindow : public ::testing::Test {
protected:
    void open(const std::string& backend = "cpu") {
        start({DIORAMA_CLI_PROGRAM, "edit", "level.json", "--size",
               fmt::format("{}x{}", window.width, window.height), "--backend", backend, "--threads", "2"});
    }

    void start(std::vector<std::string> command) {
        editor.emplace(std::move(command), folder.path());
        wait_for("a window", [](const Image& shown) { return !shown.size().empty(); });
    }

    void wait_for(const std::string& what, const std::function<bool(const Image&)>& condition) {
        Image shown;
        if (!test::eventually([&] { return !editor->running() || condition(shown = desktop.shown()); }) ||
            !editor->running()) {
            throw std::runtime_error(
                fmt::format("waited in vain for {}. The editor said: {}\nSee {}", what, editor->output(),
                            shown.size().empty() ? "nothing" : test::save_failure(shown, shown, 0)));
        }
    }

    /// Waits for words to be seen twice in one place, since a dialog is put in its place a frame late.
    PixelRect find(const std::string& words, const PixelRect& part = everywhere) {
        const Image letters = test::lettering(words);
        std::optional<PixelRect> found;
        wait_for('"' + words + '"', [&](const Image& shown) {
            const auto before = std::exchange(found, test::find_lettering(shown, letters, part));
            return found && found == before;
        });
        return *found;
    }

    static std::string to(Vec2 pixel) {
        return fmt::format("mousemove --window WINDOW {:.0f} {:.0f} ", pixel.x, pixel.y);
    }
    void click(const std::string& words, const PixelRect& part = everywhere) {
        desktop.xdotool(to(middle(find(words, part))) + "click 1");
    }
    void drag(Vec2 from, Vec2 end) {
        desktop.xdotool(to(from) + "mousedown 1 " + to((from + end) / 2) + to(end) + "mouseup 1");
    }
    void press(const std::string& keys) { desktop.xdotool("key " + keys); }

    /// The panel that the scene is shown in.
    PixelRect viewport() {
        const PixelRect tab = find("Scene");
        return {tab.x - 8, tab.bottom(), find("Details").x - tab.x, find("Content").y - tab.bottom()};
    }

    PixelRect wait_for_box(Pixel color, const PixelRect& part) {
        PixelRect box;
        wait_for("a colour",
                 [&](const Image& shown) { return !(box = test::box_of(shown, color, part)).empty(); });
        return box;
    }

    /// Goes to the Game view, waits for it to meet a condition, and goes back.
    Image game_view(const std::function<bool(const Image&)>& condition = {}) {
        const PixelRect panel = viewport();
        press("2");
        find("Design size");
        Image picture;
        wait_for("the Game view", [&](const Image& shown) {
            const PixelRect box = test::box_of(shown, black, panel);
            return !box.empty() && (picture = shown.crop(box), !condition || condition(picture));
        });
        press("1");
        find("Rotate");
        return picture;
    }

    void create(const std::string& what) {
        click("Create", {0, 0, 300, 22});
        click(what);
    }

    void wait_for_file(const std::string& words) {
        wait_for(words + " in the file", [&](const Image&) {
            return exists(file) && read_file(file).find(words) != std::string::npos;
        });
    }

    /// The status bar says so too, but not for long enough to count on.
    void wait_for_save(const std::string& name) {
        wait_for("a save",
                 [&](const Image&) { return editor->output().find("Saved " + name) != std::string::npos; });
    }

    void quit() {
        press("ctrl+q");
        EXPECT_EQ(editor->wait(), 0) << editor->output();
    }

    void build_a_level(const std::string& backend, test::Tolerance tolerance);

    test::Desktop desktop{{1400, 800}};
    test::Folder folder;
    test::Folder state;
    test::Variable state_home{"XDG_STATE_HOME", state.path().string()};
    test::Variable validation{"VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"};
    std::filesystem::path file = folder / "level.json";
    std::optional<test::Process> editor;
};

void EditorWindow::build_a_level(const std::string& backend, test::Tolerance tolerance) {
    folder.write("red.png", Image({300, 200}, red));
    folder.write("blue.png", Image({240, 240}, blue));
    open(backend);
    const PixelRect panel = viewport();

    drag(middle(find("red.png")), middle(panel));
    const PixelRect red_box = wait_for_box(red, panel);
    drag(middle(find("blue.png")), Rect(red_box).max() + Vec2(12, -4));
    wait_for_box(blue, panel);
    const auto width_of_blue_at_its_top = [](const Image& picture) {
        const PixelRect box = test::box_of(picture, blue, everywhere);
        return test::box_of(picture, blue, {0, box.y + 2, window.width, 1}).width;
    };
    const int in_front = width_of_blue_at_its_top(game_view());

    const PixelRect red_row = find("red", outliner);
    drag(middle(find("blue", outliner)), {middle(red_row).x, red_row.y - 1});
    const Image reordered =
        game_view([&](const Image& picture) { return width_of_blue_at_its_top(picture) < in_front - 10; });

    desktop.xdotool(to(Rect(red_box).min() + Vec2(15, 15)) + "click 1 key q");
    drag(middle(red_box), {red_box.x, red_box.bottom()});
    EXPECT_TRUE(test::same_picture(game_view(), reordered, tolerance)) << "dragging the pivot moved the art";

    create("Light");
    const Image lit =
        game_view([&](const Image& picture) { return compare(picture, reordered, 20).pixels > 0; });
    press("ctrl+z");
    EXPECT_TRUE(test::same_picture(game_view(), reordered, tolerance)) << "after undo";
    press("ctrl+y");
    const Image shown = game_view();
    EXPECT_TRUE(test::same_picture(shown, lit)) << "after redo";
    press("ctrl+s");
    wait_for_file("light");
    quit();
    EXPECT_EQ(editor->output(), "diorama: Saved level.json\n");

    Resources resources;
    Assets assets(resources);
    const Scene scene = load_scene(file, assets);
    ASSERT_EQ(scene.children(), (std::vector{scene.find("blue"), scene.find("red"), scene.find("light")}));
    EXPECT_EQ(scene.get<Sprite>(scene.find("red")).pivot, Vec2(0, 1));
    EXPECT_FALSE(scene.get<Sprite>(scene.find("red")).size) << "it has the size of its image";
    EXPECT_NE(scene.find<Light>(scene.find("light")), nullptr);

    test::Process render({DIORAMA_CLI_PROGRAM, "render", "level.json", "-o", "level.png", "--scale",
                          fmt::format("{:.2f}", shown.width() / 1280.0)},
                         folder.path());
    ASSERT_EQ(render.wait(), 0) << render.output();
    EXPECT_TRUE(test::same_picture(shown, test::over_black(load_image(folder / "level.png")), tolerance));
}

TEST_F(EditorWindow, BuildsALevelFromNothingThatRendersAsItsGameViewShowsIt) {
    build_a_level("cpu", {});
}

#ifdef DIORAMA_HAS_VULKAN
TEST_F(EditorWindow, BuildsALevelOnVulkanToo) {
    build_a_level("vulkan", {.levels = 2, .outliers = 0.005});
}
#endif

TEST_F(EditorWindow, AsksBeforeClosingWithUnsavedWorkAndOffersItBackAfterASignal) {
    open();
    create("Shape");
    find("shape", outliner);
    desktop.click_close();
    click("Cancel");
    press("F2");
    desktop.xdotool("type boulder");
    press("Return");
    press("ctrl+d");
    find("1 selected of 2 entities");
    EXPECT_EQ(editor->stop(), 0) << editor->output();
    EXPECT_FALSE(exists(file));

    open();
    click("Recover");
    find("boulder", outliner);
    desktop.click_close();
    click("Save");
    EXPECT_EQ(editor->wait(), 0) << editor->output();
    EXPECT_NE(read_file(file).find("boulder"), std::string::npos);
}

TEST_F(EditorWindow, WarnsBeforeDroppingCommentsAndBeforeOverwritingAChangedFile) {
    const std::string first = "{\"diorama\": 1, \"entities\": [\n  {\"name\": \"old\", // Keep this clear.\n "
                              "  \"shape\": {}}\n]}\n";
    folder.write("level.json", first);
    open();
    click("old", outliner);
    press("Delete ctrl+s");
    find("Comments will be lost");
    EXPECT_EQ(read_file(file), first);
    click("Save anyway");
    wait_for_save("level.json");
    EXPECT_EQ(read_file(file).find("old"), std::string::npos);

    const std::string theirs = R"({"diorama": 1, "ambient": "#888"})";
    folder.write("level.json", theirs);
    create("Camera");
    press("ctrl+s");
    find("The file has changed");
    EXPECT_EQ(read_file(file), theirs);
    click("Overwrite it");
    wait_for_file("camera");
    quit();
}

TEST_F(EditorWindow, ShowsAMissingImageAsAProblemAndThenAsItIsSavedWithoutBeingTouched) {
    folder.write(
        "level.json",
        R"({"diorama": 1, "entities": [{"transform": {"position": 300}, "sprite": {"texture": "late.png"}}]})");
    open();
    find("Problems (1)");
    const PixelRect panel = viewport();
    folder.write("late.png", Image({100, 100}, red));
    wait_for_box(red, panel);
    folder.write("late.png", Image({120, 120}, blue));
    wait_for_box(blue, panel);
    quit();
}

TEST_F(EditorWindow, SavesUnderAnotherNameAndOpensAnotherScene) {
    folder.write("other.json", R"({"diorama": 1, "entities": [{"name": "well"}]})");
    open();
    create("Text");
    press("ctrl+shift+s");
    find("Save the scene as");
    desktop.xdotool("type copy");
    press("Return");
    wait_for_save("copy.json");
    EXPECT_TRUE(exists(folder / "copy.json"));
    EXPECT_FALSE(exists(file));
    press("ctrl+o");
    const PixelRect title = find("Open a scene");
    click("other.json", {title.x - 20, title.y, 300, 150});
    click("Open");
    find("well", outliner);
    quit();
}

TEST_F(EditorWindow, TakesAViewsSizeOneSideAtATime) {
    open();
    click("Settings");
    desktop.xdotool(to(middle(find("Size")) + Vec2(150, 0)) + "click 1 type 320");
    press("Tab 1 8 0 Return ctrl+s");
    wait_for_file("[320, 180]");
    quit();
}

TEST_F(EditorWindow, RefusesAFileThatIsNoScene) {
    folder.write("level.json", "{\"diorama\": 1,\n \"entities\": [");
    test::Process refused({DIORAMA_CLI_PROGRAM, "edit", "level.json", "--backend", "cpu"}, folder.path());
    EXPECT_EQ(refused.wait(), 1);
    EXPECT_NE(refused.output().find("level.json: line 2"), std::string::npos) << refused.output();
}

#ifdef OWN_EDITOR_PROGRAM
TEST_F(EditorWindow, OfAGameHasItsComponents) {
    start({OWN_EDITOR_PROGRAM, "level.json"});
    create("spin");
    find("Speed");
    press("ctrl+s");
    wait_for_file("\"spin\": {");
    quit();
}
#endif

} // namespace
} // namespace diorama

#endif
