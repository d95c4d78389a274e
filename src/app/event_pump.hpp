#pragma once

#include "app/input_state.hpp"
#include "app/window.hpp"

#include <array>
#include <utility>

namespace diorama::internal::app {

/// Carries SDL's events to an InputState, and opens gamepads as they are plugged in.
class EventPump {
public:
    EventPump(const Window& window, InputState& input, const Log& log);
    ~EventPump();
    EventPump(const EventPump&) = delete;
    EventPump& operator=(const EventPump&) = delete;

    /// Takes all that has arrived.
    void poll();

    /// Whether the user has asked for the window to close since this was last called.
    [[nodiscard]] bool take_close_request() { return std::exchange(close_requested_, false); }

    /// Whether close() was called, or the system has told the program to end.
    [[nodiscard]] bool closed() const { return closed_; }
    void close() { closed_ = true; }

private:
    void on_key(const SDL_KeyboardEvent& event);
    void on_mouse(const SDL_Event& event);
    void on_drop(char* path);
    void on_gamepad(const SDL_Event& event);
    void plug_in(int device);

    /// -1 for a pad that has no slot.
    [[nodiscard]] int slot_of(SDL_JoystickID id) const;

    const Window& window_;
    InputState& input_;
    bool has_gamepads_ = false;
    bool close_requested_ = false;
    bool closed_ = false;
    std::array<SDL_GameController*, Input::max_gamepads> pads_{};
};

} // namespace diorama::internal::app
