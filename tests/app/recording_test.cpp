#include "app/recording_words.hpp"
#include "process.hpp"
#include "support/backends.hpp"
#include "support/errors.hpp"
#include "support/folder.hpp"

#include <diorama/app/app.hpp>

#include <SDL.h>
#include <fmt/core.h>

namespace diorama::test {
namespace {

AppOptions headless(AppOptions options = {}) {
    options.headless = true;
    options.size = options.size == Size{} ? Size{16, 8} : options.size;
    options.backend = options.backend == Backend::automatic ? Backend::cpu : options.backend;
    options.log = fail_on_error;
    return options;
}

TEST(Headless, RunsOneStepAFrameWithNoDisplay) {
    const Variable driver("SDL_VIDEODRIVER", "there-is-none");
    App app(headless({.clock = {.fixed_step = 0.01}}));
    std::string calls;
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_TRUE(app.run_frame({.fixed_update = [&](double) { calls += 'F'; },
                                   .update = [&](double dt) { calls += dt == 0.01 ? 'u' : '?'; }}));
    }
    EXPECT_EQ(calls, "FuFuFu");
    EXPECT_EQ(app.clock().interpolation(), 0);
    EXPECT_EQ(app.frame().output(), (Output{.size = {16, 8}}));
    EXPECT_EQ(SDL_WasInit(0), 0U);
}

TEST(Headless, RemembersWhatIsAskedOfTheWindow) {
    App app(headless());
    const App beside_another(headless());
    app.set_title("unseen");
    app.set_cursor(Cursor::hand);
    app.set_vsync(false);
    app.set_fullscreen(true);
    app.set_clipboard("kept");
    EXPECT_TRUE(app.fullscreen());
    EXPECT_EQ(app.clipboard(), "kept");
    EXPECT_FALSE(app.wait_for_input(1000));
    app.send(KeyEvent{Key::a});
    EXPECT_TRUE(app.wait_for_input(1000));
}

TEST(Headless, DrawsAndPicksTheLastFrame) {
    for (const Backend backend : {Backend::cpu, Backend::vulkan}) {
#ifndef DIORAMA_HAS_VULKAN
        if (backend == Backend::vulkan) {
            continue;
        }
#endif
        App app(headless({.backend = backend, .validate = true}));
        std::vector<std::vector<std::uint64_t>> picked;
        std::uint64_t tag = 0;
        const GameLoop loop{.update = [&](double) { picked.push_back(app.pick({5, 3})); },
                            .draw =
                                [&](Frame& frame) {
                                    frame.set_tag(++tag);
                                    frame.draw_rect({4, 2, 2, 2}, {.color = Color::rgb(0xff0000)});
                                }};
        for (int frame = 0; frame < 3; ++frame) {
            app.run_frame(loop);
        }
        EXPECT_EQ(picked, (std::vector<std::vector<std::uint64_t>>{{}, {1}, {2}}));
        EXPECT_TRUE(app.pick({6, 3}).empty());
        EXPECT_EQ(app.screenshot()(5, 3), (Pixel{255, 0, 0, 255}));
        EXPECT_EQ(app.screenshot()(6, 3).a, 0);
    }
}

TEST(Sending, ReachesTheNextFrameAsADeviceWould) {
    App app(headless({.dead_zone = 0}));
    const Input& input = app.input();
    app.send(KeyEvent{Key::w});
    app.send(KeyEvent{Key::w});
    app.send(GamepadAxisEvent{2, GamepadAxis::left_y, -0.5});
    EXPECT_FALSE(input.down(Key::w));
    app.run_frame({});
    EXPECT_TRUE(input.pressed(Key::w));
    EXPECT_EQ(input.strokes(Key::w), 2);
    EXPECT_EQ(input.events().size(), 2U);
    EXPECT_TRUE(input.gamepad(2).connected());
    EXPECT_EQ(input.gamepad(2).left_stick(), Vec2(0, -0.5));
    app.run_frame({});
    EXPECT_TRUE(input.down(Key::w) && !input.pressed(Key::w));
}

TEST(Sending, RefusesWhatNoDeviceCouldReport) {
    App app(headless());
    EXPECT_TRUE(fails_with([&] { app.send(GamepadEvent{8}); }, {"slot is 8", "0 to 7"}));
    EXPECT_TRUE(fails_with([&] { app.send(GamepadAxisEvent{.value = 2}); }, {"axis is 2"}));
    EXPECT_TRUE(fails_with([&] { app.send(PointerEvent{{NAN, 0}}); }, {"pointer", "nan"}));
    EXPECT_TRUE(fails_with([&] { app.send(ButtonEvent{static_cast<MouseButton>(5)}); }, {"mouse button"}));
    EXPECT_TRUE(fails_with([&] { app.send(TextEvent{"\xe9"}); }, {"UTF-8"}));
}

class Recordings : public ::testing::Test {
protected:
    /// The recording that is made of a replay.
    std::string copy_of(std::string_view text) {
        App app(headless({.record = folder / "out.input", .replay = folder.write("in.input", text)}));
        app.run(GameLoop{.update = [&](double) { static_cast<void>(app.clipboard()); }});
        return read_file(folder / "out.input");
    }

