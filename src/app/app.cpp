#include "app/live_reload.hpp"
#include "app/outside.hpp"
#include "app/pacer.hpp"
#include "app/presenter.hpp"

#include <diorama/app/app.hpp>
#include <diorama/app/overlay.hpp>
#include <diorama/core/error.hpp>
#include <diorama/scene/scene.hpp>

#include <fmt/core.h>

#include <chrono>
#include <optional>
#include <utility>

namespace diorama {

using namespace internal;

namespace {

using Time = std::chrono::steady_clock::time_point;

Time now() {
    return std::chrono::steady_clock::now();
}

double seconds_between(Time from, Time to) {
    return std::chrono::duration<double>(to - from).count();
}

void validate(const AppOptions& options) {
    if (options.size != Size{}) {
        app::validate_window_size(options.size);
    }
    [[maybe_unused]] const Viewport throws_for_a_bad_view({}, options.view);
}

std::string describe(const Renderer& renderer) {
    const int threads = renderer.threads();
    return fmt::format("{} {}{}", to_string(renderer.backend()), renderer.device(),
                       threads > 1 ? fmt::format(", {} threads", threads) : "");
}

} // namespace

struct App::State {
    explicit State(const AppOptions& options)
        : clock(options.clock), devices(options.dead_zone), assets(resources, options.files, options.log),
          outside(options), window(outside.window()), presenter(window, resources, options),
          input(devices, presenter.frame()), overlay(resources, describe(presenter.idle_renderer())),
          vsync(options.vsync), fullscreen(options.fullscreen) {
        if (options.live_reload) {
            live_reload.emplace(assets);
        }
        presenter.frame().set_view(options.view);
        presenter.frame().set_output(outside.moment().output);
    }

    bool run_frame(Scene* scene, const GameLoop& loop);
    bool begin_frame(const GameLoop& loop);
    void play_or_recover(Scene* scene, const GameLoop& loop);
    void play(Scene* scene, const GameLoop& loop);
    void run_steps(Scene* scene, const GameLoop& loop);
    [[nodiscard]] std::chrono::nanoseconds frame_interval() const;

    /// A replay sets the window's size itself.
    [[nodiscard]] bool window_obeys() const { return window != nullptr && !outside.replaying(); }

    /// The real seconds since the frame before.
    [[nodiscard]] double elapsed() const { return outside.moment().seconds.value_or(clock.fixed_step()); }

    /// Time stands still but the game is not paused, so cameras, which use real time, go on.
    [[nodiscard]] bool frozen() const { return clock.time_scale() == 0 && !clock.paused(); }

    Clock clock;
    app::InputState devices;
    Resources resources;
    Assets assets;
    app::Outside outside;
    app::Window* window; ///< Null when headless.
    app::Presenter presenter;
    Input input;
    Overlay overlay;
    std::optional<app::LiveReload> live_reload;

