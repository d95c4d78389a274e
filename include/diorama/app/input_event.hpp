#pragma once

#include <diorama/app/buttons.hpp>
#include <diorama/core/vec.hpp>

#include <string>
#include <variant>

namespace diorama {

/// A key went down or came up. Repeats are left out.
struct KeyEvent {
    Key key{};
    bool down = true;
    /// What the key is marked with in the user's layout, in lower case, for shortcuts such as Ctrl+Z.
    /// 0 for one that is not marked with a character.
    char32_t symbol = 0;
};

/// Something was typed.
struct TextEvent {
    std::string text; ///< UTF-8.
};

/// The pointer moved.
struct PointerEvent {
    Vec2 position; ///< In device pixels from the window's top-left corner.
};

/// A mouse button went down or came up.
struct ButtonEvent {
    MouseButton button = MouseButton::left;
    bool down = true;
};

/// The wheel turned.
struct WheelEvent {
    Vec2 notches; ///< +y is scrolling up, and +x right.
};

/// A file from another program was dropped on the window.
struct DropEvent {
    std::string path;
    Vec2 position; ///< In device pixels from the window's top-left corner.
};

/// One thing that the user did with the keyboard or the mouse.
using InputEvent = std::variant<KeyEvent, TextEvent, PointerEvent, ButtonEvent, WheelEvent, DropEvent>;

} // namespace diorama
