#pragma once

#include "app/input_state.hpp"
#include "app/moment.hpp"
#include "app/window.hpp"

#include <array>
#include <utility>

namespace diorama::internal::app {

/// Carries SDL's events to a Moment, and opens gamepads as they are plugged in.
class EventPump {
public:
    EventPump(const Window& window, const Log& log);
    ~EventPump();
    EventPump(const EventPump&) = delete;
    EventPump& operator=(const EventPump&) = delete;

    /// Adds all that has arrived.
    void poll(Moment& moment);

    /// Whether the system has told the program to end.
    [[nodiscard]] bool terminated() const { return terminated_; }

private:
    using Events = std::vector<InputEvent>;

    static void on_key(const SDL_KeyboardEvent& event, Events& events);
    void on_mouse(const SDL_Event& event, Events& events);
    void on_drop(char* path, Events& events);
    void on_gamepad(const SDL_Event& event, Events& events);
    void plug_in(int device, Events& events);

    /// -1 for a pad that has no slot.
    [[nodiscard]] int slot_of(SDL_JoystickID id) const;

    const Window& window_;
    bool has_gamepads_ = false;
    bool terminated_ = false;
    std::array<SDL_GameController*, Input::max_gamepads> pads_{};
};

} // namespace diorama::internal::app
