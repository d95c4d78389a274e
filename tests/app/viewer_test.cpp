#ifdef DIORAMA_CLI_PROGRAM

#include "desktop.hpp"
#include "support/folder.hpp"
#include "support/pictures.hpp"
#include "support/primaries.hpp"

#include <fmt/core.h>

namespace diorama {
namespace {

using test::blue;
using test::red;

constexpr Pixel error_panel{0x8c, 0x1d, 0x2b, 255};

/// A red square of 20 in the middle of a blue view, on the topmost layer.
constexpr std::string_view still_scene = R"({
  "diorama": 1, "view": { "size": [400, 300], "background": "#00f" },
  "layers": [ { "name": "top", "index": 2000 } ],
  "entities": [ { "transform": { "position": [200, 150] },
                  "sprite": { "size": 20, "color": "#f00", "layer": "top" } } ] })";

/// The square moves right by one pixel in each sixtieth of a second, and starts again after 120.
constexpr std::string_view moving_scene = R"({
  "diorama": 1, "view": { "size": [400, 300], "background": "#00f" },
  "entities": [ { "sprite": { "size": 20, "color": "#f00" },
                  "tweens": [ { "property": "transform.position", "loop": "loop",
                                "keys": [[0, [100, 150]], [2, [220, 150]]] } ] } ] })";

