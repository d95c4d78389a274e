#include "app/input_state.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace diorama::internal::app {

void InputState::Changes::clear() {
    std::string buffer = std::move(text);
    std::vector<InputEvent> list = std::move(events);
    buffer.clear();
    list.clear();
    *this = {};
    text = std::move(buffer);
    events = std::move(list);
}

InputState::InputState(double dead_zone) : dead_zone_(dead_zone) {
    if (!(dead_zone >= 0 && dead_zone < 1)) {
        throw Error(fmt::format("dead_zone is {}; it must be at least 0 and under 1", dead_zone));
    }
    for (Changes& changes : unseen_) {
        changes.events.reserve(64);
    }
}

void InputState::begin_frame() {
    in_step_ = false;
    unseen_[frame].clear();
}

void InputState::end_step() {
    in_step_ = false;
    unseen_[step].clear();
}

void InputState::set_button(Button button, bool down) {
    if (down_.test(button.number) == down) {
        return;
    }
    down_.set(button.number, down);
    for (Changes& changes : unseen_) {
        (down ? changes.pressed : changes.released).set(button.number);
    }
}

void InputState::press_or_repeat(Key key) {
    set_button(key, true);
    for (Changes& changes : unseen_) {
        ++changes.strokes[static_cast<std::size_t>(key)];
    }
}

void InputState::type(std::string_view text) {
    for (Changes& changes : unseen_) {
        changes.text += text;
    }
}

void InputState::move_pointer(Vec2 screen) {
    const Vec2 motion = pointer_known_ ? screen - pointer_ : Vec2{};
    pointer_ = screen;
    pointer_known_ = true;
    for (Changes& changes : unseen_) {
        changes.motion += motion;
        for (std::size_t button = 0; button < Button::mouse_buttons; ++button) {
            if (down(static_cast<MouseButton>(button))) {
                changes.drag[button] += motion;
            }
        }
    }
}

void InputState::turn_wheel(Vec2 notches) {
    for (Changes& changes : unseen_) {
        changes.wheel += notches;
    }
}

void InputState::apply(const InputEvent& event) {
    const auto* key = std::get_if<KeyEvent>(&event);
    if (const bool repeat = key != nullptr && key->down && down(key->key); !repeat) {
        for (Changes& changes : unseen_) {
            changes.events.push_back(event);
        }
    }
    std::visit([this](const auto& one) { this->take(one); }, event);
}

void InputState::take(const KeyEvent& event) {
    if (event.down) {
        press_or_repeat(event.key);
    } else {
        set_button(event.key, false);
    }
}

void InputState::take(const GamepadButtonEvent& event) {
    pads_[event.slot].connected = true;
    set_button({event.slot, event.button}, event.down);
}

void InputState::take(const GamepadAxisEvent& event) {
    pads_[event.slot].connected = true;
    set_axis(event.slot, event.axis, event.value);
}

void InputState::set_connected(int slot, bool connected) {
    pads_[slot] = {.connected = connected};
    for (std::size_t button = 0; button < Button::gamepad_buttons; ++button) {
        set_button({slot, static_cast<GamepadButton>(button)}, false);
    }
}

void InputState::set_axis(int slot, GamepadAxis axis, double value) {
    pads_[slot].axes[static_cast<std::size_t>(axis)] = value;
}

double InputState::past_dead_zone(double tilt) const {
    return std::clamp((tilt - dead_zone_) / (1 - dead_zone_), 0.0, 1.0);
}

Vec2 InputState::stick(int slot, GamepadAxis x, GamepadAxis y) const {
    // A round dead zone keeps the direction; one for each axis would snap it to the four sides.
    const auto& axes = pads_[slot].axes;
    const Vec2 raw{axes[static_cast<std::size_t>(x)], axes[static_cast<std::size_t>(y)]};
    const double tilt = length(raw);
    return tilt > dead_zone_ ? raw / tilt * past_dead_zone(tilt) : Vec2{};
}

double InputState::trigger(int slot, GamepadAxis axis) const {
    return past_dead_zone(pads_[slot].axes[static_cast<std::size_t>(axis)]);
}

} // namespace diorama::internal::app
