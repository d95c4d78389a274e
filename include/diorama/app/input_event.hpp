#pragma once

#include <diorama/app/buttons.hpp>
#include <diorama/core/vec.hpp>

#include <string>
#include <variant>

namespace diorama {

/// A key went down or came up. Input::events() leaves repeats out.
struct KeyEvent {
    Key key{};
    bool down = true;
    /// What the key is marked with in the user's layout, in lower case, for shortcuts such as Ctrl+Z.
    /// 0 for one that is not marked with a character.
    char32_t symbol = 0;
};

/// Something was typed.
struct TextEvent {
    std::string text{}; ///< UTF-8.
};

/// The pointer moved.
struct PointerEvent {
    Vec2 position{}; ///< In device pixels from the window's top-left corner.
};

/// A mouse button went down or came up.
struct ButtonEvent {
    MouseButton button = MouseButton::left;
    bool down = true;
};

/// The wheel turned.
struct WheelEvent {
    Vec2 notches{}; ///< +y is scrolling up, and +x right.
};

/// A file from another program was dropped on the window.
struct DropEvent {
    std::string path{};
    Vec2 position{}; ///< In device pixels from the window's top-left corner.
};

/// A gamepad was plugged in or pulled out.
struct GamepadEvent {
    int slot = 0;
    bool connected = true;
};

/// A gamepad's button went down or came up.
struct GamepadButtonEvent {
    int slot = 0;
    GamepadButton button = GamepadButton::south;
    bool down = true;
};

/// A stick or a trigger moved.
struct GamepadAxisEvent {
    int slot = 0;
    GamepadAxis axis = GamepadAxis::left_x;
    double value = 0; ///< From -1 to 1, or from 0 for a trigger, before the dead zone is taken off.
};

/// One thing that the user did. Later versions may add kinds, so give a visitor a case for all others.
using InputEvent = std::variant<KeyEvent, TextEvent, PointerEvent, ButtonEvent, WheelEvent, DropEvent,
                                GamepadEvent, GamepadButtonEvent, GamepadAxisEvent>;

} // namespace diorama
