#include "desktop.hpp"
#include "support/allocations.hpp"
#include "support/backends.hpp"
#include "support/errors.hpp"
#include "support/primaries.hpp"

#include <diorama/diorama.hpp>

#include <SDL.h>
#include <fmt/core.h>

#include <chrono>
#include <csignal>
#include <random>

namespace diorama {
namespace {

constexpr Pixel orange{255, 128, 0, 255};

using test::blue;
using test::paint;
using test::white;

/// Marks two opposite corners, so that a picture that is stretched, flipped or out of date differs.
void draw_corners(Frame& frame) {
    const Vec2 size = frame.output().size.vec();
    frame.draw_rect({0, 0, 20, 10}, {.color = Color::rgb(0xff8000), .space = Space::screen});
    frame.draw_rect({size - Vec2(7, 9), {7, 9}}, {.space = Space::screen});
}

Image corners(Size size) {
    Image picture(size, blue);
    paint(picture, {0, 0, 20, 10}, orange);
    paint(picture, {size.width - 7, size.height - 9, 7, 9}, white);
    return picture;
}

/// A real window, on an X server of its own.
class RealWindow : public ::testing::TestWithParam<Backend> {
protected:
    static constexpr Size start{160, 120};

    static AppOptions options(Backend backend = GetParam()) {
        return {.view = {.background = {0, 0, 1}},
                .size = start,
                .backend = backend,
                .threads = 2,
                .validate = backend == Backend::vulkan,
                .log = test::fail_on_error};
    }

    [[nodiscard]] bool run_until(App& app, const std::function<bool()>& condition) {
        return test::eventually([&] { return !app.run_frame(loop) || condition(); }) && !app.closed();
    }

    /// Runs until both the server and the App's own screenshot show `expected`.
    ::testing::AssertionResult comes_to_show(App& app, const Image& expected) {
        const auto same = [&](const Image& picture) {
            return picture.size() == expected.size() && compare(picture, expected).pixels == 0;
        };
        if (run_until(app, [&] { return same(desktop.shown()) && same(app.screenshot()); })) {
            return ::testing::AssertionSuccess();
        }
        return test::same_picture(same(app.screenshot()) ? desktop.shown() : app.screenshot(), expected);
    }

    /// Runs frames, and returns how many that was for each second that passed.
    double frame_rate(App& app, int frames) {
        const auto before = std::chrono::steady_clock::now();
        for (int frame = 0; frame < frames; ++frame) {
            app.run_frame(loop);
        }
        return frames / std::chrono::duration<double>(std::chrono::steady_clock::now() - before).count();
    }

