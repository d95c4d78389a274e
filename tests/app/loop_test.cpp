#include "app/window.hpp"
#include "process.hpp"
#include "support/backends.hpp"
#include "support/errors.hpp"

#include <diorama/diorama.hpp>

#include <thread>

// These need no display: SDL's dummy driver stands in for one.
namespace diorama {

using namespace internal;

namespace {

using test::fails_with;

/// Each frame but the first takes longer than the cap on catching up, so it is worth exactly 0.1 s of game
/// time, which is a quarter of a step.
class Running : public ::testing::Test {
protected:
    Running() { app.clock().set_time_scale(1000); }

    template <class... Arguments>
    void run_frames(int count, Arguments&... arguments) {
        for (int frame = 0; frame < count; ++frame) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            ASSERT_TRUE(app.run_frame(arguments...));
        }
    }

    static void tap_space() {
        for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
            SDL_Event event{.key = {.type = type, .keysym = {.scancode = SDL_SCANCODE_SPACE}}};
            SDL_PushEvent(&event);
        }
    }

    /// The first column of the picture that is drawn on.
    int left_edge() {
        const Image picture = app.screenshot();
        int x = 0;
        while (x < picture.width() && picture(x, picture.height() / 2).a == 0) {
            ++x;
        }
        return x;
    }

    test::Variable driver{"SDL_VIDEODRIVER", "dummy"};
    test::Variable bus{"DBUS_SESSION_BUS_ADDRESS", "disabled:"};
    test::Variable only_our_pads{"SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x1209/0x0001"};
    test::Variable unfocused{"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1"};
    App app{{.size = {128, 16},
             .vsync = false,
             .clock = {.fixed_step = 0.4, .max_catch_up = 0.0001},
             .backend = Backend::cpu,
             .log = test::fail_on_error}};
    const GameLoop nothing;
};

TEST_F(Running, RunsStepsThenUpdateThenDraw) {
    std::string calls;
    const GameLoop loop{.fixed_update = [&](double dt) { calls += dt == 0.4 ? "F" : "?"; },
                        .update = [&](double) { calls += "u"; },
                        .draw = [&](Frame&) { calls += "d "; }};
    run_frames(6, loop);
    EXPECT_EQ(calls, "ud ud ud ud Fud ud ");
    EXPECT_NEAR(app.clock().time(), 0.5, 1e-9);
}

TEST_F(Running, GivesAPressToTheNextStepThoughFramesComeBetween) {
    std::vector<bool> steps_saw;
    int frames_saw = 0;
    const GameLoop loop{.fixed_update = [&](double) { steps_saw.push_back(app.input().pressed(Key::space)); },
                        .update = [&](double) { frames_saw += app.input().pressed(Key::space) ? 1 : 0; }};
    tap_space();
    run_frames(9, loop);
    EXPECT_EQ(steps_saw, (std::vector{true, false}));
    EXPECT_EQ(frames_saw, 1);
}

TEST_F(Running, KeepsAPressMadeWhilePausedFromTheNextStep) {
    std::vector<bool> steps_saw;
    const GameLoop loop{
        .fixed_update = [&](double) { steps_saw.push_back(app.input().pressed(Key::space)); }};
    app.clock().set_paused(true);
    tap_space();
    run_frames(1, loop);
    app.clock().single_step();
    run_frames(3, loop);
    EXPECT_EQ(steps_saw, std::vector{false});
}

TEST_F(Running, BlendsAScenesTransformsBetweenSteps) {
    Scene scene(app.resources());
    const Entity box = scene.create();
    scene.add(box, Sprite{.size = Vec2{4, 16}, .pivot = {0, 0}});
    scene.add_system(Phase::update, [&](Scene&, double dt) { scene.transform(box).position.x += 100 * dt; });
    run_frames(4, scene);
    for (const int expected : {0, 10, 20, 30, 40, 50}) {
        run_frames(1, scene);
        EXPECT_EQ(left_edge(), expected);
    }
}

TEST_F(Running, StepsASceneByNothingAtTimeScaleZeroAndNotAtAllWhenPaused) {
    Scene scene(app.resources());
    std::vector<double> steps;
    scene.add_system(Phase::update, [&](Scene&, double dt) { steps.push_back(dt); });
    app.clock().set_time_scale(0);
    run_frames(2, scene);
    app.clock().set_paused(true);
    run_frames(2, scene);
    EXPECT_EQ(steps, (std::vector{0.0, 0.0}));
}

TEST_F(Running, EndsAfterTheFrameThatQuitsAndCanRunAgain) {
    int frames = 0;
    const auto draw = [&](Frame&) {
        if (++frames % 3 == 0) {
            app.quit();
        }
    };
    app.run(draw);
    EXPECT_EQ(frames, 3);
    app.run(draw);
    EXPECT_EQ(frames, 6);
    EXPECT_FALSE(app.closed());
}

TEST_F(Running, DropsAFrameWhoseDrawThrew) {
    const auto draw = [](Frame& frame) {
        frame.draw(Sprite{});
        throw Error("the game's own");
    };
    EXPECT_TRUE(fails_with([&] { app.run(draw); }, {"the game's own"}));
    run_frames(1, nothing);
    EXPECT_EQ(left_edge(), 128);
}

