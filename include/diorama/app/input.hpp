#pragma once

#include <diorama/app/buttons.hpp>
#include <diorama/app/input_event.hpp>
#include <diorama/core/vec.hpp>

#include <span>
#include <string_view>

namespace diorama {

class Frame;

namespace internal::app {
class InputState;
}

/// One player's slot, valid as long as its App. An empty slot reads as a pad that nobody touches.
class Gamepad {
public:
    [[nodiscard]] bool connected() const;

    [[nodiscard]] bool down(GamepadButton button) const;
    [[nodiscard]] bool pressed(GamepadButton button) const;
    [[nodiscard]] bool released(GamepadButton button) const;

    /// +x is right and +y is down. The length is 0 in the dead zone, and runs evenly from its edge to 1.
    [[nodiscard]] Vec2 left_stick() const;
    [[nodiscard]] Vec2 right_stick() const;

    /// From 0 in the dead zone to 1.
    [[nodiscard]] double left_trigger() const;
    [[nodiscard]] double right_trigger() const;

private:
    friend class Input;
    Gamepad(const internal::app::InputState& state, int slot) : state_(&state), slot_(slot) {}

    const internal::app::InputState* state_;
    int slot_;
};

/// The keyboard, mouse and gamepads of an App.
///
/// Inside a fixed step, all that reports a change (pressed, released, text, wheel, motion, events) covers the
/// time since the fixed step before; anywhere else, the time since the frame before. So each sees a change
/// exactly once, however many steps a frame has. Changes made while the clock stands still reach no fixed
/// step.
class Input {
public:
    static constexpr int max_gamepads = 8;

    /// Made by App.
    Input(const internal::app::InputState& state, const Frame& frame) : state_(&state), frame_(&frame) {}

    [[nodiscard]] bool down(Key key) const;
    /// A quick tap is pressed and released at once, and never down.
    [[nodiscard]] bool pressed(Key key) const;
    [[nodiscard]] bool released(Key key) const;

    /// How often the key was pressed, or repeated by being held: for menus and for Backspace.
    [[nodiscard]] int strokes(Key key) const;

    /// What was typed, in the user's own layout, as UTF-8. It lasts until the step or frame ends.
    [[nodiscard]] std::string_view text() const;

    [[nodiscard]] bool down(MouseButton button) const;
    [[nodiscard]] bool pressed(MouseButton button) const;
    [[nodiscard]] bool released(MouseButton button) const;

    /// The pointer in device pixels from the window's top-left corner.
    [[nodiscard]] Vec2 mouse_screen() const;

    /// The pointer in view units. In the bars it lies outside the view.
    [[nodiscard]] Vec2 mouse_view() const;

    /// The pointer in the world at z = 0, through the camera that App::frame() now has under it. Above a
    /// perspective camera's horizon, where there is no such point, it is that camera's position.
    [[nodiscard]] Vec2 mouse_world() const;

    /// How far the pointer moved, in device pixels.
    [[nodiscard]] Vec2 mouse_motion() const;

    /// The part of mouse_motion() during which the button was held.
    [[nodiscard]] Vec2 mouse_drag(MouseButton button) const;

    /// Notches turned, in fractions on a touchpad: +y is scrolling up, and +x right.
    [[nodiscard]] Vec2 wheel() const;

    /// All that the keyboard, the mouse and the gamepads did, and the files that were dropped, in the order
    /// that it happened. It lasts until the step or frame ends.
    [[nodiscard]] std::span<const InputEvent> events() const;

    /// A pad takes the lowest empty slot when plugged in, and keeps it until it is pulled out.
    /// Throws Error for a slot that is not from 0 to max_gamepads - 1.
    [[nodiscard]] Gamepad gamepad(int slot = 0) const;

private:
    const internal::app::InputState* state_;
    const Frame* frame_;
};

} // namespace diorama
