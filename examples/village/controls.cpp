#include "controls.hpp"

namespace village {

using namespace diorama;

Controls read_controls(const Input& input) {
    const Gamepad pad = input.gamepad();
    const auto held = [&](Key letter, Key arrow, GamepadButton button) {
        return input.down(letter) || input.down(arrow) || pad.down(button) ? 1 : 0;
    };
    const Vec2 keys{held(Key::d, Key::right, GamepadButton::dpad_right) -
                        held(Key::a, Key::left, GamepadButton::dpad_left),
                    held(Key::s, Key::down, GamepadButton::dpad_down) -
                        held(Key::w, Key::up, GamepadButton::dpad_up)};
    return {.walk = keys != Vec2{} ? normalized(keys) : pad.left_stick(),
            .talk = input.pressed(Key::space) || pad.pressed(GamepadButton::south),
            .restart = input.pressed(Key::r) || pad.pressed(GamepadButton::start) ||
                       input.pressed(MouseButton::right),
            .quit = input.pressed(Key::escape)};
}

} // namespace village