    Folder folder;
    Variable driver{"SDL_VIDEODRIVER", "dummy"};
    Variable bus{"DBUS_SESSION_BUS_ADDRESS", "disabled:"};
};

/// A line for each frame, of all that a game can learn in it.
GameLoop diary_of(App& app, std::string& diary) {
    return {.update = [&](double dt) {
        const Input& input = app.input();
        diary += fmt::format("{} {} {} {}x{} {} {} {} {}\n", dt, app.clock().steps(), app.clock().time(),
                             app.frame().output().size.width, app.frame().output().size.height,
                             input.down(Key::space), input.mouse_screen().x, input.text(), app.clipboard());
    }};
}

TEST_F(Recordings, PlayEachLineInTheFrameThatFollowsIt) {
    const auto file = folder.write("a.input", "diorama-input 1\nsize 40 20\nclipboard \"c\"\nframes 1 0\n"
                                              "key space down\ntext \"h\\x69\"\nframes 2 0.125\n"
                                              "key space up\npointer 7.5 1\nsize 30 10 2\nframes 1\n");
    App app(headless({.clock = {.fixed_step = 0.25}, .replay = file}));
    EXPECT_EQ(app.frame().output().size, (Size{40, 20}));
    app.send(KeyEvent{Key::space});
    std::string diary;
    app.run(diary_of(app, diary));
    EXPECT_EQ(diary, "0 0 0 40x20 false 0  c\n0.125 0 0.125 40x20 true 0 hi c\n"
                     "0.125 1 0.25 40x20 true 0  c\n0.25 1 0.5 30x10 false 7.5  c\n");
    EXPECT_EQ(app.frame().output().scale, 2);
    EXPECT_TRUE(app.closed());
    EXPECT_FALSE(app.run_frame({}));
}

TEST_F(Recordings, OfAWindowRepeatItsUnevenFramesWithOrWithoutOne) {
    AppOptions options{.size = {48, 24},
                       .vsync = false,
                       .clock = {.fixed_step = 0.0003},
                       .record = folder / "a.input",
                       .backend = Backend::cpu};
    std::string lived;
    {
        App app(options);
        for (int frame = 0; frame < 20; ++frame) {
            SDL_Event event{.key = {.type = frame % 3 == 0 ? SDL_KEYDOWN : SDL_KEYUP,
                                    .keysym = {.scancode = SDL_SCANCODE_SPACE}}};
            SDL_PushEvent(&event);
            SDL_SetClipboardText(frame < 10 ? "first" : "second");
            app.send(PointerEvent{{frame / 3.0, 0}});
            app.run_frame(diary_of(app, lived));
        }
    }
    EXPECT_EQ(std::ranges::count(lived, '\n'), 20);
    EXPECT_NE(lived.find("48x24 true 6  second"), std::string::npos) << lived;
    options.replay = std::exchange(options.record, {});
    options.size = {9, 9};
    for (const bool without_window : {true, false}) {
        options.headless = without_window;
        App app(options);
        std::string replayed;
        app.run(diary_of(app, replayed));
        EXPECT_EQ(replayed, lived);
        EXPECT_EQ(app.screenshot().size(), (Size{48, 24}));
    }
}

TEST_F(Recordings, KeepEveryKindOfLine) {
    const std::string text =
        "diorama-input 1\nsize 64 36 1.5\nkey q down U+0061\nkey 0x87 up\n"
        "text \"é \\\"#\\\\\\x09\"\nclipboard \"two\\nlines\"\nframes 2 0.1\n"
        "hide\npointer 0.1 -3\nmouse right down\nwheel 0 -1\ndrop \"a b\" 4 5\nframes 3\n"
        "show\ngamepad 1 connect\ngamepad 1 dpad_left down\ngamepad 1 left_x -0.5\n"
        "gamepad 1 disconnect\nframes 1\nclose\nframes 1\n";
    EXPECT_EQ(copy_of(text), text);
}

TEST_F(Recordings, AskTheGameAgainWhetherToCloseAndDrawNothingWhileHidden) {
    App app(headless({.replay = folder.write("a.input", "diorama-input 1\nclose\nframes 1\nhide\nframes 2\n"
                                                        "show\nframes 1\nclose\nframes 9\n")}));
    std::string calls;
    app.run({.update = [&](double) { calls += 'u'; },
             .draw = [&](Frame&) { calls += 'd'; },
             .may_close = [&] { return (calls += '?').size() > 1; }});
    EXPECT_EQ(calls, "?uduuud?");
}

TEST_F(Recordings, AreReadAsPeopleTypeThem) {
    const std::string plain = "diorama-input 1\nsize 16 8\nkey d down\nkey a up\nframes 2\n";
    EXPECT_EQ(
        copy_of("\xef\xbb\xbf# walk\r\n\r\ndiorama-input 1 \r\n\tKey  D\tDOWN# go\rkey 0x04 up\nframes +2"),
        plain);
}

TEST_F(Recordings, NameKeysAsCppDoes) {
    const auto name = [](auto value) {
        return internal::app::names_of(value).at(static_cast<std::size_t>(value));
    };
    EXPECT_EQ(name(Key::backslash), "backslash");
    EXPECT_EQ(name(Key::up), "up");
    EXPECT_EQ(name(Key::keypad_period), "keypad_period");
    EXPECT_EQ(name(Key::menu), "menu");
    EXPECT_EQ(name(Key::right_super), "right_super");
    EXPECT_EQ(name(MouseButton::forward), "forward");
    EXPECT_EQ(name(GamepadButton::dpad_right), "dpad_right");
    EXPECT_EQ(name(GamepadAxis::right_trigger), "right_trigger");
}

TEST_F(Recordings, AreRefusedBeforeTheFirstFrameWithTheLineAndTheCause) {
    const auto refused = [&](const std::string& text, std::string_view line, std::string_view cause) {
        return fails_with([&] { const App app(headless({.replay = folder.write("bad.input", text)})); },
                          {"bad.input", line, cause});
    };
    EXPECT_TRUE(refused("", "line 1", "not a recording"));
    EXPECT_TRUE(refused("frames 1", "line 1", "diorama-input 1"));
    EXPECT_TRUE(refused("diorama-input 2\n", "line 1", "version 2"));
    for (const auto& [line, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {"frame 1", "the nearest is \"frames\""},
             {"key spcae down", "the nearest is \"space\""},
             {"key a", "is missing"},
             {"key a pressed", "not \"pressed\""},
             {"key a down a", "U+0061"},
             {"frames 0", "from 1"},
             {"frames 1 0,5", "such as 0.5"},
             {"frames 1 -1", "the time is -1"},
             {"size 0 5", "width"},
             {"pointer 1 nan", "must be a number"},
             {"pointer 1 2 3", "end before \"3\""},
             {"gamepad 8 connect", "0 to 7"},
             {"gamepad 0 left_x 1.5", "axis is 1.5"},
             {"text hello", "quotes"},
             {"text \"hello", "closing quote"},
             {"text \"caf\xe9\"", "UTF-8"},
             {R"(drop "C:\art" 1 1)", "backslash"},
             {"key a up", "no frame follows"}}) {
        EXPECT_TRUE(refused(fmt::format("diorama-input 1\r\nframes 9\r\n{}\r\n", line), "line 3", cause));
    }
}

TEST_F(Recordings, AreSavedWhenTheGameThrows) {
    App app(headless({.record = folder / "a.input"}));
    app.run_frame({});
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
    app.send(KeyEvent{Key::x});
    EXPECT_TRUE(fails_with([&] { app.run([](Frame&) { throw Error("a bug"); }); }, {"a bug"}));
    EXPECT_EQ(read_file(folder / "a.input"), "diorama-input 1\nsize 16 8\nframes 1\nkey x down\nframes 1\n");
}

TEST_F(Recordings, SayWhenTheyCannotBeWritten) {
    EXPECT_TRUE(fails_with([&] { const App app(headless({.record = folder / "none/a.input"})); },
                           {"a.input", "cannot write"}));
    App app(headless({.record = "/dev/full"}));
    EXPECT_TRUE(fails_with([&] { app.run([&](Frame&) { app.quit(); }); }, {"/dev/full", "No space"}));
}

} // namespace
} // namespace diorama::test