/// The box around the pixels of one colour.
PixelRect box_of(const Image& picture, Pixel color) {
    int left = picture.width();
    int top = picture.height();
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            if (picture(x, y) == color) {
                left = std::min(left, x);
                top = std::min(top, y);
                right = std::max(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    return right > 0 ? PixelRect{left, top, right - left, bottom - top} : PixelRect{};
}

/// Drives `diorama view` from outside, and looks only at what the X server shows.
class Viewer : public ::testing::TestWithParam<std::string> {
protected:
    void TearDown() override {
        if (viewer && !HasFailure()) {
            desktop.xdotool("key Escape");
            EXPECT_EQ(viewer->wait(), 0);
            // The validation layer and the sanitizers would write here.
            EXPECT_EQ(viewer->output(), expected_output);
        }
    }

    void open(const std::string& file) {
        viewer.emplace(std::vector<std::string>{DIORAMA_CLI_PROGRAM, "view", file, "--size", "400x300",
                                                "--backend", GetParam(), "--threads", "2"},
                       folder.path());
        ASSERT_TRUE(shows([](const Image& picture) { return !box_of(picture, red).empty(); }));
    }

    void open_scene(std::string_view text) {
        folder.write("scene.json", text);
        open("scene.json");
    }

    ::testing::AssertionResult shows(const std::function<bool(const Image&)>& condition) {
        if (test::eventually([&] { return !viewer->running() || condition(desktop.shown()); }) &&
            viewer->running()) {
            return ::testing::AssertionSuccess();
        }
        const PixelRect box = box_of(desktop.shown(), red);
        return ::testing::AssertionFailure()
               << "the red box is " << box.x << ", " << box.y << ", " << box.width << ", " << box.height
               << "; the viewer said: " << viewer->output();
    }

    ::testing::AssertionResult shows_red_at(const PixelRect& box) {
        return shows([&](const Image& picture) { return box_of(picture, red) == box; });
    }

    /// Presses F12, and reads the file that must come of it.
    Image screenshot(const std::string& name) {
        desktop.xdotool("key F12");
        expected_output += name + "\n";
        EXPECT_TRUE(shows([&](const Image&) { return viewer->output() == expected_output; }));
        return load_image(folder / name);
    }

    static constexpr PixelRect home{190, 140, 20, 20};

    test::Desktop desktop;
    test::Variable validation{"VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"};
    test::Folder folder;
    std::optional<test::Process> viewer;
    std::string expected_output;
};

#ifdef DIORAMA_HAS_VULKAN
const auto backend_names = ::testing::Values("cpu", "vulkan");
#else
const auto backend_names = ::testing::Values("cpu");
#endif

INSTANTIATE_TEST_SUITE_P(, Viewer, backend_names, [](const auto& test) { return test.param; });

TEST_P(Viewer, PansZoomsAboutThePointerAndResets) {
    ASSERT_NO_FATAL_FAILURE(open_scene(still_scene));
    ASSERT_TRUE(shows_red_at(home));

    desktop.point_at(100, 200);
    desktop.xdotool("mousedown 1 mousemove_relative -- -60 10 mouseup 1");
    ASSERT_TRUE(shows_red_at({130, 150, 20, 20}));

    // Four notches double every distance from the pointer.
    desktop.point_at(135, 165);
    desktop.xdotool("click 4 click 4 click 4 click 4");
    ASSERT_TRUE(shows_red_at({125, 135, 40, 40}));

    desktop.xdotool("key Home");
    ASSERT_TRUE(shows_red_at(home));
    desktop.xdotool("key minus minus minus minus");
    ASSERT_TRUE(shows_red_at({195, 145, 10, 10}));
    desktop.xdotool("keydown Up");
    EXPECT_TRUE(shows([](const Image& picture) { return box_of(picture, red).y != 145; }));
}

TEST_P(Viewer, PansAScenesOwnCameraWithThePointerHoweverItIsTurnedAndZoomed) {
    ASSERT_NO_FATAL_FAILURE(open_scene(R"({
      "diorama": 1, "view": { "size": [200, 150], "background": "#00f", "y_up": true },
      "entities": [ { "sprite": { "size": 5, "color": "#f00" } },
                    { "transform": { "rotation": 90 }, "camera": { "zoom": 2 } } ] })"));
    ASSERT_TRUE(shows_red_at(home));
    desktop.point_at(100, 200);
    desktop.xdotool("mousedown 2 mousemove_relative -- -60 10 mouseup 2");
    EXPECT_TRUE(shows_red_at({130, 150, 20, 20}));
}

TEST_P(Viewer, StartsParallaxFromWhereASceneWithNoCameraStands) {
    folder.write("tile.png", Image({20, 20}, red));
    folder.write("map.tmx",
                 R"(<map orientation="orthogonal" width="1" height="1" tilewidth="20" tileheight="20">
        <tileset firstgid="1" name="t" tilewidth="20" tileheight="20" tilecount="1" columns="1">
          <image source="tile.png" width="20" height="20"/></tileset>
        <layer name="Near" width="1" height="1"><data encoding="csv">0</data></layer>
        <layer name="Far" width="1" height="1" parallaxx="0.5" parallaxy="0.5"><data encoding="csv">1</data></layer>
        </map>)");
    // Four squares in one place: on a named layer, on a bare number, in a group on another, and in a map.
    ASSERT_NO_FATAL_FAILURE(open_scene(R"({
      "diorama": 1, "view": { "size": [400, 300], "background": "#00f" },
      "entities": [ { "transform": { "position": [200, 150] }, "children": [
        { "sprite": { "size": 20, "color": "#f00", "parallax": 0.5 } },
        { "sprite": { "size": 20, "color": "#f00", "parallax": 0.5, "layer": 7 } },
        { "group": { "layer": 8 }, "sprite": { "size": 20, "color": "#f00", "parallax": 0.5 } },
        { "transform": { "position": -10 }, "tilemap": { "file": "map.tmx" } } ] } ] })"));
    ASSERT_TRUE(shows_red_at(home));
    desktop.point_at(100, 200);
    desktop.xdotool("mousedown 1 mousemove_relative -- -60 10 mouseup 1");
    EXPECT_TRUE(shows_red_at({160, 145, 20, 20}));
}

TEST_P(Viewer, PausesAndStepsASixtiethOfASecond) {
    ASSERT_NO_FATAL_FAILURE(open_scene(moving_scene));
    const PixelRect first = box_of(desktop.shown(), red);
    ASSERT_TRUE(shows([&](const Image& picture) { return box_of(picture, red) != first; }));

    // Space takes effect in the frame after the one that hears it, and a screenshot takes a frame.
    desktop.xdotool("key space");
    screenshot("scene-1.png");
    const PixelRect paused = box_of(screenshot("scene-2.png"), red);
    EXPECT_EQ(box_of(screenshot("scene-3.png"), red), paused);

    desktop.xdotool("type ...");
    screenshot("scene-4.png");
    const PixelRect stepped = box_of(screenshot("scene-5.png"), red);
    EXPECT_EQ((stepped.x - paused.x + 120) % 120, 3);
}

TEST_P(Viewer, TogglesALayerByKeyAndByClick) {
    ASSERT_NO_FATAL_FAILURE(open_scene(still_scene));
    desktop.xdotool("key 1");
    ASSERT_TRUE(shows_red_at({}));
    desktop.point_at(370, 20);
    desktop.xdotool("click 1");
    EXPECT_TRUE(shows_red_at(home));
}

TEST_P(Viewer, SavesScreenshotsWithoutItsPanelsAndOverwritesNothing) {
    folder.write("scene-1.png", "the user's own");
    ASSERT_NO_FATAL_FAILURE(open_scene(still_scene));
    Image expected({400, 300}, blue);
    test::paint(expected, home, red);
    EXPECT_TRUE(test::same_picture(screenshot("scene-2.png"), expected));
    EXPECT_EQ(read_file(folder / "scene-1.png"), "the user's own");

    desktop.xdotool("key Tab");
    EXPECT_TRUE(shows([&](const Image& picture) { return picture == expected; }));
}

TEST_P(Viewer, ShowsHelpCountersAndDebugViewsOnRequest) {
    ASSERT_NO_FATAL_FAILURE(open_scene(still_scene));
    const auto covered = [&](int x, int y, bool expected) {
        return shows([&](const Image& picture) { return (picture(x, y) != blue) == expected; });
    };
    desktop.xdotool("key F1");
    ASSERT_TRUE(covered(100, 150, true));
    desktop.xdotool("key Escape");
    ASSERT_TRUE(covered(100, 150, false));

    desktop.xdotool("key F3");
    ASSERT_TRUE(covered(10, 10, true));
    desktop.xdotool("key F3");
    ASSERT_TRUE(covered(10, 10, false));

    desktop.xdotool("key F4");
    ASSERT_TRUE(shows([](const Image& picture) { return picture(200, 150) != red; }));
    const Pixel corner = desktop.shown()(10, 10);
    desktop.xdotool("key F4");
    ASSERT_TRUE(shows([&](const Image& picture) { return picture(10, 10) != corner; }))
        << "no list of batches";
    desktop.xdotool("key F4");
    EXPECT_TRUE(shows_red_at(home));
}

TEST_P(Viewer, FitsAnImageAtAWholeScaleInAWindowOfAnySize) {
    Image image({70, 40}, blue);
    image(30, 20) = red;
    folder.write("été 1.PNG", image);
    ASSERT_NO_FATAL_FAILURE(open("été 1.PNG"));
    EXPECT_TRUE(shows_red_at({175, 150, 5, 5}));
    desktop.xdotool("key F11");
    EXPECT_EQ(desktop.grant_fullscreen(), true);
    EXPECT_TRUE(shows_red_at({345, 300, 11, 11}));
}

TEST_P(Viewer, ShowsAMapAndTogglesItsLayers) {
    folder.write("tile.png", Image({10, 10}, red));
    folder.write("map.tmx",
                 R"(<map orientation="orthogonal" width="4" height="3" tilewidth="10" tileheight="10">
        <tileset firstgid="1" name="t" tilewidth="10" tileheight="10" tilecount="1" columns="1">
          <image source="tile.png" width="10" height="10"/></tileset>
        <layer name="Ground" width="4" height="3"><data encoding="csv">0,0,0,0,0,1,0,0,0,0,0,0</data></layer>
        <layer name="Trees" width="4" height="3"><data encoding="csv">0,0,0,0,0,0,1,0,0,0,0,0</data></layer>
        </map>)");
    ASSERT_NO_FATAL_FAILURE(open("map.tmx"));
    EXPECT_TRUE(shows_red_at({100, 100, 200, 100}));
    desktop.xdotool("key 2");
    EXPECT_TRUE(shows_red_at({200, 100, 100, 100}));
}

TEST_P(Viewer, FollowsAMapAsItIsSavedAndKeepsItWithAMessageWhileItIsBroken) {
    const auto save_map = [&](int width, std::string_view ground, std::string_view trees, std::size_t bytes) {
        const auto layer = [&](std::string_view name, std::string_view cells) {
            return fmt::format(
                R"(<layer name="{}" width="{}" height="1"><data encoding="csv">{}</data></layer>)", name,
                width, cells);
        };
        folder.write(
            "map.tmx",
            fmt::format(R"(<map orientation="orthogonal" width="{}" height="1" tilewidth="10" tileheight="10">
            <tileset firstgid="1" tilewidth="10" tileheight="10"><image source="tile.png"/></tileset>{}{}</map>)",
                        width, layer("Ground", ground), layer("Trees", trees))
                .substr(0, bytes));
    };
    folder.write("tile.png", Image({10, 10}, red));
    save_map(4, "0,1,0,0", "0,0,1,0", std::string::npos);
    ASSERT_NO_FATAL_FAILURE(open("map.tmx"));
    desktop.xdotool("key 2");
    EXPECT_TRUE(shows_red_at({200, 100, 100, 100}));

    save_map(8, "", "", 100);
    EXPECT_TRUE(shows([](const Image& picture) { return !box_of(picture, error_panel).empty(); }));
    EXPECT_TRUE(shows_red_at({200, 100, 100, 100}));
    expected_output = viewer->output();
    EXPECT_NE(expected_output.find("map.tmx: line"), std::string::npos) << expected_output;

    save_map(8, "1,1,1,1,1,1,1,1", "0,1,0,0,0,0,0,0", std::string::npos);
    EXPECT_TRUE(shows_red_at({50, 125, 50, 50}));
    EXPECT_TRUE(box_of(desktop.shown(), error_panel).empty());
}

TEST_P(Viewer, FollowsASceneAndItsTextureAsTheyAreSaved) {
    ASSERT_NO_FATAL_FAILURE(open_scene(still_scene));
    folder.write("hero.png", Image({10, 10}, red));
    folder.write("scene.json", R"({"diorama": 1, "view": {"size": [400, 300]},
        "entities": [{"transform": {"position": [100, 100]}, "sprite": {"texture": "hero.png"}}]})");
    EXPECT_TRUE(shows_red_at({95, 95, 10, 10}));
    folder.write("hero.png", Image({60, 40}, red));
    EXPECT_TRUE(shows_red_at({70, 80, 60, 40}));
}

TEST(ViewCommand, NamesAFileThatItCannotOpen) {
    const test::Desktop desktop;
    test::Process viewer({DIORAMA_CLI_PROGRAM, "view", "no-such-scene.json", "--backend", "cpu"});
    EXPECT_EQ(viewer.wait(), 1);
    EXPECT_NE(viewer.output().find("no-such-scene.json"), std::string::npos) << viewer.output();
}

} // namespace
} // namespace diorama

#endif