    test::Desktop desktop;
    GameLoop loop{.draw = draw_corners};
};

#ifdef DIORAMA_HAS_VULKAN
const auto backends = ::testing::Values(Backend::cpu, Backend::vulkan);
#else
const auto backends = ::testing::Values(Backend::cpu);
#endif

INSTANTIATE_TEST_SUITE_P(, RealWindow, backends,
                         [](const auto& test) { return std::string(to_string(test.param)); });

TEST_P(RealWindow, ShowsItsFramesUntilItIsClosed) {
    App app(options());
    EXPECT_EQ(app.backend(), GetParam());
    ASSERT_TRUE(comes_to_show(app, corners(start)));
    desktop.click_close();
    ASSERT_TRUE(test::eventually([&] { return !app.run_frame(loop); }));
    EXPECT_TRUE(app.closed());
    app.run([](Frame&) { FAIL() << "a closed window was drawn"; });
}

TEST_P(RealWindow, ShowsTranslucentPixelsOverBlackAndKeepsTheirAlphaInAScreenshot) {
    App app(options());
    app.frame().set_view({.background = Color::rgba(0xff000066)});
    loop = {};
    EXPECT_TRUE(run_until(app, [&] { return desktop.shown() == Image(start, {0x66, 0, 0, 255}); }));
    EXPECT_TRUE(test::same_picture(app.screenshot(), Image(start, {255, 0, 0, 0x66})));
}

TEST_P(RealWindow, HearsRealKeysAndText) {
    App app(options());
    ASSERT_TRUE(comes_to_show(app, corners(start)));
    const Input& input = app.input();
    std::string text;
    int taps = 0;
    loop.fixed_update = [&](double) {
        text += input.text();
        taps += input.strokes(Key::f5);
    };
    desktop.xdotool("keydown Left");
    ASSERT_TRUE(run_until(app, [&] { return input.pressed(Key::left); }));
    desktop.xdotool("key F5 F5 F5 type Hi,42!");
    ASSERT_TRUE(run_until(app, [&] { return text.ends_with('!'); }));
    EXPECT_EQ(text, "Hi,42!");
    EXPECT_EQ(taps, 3);
    EXPECT_TRUE(input.down(Key::left));
    desktop.xdotool("keyup Left");
    ASSERT_TRUE(run_until(app, [&] { return input.released(Key::left); }));
    EXPECT_FALSE(input.down(Key::left));
}

TEST_P(RealWindow, HearsRealClicksAndDrawsUnderThePointer) {
    App app(options());
    const Input& input = app.input();
    // Scale 4, with bars of 20 pixels above and below.
    app.frame().set_view({.size = {40, 20}, .background = {0, 0, 1}});
    app.frame().set_camera({.position = {1000, 500}});
    Vec2 wheel;
    loop = {.update = [&](double) { wheel += input.wheel(); },
            .draw = [&](Frame& frame) { frame.draw_rect({input.mouse_world(), {2, 1}}); }};
    ASSERT_TRUE(app.run_frame(loop));

    desktop.point_at(100, 40);
    desktop.xdotool("click 4 click 4 click 7 mousedown 3");
    ASSERT_TRUE(run_until(app, [&] { return input.pressed(MouseButton::right); }));
    EXPECT_EQ(wheel, Vec2(1, 2));
    EXPECT_EQ(input.mouse_screen(), Vec2(100, 40));
    EXPECT_EQ(input.mouse_view(), Vec2(25, 5));
    EXPECT_EQ(input.mouse_world(), Vec2(1005, 495));
    Image expected(start, {0, 0, 0, 255});
    paint(expected, {0, 20, 160, 80}, blue);
    paint(expected, {100, 40, 8, 4}, white);
    EXPECT_TRUE(comes_to_show(app, expected));

    desktop.xdotool("mouseup 3 click 1");
    ASSERT_TRUE(run_until(app, [&] { return input.released(MouseButton::left); }));
    EXPECT_FALSE(input.down(MouseButton::right));
}

TEST_P(RealWindow, ShowsTheRightPictureAfterEachOfAHundredResizes) {
    App app(options());
    ASSERT_TRUE(comes_to_show(app, corners(start)));
    std::mt19937 random(3);
    for (int round = 0; round < 100; ++round) {
        const Size size{30 + static_cast<int>(random() % 300), 20 + static_cast<int>(random() % 200)};
        desktop.xdotool(fmt::format("windowsize WINDOW {} {}", size.width, size.height));
        ASSERT_TRUE(comes_to_show(app, corners(size))) << "in round " << round;
    }
}

TEST_P(RealWindow, SurvivesResizesThatComeWhileItDraws) {
    App app(options());
    app.set_vsync(false);
    ASSERT_TRUE(comes_to_show(app, corners(start)));
    std::string resizes;
    for (int round = 0; round < 100; ++round) {
        resizes +=
            fmt::format("windowsize WINDOW {} {} sleep 0.004 ", 1 + round * 37 % 300, 1 + round * 53 % 200);
    }
    desktop.xdotool(resizes + "windowsize WINDOW 333 222", [&] { app.run_frame(loop); });
    EXPECT_TRUE(comes_to_show(app, corners({333, 222})));
}

// A busy machine only makes frames slower, so these limits on the rate cannot be missed by chance.
TEST_P(RealWindow, UpdatesSlowlyAndDrawsNothingWhileMinimised) {
    App app(options());
    app.set_vsync(false);
    ASSERT_TRUE(comes_to_show(app, corners(start)));
    int undrawn = 0;
    loop = {.update = [&](double) { ++undrawn; },
            .draw =
                [&](Frame& frame) {
                    undrawn = 0;
                    draw_corners(frame);
                }};
    desktop.xdotool("windowunmap WINDOW");
    ASSERT_TRUE(run_until(app, [&] { return undrawn == 1; }));
    EXPECT_LT(frame_rate(app, 6), 30);
    EXPECT_EQ(undrawn, 7);
    desktop.xdotool("windowsize WINDOW 90 70 windowmap WINDOW");
    EXPECT_TRUE(comes_to_show(app, corners({90, 70})));
}

TEST_P(RealWindow, IsPacedUnderVsync) {
    App app(options());
    ASSERT_TRUE(comes_to_show(app, corners(start)));
    EXPECT_LT(frame_rate(app, 20), 75);
}

TEST_P(RealWindow, GoesFullScreenAndBack) {
    App app(options());
    ASSERT_TRUE(comes_to_show(app, corners(start)));
    app.set_fullscreen(true);
    EXPECT_TRUE(app.fullscreen());
    EXPECT_EQ(desktop.grant_fullscreen(), true);
    EXPECT_TRUE(comes_to_show(app, corners(test::Desktop::size)));
    app.set_fullscreen(false);
    EXPECT_FALSE(app.fullscreen());
    EXPECT_EQ(desktop.grant_fullscreen(), false);
    EXPECT_TRUE(comes_to_show(app, corners(start)));
}

TEST_P(RealWindow, FollowsTheDesktopsScale) {
    desktop.set_dpi(192);
    App app(options());
    app.frame().set_view({.scale = ScaleMode::none, .background = {0, 0, 1}});
    loop = {.draw = [](Frame& frame) { frame.draw_rect({10, 20, 3, 4}); }};
    Image expected({320, 240}, blue);
    paint(expected, {20, 40, 6, 8}, white);
    EXPECT_TRUE(comes_to_show(app, expected));
    desktop.point_at(50, 30);
    EXPECT_TRUE(run_until(app, [&] { return app.input().mouse_view() == Vec2(25, 15); }));
}

TEST_P(RealWindow, AllocatesNothingInASteadyFrame) {
    AppOptions unvalidated = options();
    unvalidated.validate = false;
    App app(unvalidated);
    app.set_vsync(false);
    app.frame().layers().define("a name too long to be kept inside a string", 5).sort = Sort::y;
    app.frame().set_camera({.position = {80, 60}});
    Scene scene(app.resources());
    scene.layers() = app.frame().layers();
    const Entity box = scene.create();
    scene.add(box, Sprite{.layer = 5});
    scene.add(scene.create(), SceneCamera{});
    const auto run = [&] {
        for (std::size_t frame = 0; frame < 120; ++frame) {
            app.clock().single_step();
            app.run_frame(scene, loop);
        }
    };
    run();
    EXPECT_EQ(test::count_allocations(run), 0);
}

/// For tests that choose their own backend.
class OneWindow : public RealWindow {};

TEST_F(OneWindow, StaysOpenWhileTheGameRefusesToCloseButNotAgainstASignal) {
    App app(options(Backend::cpu));
    int asked = 0;
    loop.may_close = [&] { return ++asked < 0; };
    ASSERT_TRUE(comes_to_show(app, corners(start)));
    desktop.click_close();
    ASSERT_TRUE(run_until(app, [&] { return asked == 1; }));
    EXPECT_TRUE(app.run_frame(loop));
    std::raise(SIGTERM);
    EXPECT_TRUE(test::eventually([&] { return !app.run_frame(loop); }));
    EXPECT_EQ(asked, 1);
}

TEST_F(OneWindow, LeavesRoomForInputWhileItWaitsWithAGamepadPluggedIn) {
    App app(options(Backend::cpu));
    ASSERT_GE(::SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0), 0);
    ASSERT_TRUE(comes_to_show(app, corners(start)));
    ASSERT_TRUE(run_until(app, [&] { return !app.wait_for_input(0.2); }));
    // SDL shows its own markers to nobody, so they are counted by the room that they take.
    const auto room = [] {
        SDL_Event event{.type = SDL_USEREVENT};
        int count = 0;
        while (::SDL_PushEvent(&event) == 1) {
            ++count;
        }
        ::SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
        return count;
    };
    const int after_waiting = room();
    EXPECT_GE(after_waiting, room() - 2);
}

TEST_F(OneWindow, WaitsForInputAndListsItInOrder) {
    App app(options(Backend::cpu));
    ASSERT_TRUE(comes_to_show(app, corners(start)));
    desktop.point_at(5, 5);
    ASSERT_TRUE(run_until(
        app, [&] { return app.input().mouse_screen() == Vec2(5, 5) && !app.wait_for_input(0.01); }));

    desktop.xdotool("mousedown 1 mousemove --window WINDOW 30 40 mouseup 1 key z");
    EXPECT_TRUE(app.wait_for_input(120));
    std::vector<InputEvent> seen;
    loop.update = [&](double) { std::ranges::copy(app.input().events(), std::back_inserter(seen)); };
    ASSERT_TRUE(run_until(app, [&] { return seen.size() >= 6; }));
    EXPECT_TRUE(std::get<ButtonEvent>(seen[0]).down);
    EXPECT_EQ(std::get<PointerEvent>(seen[1]).position, Vec2(30, 40));
    EXPECT_FALSE(std::get<ButtonEvent>(seen[2]).down);
    EXPECT_TRUE(std::get<KeyEvent>(seen[3]).symbol == U'z');
    EXPECT_EQ(std::get<TextEvent>(seen[4]).text, "z");
    EXPECT_FALSE(std::get<KeyEvent>(seen[5]).down);
}

TEST_F(OneWindow, HasAClipboardAndHearsOfDroppedFiles) {
    App app(options(Backend::cpu));
    ASSERT_TRUE(comes_to_show(app, corners(start)));
    EXPECT_EQ(app.clipboard(), "");
    app.set_clipboard("Grüße");
    EXPECT_EQ(app.clipboard(), "Grüße");

    desktop.point_at(12, 34);
    SDL_Event event{.drop = {.type = SDL_DROPFILE, .file = SDL_strdup("/art/hero.png")}};
    SDL_PushEvent(&event);
    DropEvent drop;
    ASSERT_TRUE(run_until(app, [&] {
        for (const InputEvent& seen : app.input().events()) {
            drop = std::holds_alternative<DropEvent>(seen) ? std::get<DropEvent>(seen) : drop;
        }
        return !drop.path.empty();
    }));
    EXPECT_EQ(drop.path, "/art/hero.png");
    EXPECT_EQ(drop.position, Vec2(12, 34));
}

TEST_F(OneWindow, FallsBackToTheCpuWithOneLineWhateverIsMissing) {
    const std::pair<const char*, const char*> faults[] = {
        {"SDL_VULKAN_LIBRARY", "/no/such/loader.so"},
        {"VK_ICD_FILENAMES", "/no/such/driver.json"},
        {"VK_LOADER_DRIVERS_SELECT", "*lvp*"}, // A driver, but no hardware.
    };
    for (const auto& [name, value] : faults) {
        SCOPED_TRACE(name);
        const test::Variable fault(name, value);
        std::vector<std::string> lines;
        AppOptions automatic = options(Backend::automatic);
        automatic.log = [&](Severity, std::string_view line) { lines.emplace_back(line); };
        App app(automatic);
        EXPECT_EQ(app.backend(), Backend::cpu);
        EXPECT_TRUE(comes_to_show(app, corners(start)));
        ASSERT_EQ(lines.size(), 1);
        EXPECT_NE(lines[0].find("Vulkan"), std::string::npos) << lines[0];
    }
}

/// While it lasts, SDL can have no block of 16 MiB or more.
class SdlShortOfMemory {
public:
    SdlShortOfMemory() {
        SDL_GetMemoryFunctions(&allocate, &allocate_zeroed_, &reallocate_, &free_);
        SDL_SetMemoryFunctions([](std::size_t bytes) { return bytes < 16 << 20 ? allocate(bytes) : nullptr; },
                               allocate_zeroed_, reallocate_, free_);
    }
    ~SdlShortOfMemory() { SDL_SetMemoryFunctions(allocate, allocate_zeroed_, reallocate_, free_); }
    SdlShortOfMemory(const SdlShortOfMemory&) = delete;
    SdlShortOfMemory& operator=(const SdlShortOfMemory&) = delete;

private:
    static inline SDL_malloc_func allocate = nullptr;
    SDL_calloc_func allocate_zeroed_ = nullptr;
    SDL_realloc_func reallocate_ = nullptr;
    SDL_free_func free_ = nullptr;
};

TEST_F(OneWindow, ShowsTheNextFrameAfterOneThatItHadNoMemoryFor) {
    const SdlShortOfMemory shortage;
    App app(options(Backend::cpu));
    app.set_vsync(false);
    // A slow frame, so that it is still being drawn when the next one fails.
    app.run_frame({.draw = [](Frame& frame) {
        for (int i = 0; i < 5000; ++i) {
            frame.draw_rect({0, 0, 160, 120}, {.color = {1, 0, 0, 0.5}});
        }
    }});
    const auto huge = [](Frame& frame) { frame.set_output({.size = {4096, 4096}}); };
    EXPECT_TRUE(test::fails_with([&] { app.run(huge); }, {"cannot make a picture"}));
    app.quit();
    app.run(loop);
    EXPECT_TRUE(test::eventually([&] { return desktop.shown() == corners(start); }));
}

TEST_F(OneWindow, SaysWhatIsMissingWhenVulkanWasAskedFor) {
    const test::Variable loader("SDL_VULKAN_LIBRARY", "/no/such/loader.so");
    EXPECT_TRUE(test::fails_with([] { App(options(Backend::vulkan)); }, {"Vulkan", "/no/such/loader.so"}));
}

} // namespace
} // namespace diorama
