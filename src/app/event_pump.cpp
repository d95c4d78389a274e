#include "app/event_pump.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::internal::app {

// Our enums are numbered as SDL's are, so a cast converts.
static_assert(static_cast<int>(Key::z) == SDL_SCANCODE_Z);
static_assert(static_cast<int>(Key::digit_0) == SDL_SCANCODE_0);
static_assert(static_cast<int>(Key::backslash) == SDL_SCANCODE_BACKSLASH);
static_assert(static_cast<int>(Key::caps_lock) == SDL_SCANCODE_CAPSLOCK);
static_assert(static_cast<int>(Key::f12) == SDL_SCANCODE_F12);
static_assert(static_cast<int>(Key::up) == SDL_SCANCODE_UP);
static_assert(static_cast<int>(Key::keypad_enter) == SDL_SCANCODE_KP_ENTER);
static_assert(static_cast<int>(Key::keypad_0) == SDL_SCANCODE_KP_0);
static_assert(static_cast<int>(Key::right_super) == SDL_SCANCODE_RGUI);
static_assert(static_cast<int>(MouseButton::forward) == SDL_BUTTON_X2 - SDL_BUTTON_LEFT);
static_assert(static_cast<int>(GamepadButton::dpad_right) == SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
static_assert(static_cast<int>(Axis::right_trigger) == SDL_CONTROLLER_AXIS_TRIGGERRIGHT);

EventPump::EventPump(const Window& window, InputState& input, const Log& log)
    : window_(window), input_(input) {
    // Then SDL_QUIT is left to mean a signal, which cannot be refused.
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    // Otherwise a Nintendo pad's buttons come by their labels, which are in other places.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    has_gamepads_ = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    if (!has_gamepads_ && log) {
        log(Severity::warning, fmt::format("gamepads will not work: {}", SDL_GetError()));
    }
}

EventPump::~EventPump() {
    if (has_gamepads_) {
        for (SDL_GameController* pad : pads_) {
            SDL_GameControllerClose(pad);
        }
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
}

void EventPump::poll() {
    SDL_Event event;
    while (SDL_PollEvent(&event) != 0) {
        switch (event.type) {
        case SDL_QUIT:
            closed_ = true;
            break;
        case SDL_WINDOWEVENT:
            close_requested_ = close_requested_ || event.window.event == SDL_WINDOWEVENT_CLOSE;
            break;
        case SDL_DROPFILE:
            on_drop(event.drop.file);
            break;
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            on_key(event.key);
            break;
        case SDL_TEXTINPUT:
            input_.type(event.text.text);
            input_.record(TextEvent{event.text.text});
            break;
        case SDL_MOUSEMOTION:
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
        case SDL_MOUSEWHEEL:
            on_mouse(event);
            break;
        case SDL_CONTROLLERDEVICEADDED:
            plug_in(event.cdevice.which);
            break;
        case SDL_CONTROLLERDEVICEREMOVED:
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
        case SDL_CONTROLLERAXISMOTION:
            on_gamepad(event);
            break;
        default:
            break;
        }
    }
}

void EventPump::on_key(const SDL_KeyboardEvent& event) {
    if (static_cast<std::size_t>(event.keysym.scancode) >= Button::keys) {
        return;
    }
    const auto key = static_cast<Key>(event.keysym.scancode);
    if (event.repeat == 0) {
        const SDL_Keycode code = event.keysym.sym;
        const bool marked = code > ' ' && code != SDLK_DELETE && (code & SDLK_SCANCODE_MASK) == 0;
        input_.record(KeyEvent{key, event.type == SDL_KEYDOWN, static_cast<char32_t>(marked ? code : 0)});
    }
    if (event.type == SDL_KEYDOWN) {
        input_.press_or_repeat(key);
    } else {
        input_.set_button(key, false);
    }
}

void EventPump::on_mouse(const SDL_Event& event) {
    if (event.type == SDL_MOUSEMOTION) {
        input_.move_pointer(Vec2(event.motion.x, event.motion.y) * window_.pixel_density());
        input_.record(PointerEvent{input_.pointer()});
    } else if (event.type == SDL_MOUSEWHEEL) {
        input_.turn_wheel({event.wheel.preciseX, event.wheel.preciseY});
        input_.record(WheelEvent{{event.wheel.preciseX, event.wheel.preciseY}});
    } else if (event.button.button >= SDL_BUTTON_LEFT && event.button.button <= SDL_BUTTON_X2) {
        const ButtonEvent change{static_cast<MouseButton>(event.button.button - SDL_BUTTON_LEFT),
                                 event.type == SDL_MOUSEBUTTONDOWN};
        input_.set_button(change.button, change.down);
        input_.record(change);
    }
}

void EventPump::on_drop(char* path) {
    const std::unique_ptr<char, void (*)(void*)> owned(path, SDL_free);
    // The other program has held the pointer, so no motion has come this way.
    SDL_Point pointer{};
    SDL_Point corner{};
    SDL_GetGlobalMouseState(&pointer.x, &pointer.y);
    SDL_GetWindowPosition(window_.handle(), &corner.x, &corner.y);
    input_.record(
        DropEvent{path, Vec2(pointer.x - corner.x, pointer.y - corner.y) * window_.pixel_density()});
}

void EventPump::on_gamepad(const SDL_Event& event) {
    // The three kinds of event start alike, up to the pad's id.
    const int slot = slot_of(event.cdevice.which);
    if (slot < 0) {
        return;
    }
    if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(pads_[slot]);
        pads_[slot] = nullptr;
        input_.set_connected(slot, false);
    } else if (event.type == SDL_CONTROLLERAXISMOTION) {
        input_.set_axis(slot, static_cast<Axis>(event.caxis.axis),
                        std::max(event.caxis.value / double{SDL_JOYSTICK_AXIS_MAX}, -1.0));
    } else if (event.cbutton.button < Button::gamepad_buttons) {
        input_.set_button({slot, static_cast<GamepadButton>(event.cbutton.button)},
                          event.type == SDL_CONTROLLERBUTTONDOWN);
    }
}

void EventPump::plug_in(int device) {
    const auto empty = std::ranges::find(pads_, nullptr);
    if (empty == pads_.end() || slot_of(SDL_JoystickGetDeviceInstanceID(device)) >= 0) {
        return;
    }
    *empty = SDL_GameControllerOpen(device);
    input_.set_connected(static_cast<int>(empty - pads_.begin()), *empty != nullptr);
}

int EventPump::slot_of(SDL_JoystickID id) const {
    const auto found = std::ranges::find_if(pads_, [id](SDL_GameController* pad) {
        return pad != nullptr && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad)) == id;
    });
    return found != pads_.end() ? static_cast<int>(found - pads_.begin()) : -1;
}

} // namespace diorama::internal::app
