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
static_assert(static_cast<int>(GamepadAxis::right_trigger) == SDL_CONTROLLER_AXIS_TRIGGERRIGHT);

EventPump::EventPump(const Window& window, const Log& log) : window_(window) {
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

void EventPump::poll(Moment& moment) {
    Events& events = moment.events;
    SDL_Event event;
    while (SDL_PollEvent(&event) != 0) {
        switch (event.type) {
        case SDL_QUIT:
            terminated_ = true;
            break;
        case SDL_WINDOWEVENT:
            moment.close_requested = moment.close_requested || event.window.event == SDL_WINDOWEVENT_CLOSE;
            break;
        case SDL_DROPFILE:
            on_drop(event.drop.file, events);
            break;
        case SDL_DROPTEXT:
            SDL_free(event.drop.file);
            break;
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            on_key(event.key, events);
            break;
        case SDL_TEXTINPUT:
            events.emplace_back(TextEvent{event.text.text});
            break;
        case SDL_MOUSEMOTION:
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
        case SDL_MOUSEWHEEL:
            on_mouse(event, events);
            break;
        case SDL_CONTROLLERDEVICEADDED:
            plug_in(event.cdevice.which, events);
            break;
        case SDL_CONTROLLERDEVICEREMOVED:
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
        case SDL_CONTROLLERAXISMOTION:
            on_gamepad(event, events);
            break;
        default:
            break;
        }
    }
}

void EventPump::on_key(const SDL_KeyboardEvent& event, Events& events) {
    if (static_cast<std::size_t>(event.keysym.scancode) >= Button::keys) {
        return;
    }
    const SDL_Keycode code = event.keysym.sym;
    const bool marked = code > ' ' && code != SDLK_DELETE && (code & SDLK_SCANCODE_MASK) == 0;
    events.emplace_back(KeyEvent{static_cast<Key>(event.keysym.scancode), event.type == SDL_KEYDOWN,
                                 static_cast<char32_t>(marked ? code : 0)});
}

void EventPump::on_mouse(const SDL_Event& event, Events& events) {
    if (event.type == SDL_MOUSEMOTION) {
        events.emplace_back(PointerEvent{Vec2(event.motion.x, event.motion.y) * window_.pixel_density()});
    } else if (event.type == SDL_MOUSEWHEEL) {
        events.emplace_back(WheelEvent{{event.wheel.preciseX, event.wheel.preciseY}});
    } else if (event.button.button >= SDL_BUTTON_LEFT && event.button.button <= SDL_BUTTON_X2) {
        events.emplace_back(ButtonEvent{static_cast<MouseButton>(event.button.button - SDL_BUTTON_LEFT),
                                        event.type == SDL_MOUSEBUTTONDOWN});
    }
}

void EventPump::on_drop(char* path, Events& events) {
    const std::unique_ptr<char, void (*)(void*)> owned(path, SDL_free);
    // The other program has held the pointer, so no motion has come this way.
    SDL_Point pointer{};
    SDL_Point corner{};
    SDL_GetGlobalMouseState(&pointer.x, &pointer.y);
    // On Wayland the pointer's place is from the window's corner already.
    if (std::string_view(SDL_GetCurrentVideoDriver()) != "wayland") {
        SDL_GetWindowPosition(window_.handle(), &corner.x, &corner.y);
    }
    events.emplace_back(
        DropEvent{path, Vec2(pointer.x - corner.x, pointer.y - corner.y) * window_.pixel_density()});
}

void EventPump::on_gamepad(const SDL_Event& event, Events& events) {
    // The three kinds of event start alike, up to the pad's id.
    const int slot = slot_of(event.cdevice.which);
    if (slot < 0) {
        return;
    }
    if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(pads_[slot]);
        pads_[slot] = nullptr;
        events.emplace_back(GamepadEvent{slot, false});
    } else if (event.type == SDL_CONTROLLERAXISMOTION) {
        events.emplace_back(
            GamepadAxisEvent{slot, static_cast<GamepadAxis>(event.caxis.axis),
                             std::max(event.caxis.value / double{SDL_JOYSTICK_AXIS_MAX}, -1.0)});
    } else if (event.cbutton.button < Button::gamepad_buttons) {
        events.emplace_back(GamepadButtonEvent{slot, static_cast<GamepadButton>(event.cbutton.button),
                                               event.type == SDL_CONTROLLERBUTTONDOWN});
    }
}

void EventPump::plug_in(int device, Events& events) {
    const auto empty = std::ranges::find(pads_, nullptr);
    if (empty == pads_.end() || slot_of(SDL_JoystickGetDeviceInstanceID(device)) >= 0) {
        return;
    }
    *empty = SDL_GameControllerOpen(device);
    if (*empty != nullptr) {
        events.emplace_back(GamepadEvent{static_cast<int>(empty - pads_.begin()), true});
    }
}

int EventPump::slot_of(SDL_JoystickID id) const {
    const auto found = std::ranges::find_if(pads_, [id](SDL_GameController* pad) {
        return pad != nullptr && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad)) == id;
    });
    return found != pads_.end() ? static_cast<int>(found - pads_.begin()) : -1;
}

} // namespace diorama::internal::app