    app::Pacer pacer;
    bool vsync;
    bool fullscreen; ///< As asked for, when there is no window to obey.
    bool overlay_visible = false;
    DebugView debug_view = DebugView::none;
    bool quitting = false;
    bool in_frame = false;
};

std::chrono::nanoseconds App::State::frame_interval() const {
    using namespace std::chrono_literals;
    if (outside.replaying()) {
        // A long pause is cut short, as the clock cuts it.
        return std::chrono::duration_cast<std::chrono::nanoseconds>(1s * clock.unscaled_delta());
    }
    if (window->hidden()) {
        return 50ms;
    }
    if (!vsync) {
        return 0ms;
    }
    // A swapchain sets the pace itself. The slightly faster limit is for drivers that do not wait.
    const auto refresh = std::chrono::nanoseconds(1s) / window->refresh_rate();
    return presenter.backend() == Backend::vulkan ? refresh * 19 / 20 : refresh;
}

bool App::State::run_frame(Scene* scene, const GameLoop& loop) {
    if (std::exchange(in_frame, true)) {
        throw Error("an App cannot be run from inside one of its own frames");
    }
    try {
        play_or_recover(scene, loop);
    } catch (...) {
        in_frame = false;
        presenter.frame().clear();
        outside.abandon_run();
        throw;
    }
    in_frame = false;
    if (std::exchange(quitting, false) || outside.closed()) {
        outside.end_run();
        presenter.finish();
        return false;
    }
    return true;
}

void App::State::play_or_recover(Scene* scene, const GameLoop& loop) {
    try {
        if (begin_frame(loop)) {
            play(scene, loop);
        }
    } catch (const Error& failure) {
        if (!live_reload || !live_reload->recover(failure)) {
            throw;
        }
        presenter.frame().clear();
    }
}

bool App::State::begin_frame(const GameLoop& loop) {
    if (window != nullptr) {
        window->show_once();
        presenter.idle_until(pacer.next_start(now(), frame_interval()));
    }
    devices.begin_frame();
    if (!outside.begin_frame()) {
        return false;
    }
    for (const InputEvent& event : outside.moment().events) {
        devices.apply(event);
    }
    if (outside.moment().close_requested && (!loop.may_close || loop.may_close())) {
        outside.close();
    }
    return !outside.closed();
}

void App::State::play(Scene* scene, const GameLoop& loop) {
    const Time start = now();
    Frame& frame = presenter.frame();
    frame.set_output(outside.moment().output);
    if (live_reload) {
        live_reload->follow_files(scene, loop);
    }

    clock.advance(elapsed());
    frame.set_time(clock.time());
    run_steps(scene, loop);
    if (loop.update) {
        loop.update(clock.delta());
    }
    if (outside.moment().hidden) {
        frame.clear();
        return;
    }
    if (scene != nullptr) {
        scene->draw(frame, frozen() ? 1 : clock.interpolation());
    }
    if (loop.draw) {
        loop.draw(frame);
    }
    if (live_reload) {
        live_reload->draw_errors(frame);
    }
    overlay.record({.frame_ms = elapsed() * 1000, .build_ms = seconds_between(start, now()) * 1000},
                   presenter.stats());
    if (overlay_visible) {
        overlay.draw(frame, presenter.batches().first(
                                debug_view == DebugView::batches ? presenter.batches().size() : 0));
    }
    presenter.submit(debug_view);
}

void App::State::run_steps(Scene* scene, const GameLoop& loop) {
    const double dt = clock.fixed_step();
    const bool running = !clock.paused() && !frozen();
    const double real_dt = running ? dt / clock.time_scale() : dt;
    for (int step = 0; step < clock.steps(); ++step) {
        devices.begin_step();
        if (loop.fixed_update) {
            loop.fixed_update(dt);
        }
        if (scene != nullptr) {
            scene->step(dt, real_dt);
        }
        devices.end_step();
    }
    if (!running) {
        // The key that closes a pause menu must not also make the player jump.
        devices.end_step();
    }
    if (scene != nullptr && frozen()) {
        devices.begin_step();
        scene->step(0, clock.unscaled_delta());
        devices.end_step();
    }
}

App::App(const AppOptions& options) {
    validate(options);
    state_ = std::make_unique<State>(options);
}

App::~App() = default;

void App::run(const GameLoop& loop) {
    while (run_frame(loop)) {
    }
}

void App::run(const std::function<void(Frame&)>& draw) {
    run(GameLoop{.draw = draw});
}

void App::run(Scene& scene, const GameLoop& loop) {
    while (run_frame(scene, loop)) {
    }
}

bool App::run_frame(const GameLoop& loop) {
    return state_->run_frame(nullptr, loop);
}

bool App::run_frame(Scene& scene, const GameLoop& loop) {
    return state_->run_frame(&scene, loop);
}

bool App::wait_for_input(double seconds) {
    if (!(seconds >= 0)) {
        throw Error(fmt::format("the time to wait is {} s; it must not be negative", seconds));
    }
    state_->presenter.finish();
    return state_->outside.wait_for_input(seconds);
}

void App::quit() {
    state_->quitting = true;
}

bool App::closed() const {
    return state_->outside.closed();
}

Frame& App::frame() {
    return state_->presenter.frame();
}

Resources& App::resources() {
    return state_->resources;
}

Assets& App::assets() {
    return state_->assets;
}

const Input& App::input() const {
    return state_->input;
}

Clock& App::clock() {
    return state_->clock;
}

std::vector<std::uint64_t> App::pick(Vec2 screen_point, PickBy by) const {
    return diorama::pick(state_->presenter.submitted(), screen_point, by);
}

void App::send(const InputEvent& event) {
    state_->outside.send(event);
}

void App::set_title(const std::string& title) {
    if (state_->window != nullptr) {
        SDL_SetWindowTitle(state_->window->handle(), title.c_str());
    }
}

bool App::fullscreen() const {
    return state_->window_obeys() ? state_->window->fullscreen() : state_->fullscreen;
}

void App::set_fullscreen(bool on) {
    if (state_->window_obeys()) {
        // The window system may rebuild what the render thread is presenting to.
        state_->presenter.finish();
        state_->window->set_fullscreen(on);
    }
    state_->fullscreen = on;
}

bool App::vsync() const {
    return state_->vsync;
}

void App::set_vsync(bool on) {
    if (on != state_->vsync) {
        state_->presenter.idle_renderer().set_vsync(on);
        state_->vsync = on;
    }
}

void App::set_cursor(Cursor cursor) {
    if (state_->window != nullptr) {
        state_->window->set_cursor(cursor);
    }
}

std::string App::clipboard() const {
    return state_->outside.clipboard();
}

void App::set_clipboard(const std::string& text) {
    state_->outside.set_clipboard(text);
}

Image App::screenshot() {
    return state_->presenter.screenshot();
}

Backend App::backend() const {
    return state_->presenter.backend();
}

const Stats& App::stats() const {
    return state_->presenter.stats();
}

bool App::overlay_visible() const {
    return state_->overlay_visible;
}

void App::set_overlay_visible(bool visible) {
    state_->overlay_visible = visible;
}

DebugView App::debug_view() const {
    return state_->debug_view;
}

void App::set_debug_view(DebugView view) {
    state_->debug_view = view;
}

} // namespace diorama