TEST_F(Running, ThrowsWhatTheRenderThreadThrewAndGoesOn) {
    // Only the planner can know that no end_group() is coming.
    const auto spoil = [&](Frame& frame) {
        frame.begin_group({});
        frame.draw(Sprite{});
        app.quit();
    };
    EXPECT_TRUE(fails_with([&] { app.run(spoil); }, {"end_group"}));
    const GameLoop loop{.draw = [](Frame& frame) { frame.draw_rect({5, 0, 4, 16}); }};
    run_frames(3, loop);
    EXPECT_EQ(left_edge(), 5);
}

TEST_F(Running, NamesMisuse) {
    EXPECT_TRUE(fails_with([&] { (void)app.screenshot(); }, {"until a frame has been drawn"}));
    EXPECT_TRUE(fails_with([&] { app.run([&](Frame&) { app.run(nothing); }); }, {"inside"}));
    EXPECT_TRUE(fails_with([] { App({.size = {0, 100}}); }, {"0x100", "16384"}));
    EXPECT_TRUE(fails_with([] { const App second; }, {"one at a time"}));
    run_frames(1, nothing);
}

class Gamepads : public Running {
protected:
    SDL_Joystick* plug_in() {
        const SDL_VirtualJoystickDesc pad{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                          .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                          .naxes = SDL_CONTROLLER_AXIS_MAX,
                                          .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                          .vendor_id = 0x1209,
                                          .product_id = 0x0001};
        SDL_Joystick* joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&pad));
        run_frames(1, nothing);
        return joystick;
    }

    void pull_out(SDL_Joystick* joystick) {
        for (int device = 0; device < SDL_NumJoysticks(); ++device) {
            if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(joystick)) {
                SDL_JoystickDetachVirtual(device);
            }
        }
        run_frames(1, nothing);
    }
};

TEST_F(Gamepads, ReportButtonsSticksAndTriggers) {
    const Gamepad pad = app.input().gamepad();
    EXPECT_FALSE(pad.connected());
    SDL_Joystick* joystick = plug_in();
    ASSERT_TRUE(pad.connected());

    SDL_JoystickSetVirtualButton(joystick, SDL_CONTROLLER_BUTTON_X, SDL_PRESSED);
    SDL_JoystickSetVirtualButton(joystick, SDL_CONTROLLER_BUTTON_PADDLE4, SDL_PRESSED);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTX, 5000);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    run_frames(1, nothing);
    EXPECT_TRUE(pad.pressed(GamepadButton::west));
    EXPECT_FALSE(app.input().gamepad(1).down(GamepadButton::back));
    EXPECT_EQ(pad.left_stick(), Vec2());
    EXPECT_EQ(pad.right_stick(), Vec2(0, -1));
    EXPECT_EQ(pad.left_trigger(), 0);
    EXPECT_EQ(pad.right_trigger(), 1);

    pull_out(joystick);
    EXPECT_FALSE(pad.connected());
    EXPECT_TRUE(pad.released(GamepadButton::west));
    EXPECT_EQ(pad.right_stick(), Vec2());
}

TEST_F(Gamepads, KeepTheirSlotsAsOthersComeAndGo) {
    SDL_Joystick* first = plug_in();
    SDL_Joystick* second = plug_in();
    pull_out(first);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_START, SDL_PRESSED);
    run_frames(1, nothing);
    EXPECT_FALSE(app.input().gamepad(0).connected());
    EXPECT_TRUE(app.input().gamepad(1).down(GamepadButton::start));
    plug_in();
    EXPECT_TRUE(app.input().gamepad(0).connected());
    EXPECT_FALSE(app.input().gamepad(0).down(GamepadButton::start));
    EXPECT_FALSE(app.input().gamepad(2).connected());
}

TEST(WindowSize, IsTheLargestWholeMultipleOfTheViewThatFits) {
    EXPECT_EQ(app::default_window_size({}), (Size{1280, 720}));
    EXPECT_EQ(app::default_window_size({.size = {256, 224}}), (Size{768, 672}));
    EXPECT_EQ(app::default_window_size({.size = {1080, 1920}}), (Size{405, 720}));
    EXPECT_EQ(app::default_window_size({.size = {300, 200}, .scale = ScaleMode::none}), (Size{300, 200}));
}

TEST(NoDisplay, IsAnErrorThatSaysSo) {
    const test::Variable x11("DISPLAY", std::nullopt);
    const test::Variable wayland("WAYLAND_DISPLAY", "/no/such/display");
    const test::Variable bus("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    const test::Variable driver("SDL_VIDEODRIVER", std::nullopt);
    EXPECT_TRUE(fails_with([] { const App app; }, {"no display", "DISPLAY"}));
    const test::Variable asked("SDL_VIDEODRIVER", "x11");
    EXPECT_TRUE(fails_with([] { const App app; }, {"no display", "x11"}));
}

} // namespace
} // namespace diorama
