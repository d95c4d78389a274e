#include "app/moment.hpp"

#include "app/range_check.hpp"
#include "content/text/utf8.hpp"

#include <diorama/app/input.hpp>
#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama::internal::app {
namespace {

template <class Enum>
void require_named(std::string_view name, Enum value, Enum last) {
    require_within(name, static_cast<int>(value), 0, static_cast<int>(last));
}

void require_near(std::string_view name, Vec2 point) {
    constexpr double far = 1e9;
    require_within(name, point.x, -far, far);
    require_within(name, point.y, -far, far);
}

void require_slot(int slot) {
    require_within("the gamepad's slot", slot, 0, Input::max_gamepads - 1);
}

void check(const KeyEvent& event) {
    require_within("the key's symbol", event.symbol, 0, 0x10ffff);
}

void check(const TextEvent& event) {
    for (std::size_t at = 0; at < event.text.size();) {
        content::take_utf8(event.text, at);
    }
}

void check(const PointerEvent& event) {
    require_near("the pointer's position", event.position);
}

void check(const ButtonEvent& event) {
    require_named("the mouse button", event.button, MouseButton::forward);
}

void check(const WheelEvent& event) {
    require_near("the wheel's turn", event.notches);
}

void check(const DropEvent& event) {
    require_near("the drop's position", event.position);
}

void check(const GamepadEvent& event) {
    require_slot(event.slot);
}

void check(const GamepadButtonEvent& event) {
    require_slot(event.slot);
    require_named("the gamepad button", event.button, GamepadButton::dpad_right);
}

void check(const GamepadAxisEvent& event) {
    require_slot(event.slot);
    require_named("the gamepad axis", event.axis, GamepadAxis::right_trigger);
    require_within("the axis", event.value, -1, 1);
}

} // namespace

void validate(const InputEvent& event) {
    std::visit([](const auto& one) { check(one); }, event);
}

void validate_window_size(Size size) {
    if (size.empty() || std::max(size.width, size.height) > limits::picture_side) {
        throw Error(fmt::format("the window's size is {}x{}; each side must be from 1 to {}", size.width,
                                size.height, limits::picture_side));
    }
}

} // namespace diorama::internal::app
