#pragma once

#include "app/event_pump.hpp"
#include "app/recorder.hpp"
#include "app/replay.hpp"

#include <chrono>

namespace diorama::internal::app {

/// Where a game's input, time and size come from: a window, a script or a recording. The game meets them
/// only as a Moment for each frame, which is why a recording misses nothing.
class Outside {
public:
    explicit Outside(const AppOptions& options);
    ~Outside();
    Outside(const Outside&) = delete;
    Outside& operator=(const Outside&) = delete;

    /// Null when headless.
    [[nodiscard]] Window* window() { return window_ ? &*window_ : nullptr; }
    [[nodiscard]] bool replaying() const { return replay_.has_value(); }

    /// Of this frame; before the first, only its output counts.
    [[nodiscard]] const Moment& moment() const { return moment_; }

    /// Takes all that has arrived for the next frame. False when there will be none.
    bool begin_frame();

    /// The next frame will have no time before it, so that loading is not played back. Saves the recording.
    void end_run();

    /// The same, while another error is on its way: one in saving is only logged.
    void abandon_run() noexcept;

    /// False when `seconds` pass with nothing to do.
    bool wait_for_input(double seconds);

    void send(const InputEvent& event);

    [[nodiscard]] std::string clipboard();
    void set_clipboard(const std::string& text);

    [[nodiscard]] bool closed() const { return closed_; }
    void close() { closed_ = true; }

private:
    void take_live_moment();
    void take_recorded_moment();

    Log log_;
    std::optional<Replay> replay_;
    std::filesystem::path record_path_;
    std::optional<Recorder> recorder_;
    bool unsaved_ = false;
    std::optional<Window> window_;
    std::optional<EventPump> pump_;
    Moment moment_;
    std::vector<InputEvent> sent_;
    std::optional<std::chrono::steady_clock::time_point> last_start_;
    bool closed_ = false;
};

} // namespace diorama::internal::app
