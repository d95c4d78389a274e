#include "app/input_state.hpp"

#include <diorama/app/input.hpp>
#include <diorama/core/error.hpp>
#include <diorama/draw/frame.hpp>

#include <fmt/core.h>

namespace diorama {

using namespace internal;

using app::Button;

bool Gamepad::connected() const {
    return state_->connected(slot_);
}

bool Gamepad::down(GamepadButton button) const {
    return state_->down({slot_, button});
}

bool Gamepad::pressed(GamepadButton button) const {
    return state_->changes().pressed.test(Button(slot_, button).number);
}

bool Gamepad::released(GamepadButton button) const {
    return state_->changes().released.test(Button(slot_, button).number);
}

Vec2 Gamepad::left_stick() const {
    return state_->stick(slot_, GamepadAxis::left_x, GamepadAxis::left_y);
}

Vec2 Gamepad::right_stick() const {
    return state_->stick(slot_, GamepadAxis::right_x, GamepadAxis::right_y);
}

double Gamepad::left_trigger() const {
    return state_->trigger(slot_, GamepadAxis::left_trigger);
}

double Gamepad::right_trigger() const {
    return state_->trigger(slot_, GamepadAxis::right_trigger);
}

bool Input::down(Key key) const {
    return state_->down(key);
}

bool Input::pressed(Key key) const {
    return state_->changes().pressed.test(Button(key).number);
}

bool Input::released(Key key) const {
    return state_->changes().released.test(Button(key).number);
}

int Input::strokes(Key key) const {
    return state_->changes().strokes[static_cast<std::size_t>(key)];
}

std::string_view Input::text() const {
    return state_->changes().text;
}

bool Input::down(MouseButton button) const {
    return state_->down(button);
}

bool Input::pressed(MouseButton button) const {
    return state_->changes().pressed.test(Button(button).number);
}

bool Input::released(MouseButton button) const {
    return state_->changes().released.test(Button(button).number);
}

Vec2 Input::mouse_screen() const {
    return state_->pointer();
}

Vec2 Input::mouse_view() const {
    return frame_->viewport().screen_to_view(mouse_screen());
}

Vec2 Input::mouse_world() const {
    const Viewport viewport = frame_->viewport_at(mouse_screen());
    return viewport.screen_to_world(mouse_screen()).value_or(viewport.camera().value_or(Camera{}).position);
}

Vec2 Input::mouse_motion() const {
    return state_->changes().motion;
}

Vec2 Input::mouse_drag(MouseButton button) const {
    return state_->changes().drag.at(static_cast<std::size_t>(button));
}

Vec2 Input::wheel() const {
    return state_->changes().wheel;
}

std::span<const InputEvent> Input::events() const {
    return state_->changes().events;
}

Gamepad Input::gamepad(int slot) const {
    if (slot < 0 || slot >= max_gamepads) {
        throw Error(
            fmt::format("there is no gamepad slot {}; they run from 0 to {}", slot, max_gamepads - 1));
    }
    return {*state_, slot};
}

} // namespace diorama
