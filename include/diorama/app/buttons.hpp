#pragma once

#include <cstdint>

namespace diorama {

/// A place on the keyboard, named for what a US layout has there, so that W, A, S and D lie together on any
/// layout. The values are USB HID usages, and a key with no name here can be had by its number.
// clang-format off
enum class Key : std::uint8_t {
    a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit_1 = 30, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
    enter = 40, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash,
    semicolon = 51, apostrophe, grave, comma, period, slash, caps_lock,
    f1 = 58, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    print_screen = 70, scroll_lock, pause, insert, home, page_up, del, end, page_down, right, left, down, up,
    num_lock = 83, keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_enter,
    keypad_1 = 89, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9, keypad_0,
    keypad_period = 99, menu = 101,
    left_ctrl = 224, left_shift, left_alt, left_super, right_ctrl, right_shift, right_alt, right_super,
};
// clang-format on

enum class MouseButton : std::uint8_t { left, middle, right, back, forward };

/// The shapes that the system has for the pointer. The four that resize are named by the way they point.
enum class Cursor : std::uint8_t {
    arrow,
    text,
    crosshair,
    hand,
    move,
    not_allowed,
    resize_horizontal,
    resize_vertical,
    resize_falling, ///< From the top left to the bottom right.
    resize_rising,
};

/// The four face buttons are named by place: `south` is A on an Xbox pad and the cross on a PlayStation's.
enum class GamepadButton : std::uint8_t {
    south,
    east,
    west,
    north,
    back,
    guide,
    start,
    left_stick,
    right_stick,
    left_shoulder,
    right_shoulder,
    dpad_up,
    dpad_down,
    dpad_left,
    dpad_right,
};

/// A stick's +x is right and its +y is down.
enum class GamepadAxis : std::uint8_t { left_x, left_y, right_x, right_y, left_trigger, right_trigger };

} // namespace diorama
