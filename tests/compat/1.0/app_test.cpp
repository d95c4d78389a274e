#include "fixture.hpp"

#ifdef WITH_IMGUI
#include <diorama/imgui/backend.hpp>

#include <imgui.h>
#endif
#ifdef WITH_EDITOR
#include <diorama/editor.hpp>
#endif

#include <array>

namespace kept {

// clang-format off
static_assert(counts_from(4, {
    Key::a, Key::b, Key::c, Key::d, Key::e, Key::f, Key::g, Key::h, Key::i, Key::j, Key::k, Key::l, Key::m,
    Key::n, Key::o, Key::p, Key::q, Key::r, Key::s, Key::t, Key::u, Key::v, Key::w, Key::x, Key::y, Key::z,
    Key::digit_1, Key::digit_2, Key::digit_3, Key::digit_4, Key::digit_5, Key::digit_6, Key::digit_7,
    Key::digit_8, Key::digit_9, Key::digit_0, Key::enter, Key::escape, Key::backspace, Key::tab, Key::space,
    Key::minus, Key::equals, Key::left_bracket, Key::right_bracket, Key::backslash}));
static_assert(counts_from(51, {
    Key::semicolon, Key::apostrophe, Key::grave, Key::comma, Key::period, Key::slash, Key::caps_lock,
    Key::f1, Key::f2, Key::f3, Key::f4, Key::f5, Key::f6, Key::f7, Key::f8, Key::f9, Key::f10, Key::f11, Key::f12,
    Key::print_screen, Key::scroll_lock, Key::pause, Key::insert, Key::home, Key::page_up, Key::del, Key::end,
    Key::page_down, Key::right, Key::left, Key::down, Key::up, Key::num_lock, Key::keypad_divide,
    Key::keypad_multiply, Key::keypad_minus, Key::keypad_plus, Key::keypad_enter, Key::keypad_1, Key::keypad_2,
    Key::keypad_3, Key::keypad_4, Key::keypad_5, Key::keypad_6, Key::keypad_7, Key::keypad_8, Key::keypad_9,
    Key::keypad_0, Key::keypad_period}));
static_assert(counts_from(101, {Key::menu}) && counts_from(224, {
    Key::left_ctrl, Key::left_shift, Key::left_alt, Key::left_super,
    Key::right_ctrl, Key::right_shift, Key::right_alt, Key::right_super}));
static_assert(counts_from(0, {
    MouseButton::left, MouseButton::middle, MouseButton::right, MouseButton::back, MouseButton::forward}));
static_assert(counts_from(0, {
    Cursor::arrow, Cursor::text, Cursor::crosshair, Cursor::hand, Cursor::move, Cursor::not_allowed,
    Cursor::resize_horizontal, Cursor::resize_vertical, Cursor::resize_falling, Cursor::resize_rising}));
static_assert(counts_from(0, {
    GamepadButton::south, GamepadButton::east, GamepadButton::west, GamepadButton::north, GamepadButton::back,
    GamepadButton::guide, GamepadButton::start, GamepadButton::left_stick, GamepadButton::right_stick,
    GamepadButton::left_shoulder, GamepadButton::right_shoulder, GamepadButton::dpad_up,
    GamepadButton::dpad_down, GamepadButton::dpad_left, GamepadButton::dpad_right}));
static_assert(counts_from(0, {
    GamepadAxis::left_x, GamepadAxis::left_y, GamepadAxis::right_x, GamepadAxis::right_y,
    GamepadAxis::left_trigger, GamepadAxis::right_trigger}));
// clang-format on
static_assert(Input::max_gamepads >= 8);

AppOptions headless(const fs::path& record = {}, const fs::path& replay = {}) {
    return {.title = "Kept",
            .view = {.size = {8, 8}},
            .size = {16, 16},
            .resizable = false,
            .fullscreen = false,
            .vsync = true,
            .clock = {.fixed_step = 0.25, .max_catch_up = 1},
            .dead_zone = 0.5,
            .headless = true,
            .record = record,
            .replay = replay,
            .files = {},
            .live_reload = false,
            .backend = Backend::cpu,
            .threads = 1,
            .simd = "best",
            .validate = false,
            .log = {}};
}

TEST(Apps, HaveTheseDefaults) {
    const AppOptions usual;
    CHECK(usual.title == "Diorama" && usual.view == View() && usual.size.empty() && usual.resizable);
    CHECK(!usual.fullscreen && usual.vsync && usual.dead_zone == 0.2 && !usual.headless &&
          usual.record.empty());
    CHECK(usual.replay.empty() && !usual.files.read && usual.live_reload &&
          usual.backend == Backend::automatic);
    CHECK(usual.threads == 0 && usual.simd == "best" && !usual.validate && usual.log);
    CHECK(usual.clock.fixed_step == 1.0 / 60 && usual.clock.max_catch_up == 0.25);
    CHECK(KeyEvent{}.down && KeyEvent{}.symbol == 0 && ButtonEvent{}.down &&
          ButtonEvent{}.button == MouseButton::left);
    CHECK(GamepadEvent{}.slot == 0 && GamepadEvent{}.connected && GamepadButtonEvent{}.slot == 0);
    CHECK(GamepadButtonEvent{}.button == GamepadButton::south && GamepadButtonEvent{}.down);
    CHECK(GamepadAxisEvent{}.slot == 0 && GamepadAxisEvent{}.axis == GamepadAxis::left_x &&
          GamepadAxisEvent{}.value == 0);
    CHECK(FrameTimes{}.frame_ms == 0 && FrameTimes{}.build_ms == 0 && Clock().fixed_step() == 1.0 / 60);
}

TEST(Clocks, TurnRealTimeIntoSteps) {
    Clock clock(ClockOptions{.fixed_step = 0.25, .max_catch_up = 1});
    clock.set_time_scale(0.625);
    clock.advance(9);
    CHECK(clock.steps() == 2 && clock.interpolation() == 0.5 && clock.time() == 0.625 &&
          clock.time_scale() == 0.625);
    CHECK(clock.delta() == 0.625 && clock.unscaled_delta() == 1);
    clock.set_paused(true);
    clock.advance(1);
    CHECK(clock.paused() && clock.steps() == 0 && clock.delta() == 0);
    clock.single_step();
    clock.advance(1);
    CHECK(clock.steps() == 1);
}

TEST(Apps, RunAGamesLoop) {
    App app(headless());
    const TextureId art = app.assets().texture(files / "art.png", Filter::nearest);
    std::string ran;
    app.run({.fixed_update = [&](double dt) { ran += dt == 0.25 ? 'f' : '?'; },
             .update = [&](double /*dt*/) { ran += 'u'; },
             .draw =
                 [&](Frame& frame) {
                     ran += &frame == &app.frame() ? 'd' : '?';
                     app.quit();
                 },
             .may_close = {},
             .scene_reloaded = {}});
    CHECK(ran == "fud" && app.clock().time() == 0.25 && !app.closed() && app.backend() == Backend::cpu);
    app.run([&](Frame& frame) {
        frame.set_tag(7);
        frame.draw({.texture = art, .size = {8, 8}, .pivot = {0, 0}});
        app.quit();
    });
    CHECK(app.screenshot() == load_image(files / "art.png") && app.stats().sprites == 1);
    CHECK(app.pick({1, 1}).at(0) == 7 && app.pick({1, 1}, PickBy::alpha).size() == 1);

    Scene scene(app.resources());
    scene.add<Sprite>(scene.create());
    CHECK(app.run_frame(scene) && app.run_frame(scene, {}) && scene.time() == 0.5);
    scene.add_system(Phase::update, [&](Scene&, double) { app.quit(); });
    app.run(scene);
    app.run(scene, GameLoop{});
    CHECK(scene.time() == 1 && app.screenshot() == Image({16, 16}, white) && !app.wait_for_input(0));

    app.set_title("Other");
    app.set_cursor(Cursor::hand);
    app.set_fullscreen(true);
    app.set_vsync(false);
    app.set_clipboard("copied");
    CHECK(app.fullscreen() && !app.vsync() && app.clipboard() == "copied");
    CHECK(!app.overlay_visible() && app.debug_view() == DebugView::none);
    app.set_overlay_visible(true);
    app.set_debug_view(DebugView::overdraw);
    CHECK(app.overlay_visible() && app.debug_view() == DebugView::overdraw);
}

/// Two frames, in which a player uses every key, button and axis. A replay ignores what is sent.
void play(App& app) {
    const Input& input = app.input();
    const auto frame = [&](const std::function<void()>& look) {
        CHECK(app.run_frame({.update = [&](double /*dt*/) { look(); }}));
    };
    app.send(PointerEvent{.position = {4, 2}});
    for (int i = 4; i < 232; ++i) {
        app.send(KeyEvent{.key = static_cast<Key>(i), .down = true, .symbol = i == 4 ? U'q' : U'\0'});
        app.send(ButtonEvent{.button = static_cast<MouseButton>(std::min(i - 4, 4)), .down = true});
        app.send(GamepadButtonEvent{
            .slot = 1, .button = static_cast<GamepadButton>(std::min(i - 4, 14)), .down = true});
    }
    for (int i = 0; i < 6; ++i) {
        app.send(GamepadAxisEvent{.slot = 1,
                                  .axis = static_cast<GamepadAxis>(i),
                                  .value = i < 2    ? 0.0 + i
                                           : i == 3 ? 0
                                                    : 0.75});
    }
    app.send(KeyEvent{Key::a});
    app.send(TextEvent{.text = "é \"\\\n"});
    app.send(WheelEvent{.notches = {0.5, -1}});
    app.send(DropEvent{.path = "a b.png", .position = {4, 2}});
    frame([&] {
        for (int i = 4; i < 232; ++i) {
            CHECK(input.down(static_cast<Key>(i)) && input.down(static_cast<MouseButton>(i % 5)));
            CHECK(input.gamepad(1).down(static_cast<GamepadButton>(i % 15)));
        }
        CHECK(input.pressed(Key::a) && input.strokes(Key::a) == 2 && input.pressed(MouseButton::left));
        CHECK(input.text() == "é \"\\\n" && input.wheel() == Vec2(0.5, -1) &&
              input.mouse_screen() == Vec2(4, 2));
        CHECK(input.mouse_view() == Vec2(2, 1) && input.mouse_world() == Vec2(2, 1));
        const std::span<const InputEvent> events = input.events();
        CHECK(std::get<KeyEvent>(events[1]).symbol == U'q' &&
              std::get<DropEvent>(events.back()).path == "a b.png");
        const Gamepad pad = input.gamepad(1);
        CHECK(pad.connected() && !input.gamepad().connected() && pad.pressed(GamepadButton::south));
        CHECK(about(pad.left_stick(), {0, 1}) && about(pad.right_stick(), {0.5, 0}));
        CHECK(about(pad.left_trigger(), 0.5) && about(pad.right_trigger(), 0.5));
    });
    app.send(PointerEvent{{7, 2}});
    app.send(ButtonEvent{MouseButton::left, false});
    app.send(PointerEvent{{8, 2}});
    app.send(KeyEvent{Key::a, false});
    app.send(GamepadEvent{.slot = 1, .connected = false});
    frame([&] {
        CHECK(input.mouse_motion() == Vec2(4, 0) && input.mouse_drag(MouseButton::left) == Vec2(3, 0));
        CHECK(input.released(Key::a) && input.released(MouseButton::left) && !input.pressed(Key::b));
        CHECK(!input.gamepad(1).connected() && input.gamepad(1).released(GamepadButton::south));
    });
}

TEST(Input, IsTheSameSentReplayedAndAsThisReleaseSavedIt) {
    const Folder folder;
    const fs::path fresh = folder.path / "play.input";
    {
        App app(headless(fresh));
        play(app);
    }
    for (const fs::path& recording : {fresh, files / "play.input"}) {
        App app(headless({}, recording));
        play(app);
        CHECK(!app.run_frame({}) && app.closed());
    }
}

TEST(Recordings, CanBeWrittenByHand) {
    App app(headless({}, files / "by_hand.input"));
    int updates = 0;
    int draws = 0;
    int asked = 0;
    app.run({.update = [&](double /*dt*/) { ++updates; },
             .draw = [&](Frame& /*frame*/) { ++draws; },
             .may_close = [&] { return ++asked == 0; }});
    CHECK(updates == 6 && draws == 4 && asked == 1 && app.clock().time() == 2 && app.clipboard() == "a\tb");
    CHECK(app.frame().output() == Output{.size = {32, 24}, .scale = 2} && app.input().gamepad(7).connected());
}

TEST(Apps, ReloadASceneWhoseFileChanges) {
    AppOptions options = headless();
    options.live_reload = true;
    App app(options);
    app.assets().add_file("a.json", R"({"diorama": 1})");
    Scene scene = load_scene("a.json", app.assets());
    app.assets().add_file("a.json", R"({"diorama": 1, "entities": [{}]})");
    app.assets().reload();
    std::size_t entities = 0;
    app.run_frame(scene, {.scene_reloaded = [&](Scene& newer) { entities = newer.size(); }});
    CHECK(entities == 1);
}

TEST(Readouts, DrawInScreenSpace) {
    Canvas c;
    const Image nothing({16, 16}, clear);
    const DebugFont font(c.resources);
    CHECK(DebugFont::scale({.scale = 2}) == 2 && DebugFont::measure("ab\nc", {}) == Vec2(14, 30));
    font.draw(c.frame, "#", {0, 0});
    CHECK(std::ranges::count(c.renderer.render(c.frame).pixels(), white) > 0);
    font.draw(c.frame, "#", {0, 0}, colors::black, layer::debug + 1);
    CHECK(std::ranges::count(c.take().pixels(), white) == 0);

    Overlay titled(c.resources, "Title");
    Overlay overlay(c.resources);
    overlay = Overlay(std::move(titled));
    overlay.record({.frame_ms = 16, .build_ms = 1}, c.renderer.stats());
    overlay.draw(c.frame);
    CHECK(c.take() != nothing);
    overlay.draw(c.frame, c.renderer.batches());
    CHECK(c.take() != nothing);
}

#ifdef WITH_IMGUI
TEST(ImGui, DrawsIntoAFrame) {
    CHECK(ImGuiOptions{}.font.empty() && ImGuiOptions{}.font_size == 15 &&
          ImGuiOptions{}.layer == layer::debug);
    Canvas c;
    ImGuiBackend own(c.resources, {.font = TRUETYPE_FONT, .font_size = 10, .layer = layer::overlay});
    const std::array<InputEvent, 1> events{KeyEvent{Key::a}};
    own.begin_frame(c.frame.output(), 0.1, events);
    ImGui::GetForegroundDrawList()->AddImage(ImGuiBackend::texture(c.art), {0, 0}, {16, 16});
    own.draw(c.frame);
    CHECK(c.shows_art() && own.busy() && !own.wants_mouse() && !own.wants_keyboard());
    REFUSED(own.begin_frame());

    App app(headless());
    ImGuiBackend panels(app);
    app.run_frame({.draw = [&](Frame& frame) {
        panels.begin_frame();
        ImGui::GetForegroundDrawList()->AddRectFilled({0, 0}, {16, 16}, IM_COL32(255, 0, 0, 255));
        panels.draw(frame);
    }});
    CHECK(app.screenshot()(8, 8) == red);
}
#endif

#ifdef WITH_EDITOR
TEST(Editor, RunsAGamesSystemsAndLeavesTheFileAlone) {
    static_assert(counts_from(0, {Runs::editing, Runs::playing, Runs::both}));
    CHECK(EditorSystem{}.runs == Runs::playing && EditorSystem{}.phase == Phase::update &&
          !EditorOptions{}.recovery_folder);
    const Folder folder;
    const std::string text = R"({"diorama": 1, "entities": [{"name": "a"}]})";
    write_file(folder.path / "a.json", text);
    write_file(folder.path / "a.input", "diorama-input 1\nsize 640 360\nframes 3\n");
    int editing = 0;
    int playing = 0;
    const auto edit = [&](Scene& scene, double /*dt*/) {
        scene.transform(scene.find("a")).position.x = ++editing;
    };
    run_editor({.file = folder.path / "a.json",
                .types = {},
                .systems = {{.system = edit, .runs = Runs::editing, .phase = Phase::late_update},
                            {[&](Scene&, double) { ++playing; }}},
                .app = headless({}, folder.path / "a.input"),
                .recovery_folder = fs::path()});
    CHECK(editing > 0 && playing == 0 && read_file(folder.path / "a.json") == text);
}
#endif

} // namespace kept
