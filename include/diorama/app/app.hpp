#pragma once

#include <diorama/app/app_options.hpp>
#include <diorama/app/clock.hpp>
#include <diorama/app/input.hpp>
#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/io/assets.hpp>
#include <diorama/render/pick.hpp>
#include <diorama/render/renderer.hpp>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace diorama {

class Scene;

/// What a game does in each frame, in this order. Any part may be left out.
struct GameLoop {
    /// Once for each fixed step that is due, with Clock::fixed_step().
    std::function<void(double dt)> fixed_update{};
    /// Once, even while paused, with Clock::delta().
    std::function<void(double dt)> update{};
    /// Once, unless the window is minimised. Clock::interpolation() is how far time is past the last step.
    std::function<void(Frame& frame)> draw{};
    /// Before all those, when the user asks to close the window. False keeps it open. A signal to end the
    /// program does not ask.
    std::function<bool()> may_close{};
    /// Before the steps, when the scene that is being run has been replaced because its file changed: see
    /// reload_scene(). Without it, that is done only for a game with no systems and none of the first three.
    std::function<void(Scene& scene)> scene_reloaded{};
};

/// A window, its input, a clock, and a thread that draws each frame while the game builds the next.
/// It belongs to the main thread, and one at a time has a window. What goes wrong while drawing, such as a
/// lost device, is thrown as an Error by the next call that waits for that frame.
class App {
public:
    /// Throws Error when there is no display, the backend that was asked for cannot start, or a recording
    /// cannot be read or written. The window appears with the first frame.
    explicit App(const AppOptions& options = {});
    ~App();
    App(const App&) = delete;
    App& operator=(const App&) = delete;

    // The loop

    /// Runs frames until quit() is called or the window is closed. It may be called again after quit().
    void run(const GameLoop& loop);
    void run(const std::function<void(Frame& frame)>& draw);

    /// Also steps `scene` after each `fixed_update`, and draws it before `draw`, blended between its steps.
    void run(Scene& scene, const GameLoop& loop = {});

    /// Runs one frame, for a game that writes its own `while`. Returns false where run() would return.
    bool run_frame(const GameLoop& loop);
    bool run_frame(Scene& scene, const GameLoop& loop = {});

    /// For a tool whose picture changes only when it is used. Between two frames, it shows the last and
    /// sleeps until there is input or the window needs drawing. False when `seconds` pass first, and
    /// at once when headless with nothing to do.
    bool wait_for_input(double seconds);

    /// Ends run() after this frame.
    void quit();

    /// Whether the user has closed the window, or a replay has ended. From then on, run() returns at once.
    [[nodiscard]] bool closed() const;

    /// The frame being built: always the same object, with the window as its output. Its view, layers,
    /// cameras, ambient light and threads carry over to the next frame, but references into it do not.
    [[nodiscard]] Frame& frame();

    [[nodiscard]] Resources& resources();
    [[nodiscard]] Assets& assets();
    [[nodiscard]] const Input& input() const;
    [[nodiscard]] Clock& clock();

    /// The tags at a point of the last whole frame, which is the picture that the user sees: see pick().
    /// There are none before the first. Scene::entities() turns them into entities.
    [[nodiscard]] std::vector<std::uint64_t> pick(Vec2 screen_point, PickBy by = PickBy::box) const;

    /// Has the next frame take `event` as if the user had done it. A key that is already down repeats, and a
    /// gamepad that is used is connected. Throws Error for values out of range. A replay ignores it, as it
    /// does the user.
    void send(const InputEvent& event);

    // The window. When headless, what is set here is only remembered.

    void set_title(const std::string& title);

    /// Full screen covers the desktop at its own resolution.
    [[nodiscard]] bool fullscreen() const;
    void set_fullscreen(bool on);

    [[nodiscard]] bool vsync() const;
    void set_vsync(bool on);

    /// The pointer's shape over the window.
    void set_cursor(Cursor cursor);

    /// The system's clipboard, as UTF-8; empty when it holds no text.
    [[nodiscard]] std::string clipboard() const;
    void set_clipboard(const std::string& text);

    /// The last whole frame, in device pixels with straight alpha. Throws Error before the first.
    [[nodiscard]] Image screenshot();

    // Counters

    /// The backend in use, never `automatic`.
    [[nodiscard]] Backend backend() const;

    /// Of the latest frame that the render thread has finished.
    [[nodiscard]] const Stats& stats() const;

    /// Whether an Overlay is drawn over each frame. It lists the batches under DebugView::batches.
    [[nodiscard]] bool overlay_visible() const;
    void set_overlay_visible(bool visible);

    [[nodiscard]] DebugView debug_view() const;
    void set_debug_view(DebugView view);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace diorama
