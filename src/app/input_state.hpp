#pragma once

#include <diorama/app/input.hpp>

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::internal::app {

/// Keys, mouse buttons and every slot's gamepad buttons, numbered in one row.
struct Button {
    static constexpr std::size_t keys = 256;
    static constexpr std::size_t mouse_buttons = 5;
    static constexpr std::size_t gamepad_buttons = 15;
    static constexpr std::size_t count = keys + mouse_buttons + gamepad_buttons * Input::max_gamepads;

    Button(Key key) : number(static_cast<std::size_t>(key)) {}
    Button(MouseButton button) : number(keys + static_cast<std::size_t>(button)) {}
    Button(int slot, GamepadButton button)
        : number(keys + mouse_buttons + slot * gamepad_buttons + static_cast<std::size_t>(button)) {}

    std::size_t number;
};

/// What the devices have reported. It knows no window system: App writes it and Input reads it.
class InputState {
public:
    /// What has happened since a frame or a fixed step last looked.
    struct Changes {
        std::bitset<Button::count> pressed;
        std::bitset<Button::count> released;
        std::array<int, Button::keys> strokes{};
        std::array<Vec2, Button::mouse_buttons> drag;
        Vec2 motion;
        Vec2 wheel;
        std::string text;
        std::vector<InputEvent> events;

        void clear();
    };

    /// Throws Error unless `dead_zone` is at least 0 and under 1.
    explicit InputState(double dead_zone);

    /// Forgets what the last frame saw. Call it before this frame's reports.
    void begin_frame();

    /// Between these two, changes() is what no fixed step has seen yet.
    void begin_step() { in_step_ = true; }
    void end_step();

    /// Does whichever of the following the event calls for, and lists it. It must be valid.
    void apply(const InputEvent& event);

    void set_button(Button button, bool down);
    void press_or_repeat(Key key);
    void type(std::string_view text);
    void move_pointer(Vec2 screen);
    void turn_wheel(Vec2 notches);

    /// Pulling a pad out releases its buttons and centres its sticks.
    void set_connected(int slot, bool connected);
    /// From -1 to 1, or from 0 for a trigger.
    void set_axis(int slot, GamepadAxis axis, double value);

    [[nodiscard]] const Changes& changes() const { return in_step_ ? unseen_[step] : unseen_[frame]; }
    [[nodiscard]] bool down(Button button) const { return down_.test(button.number); }
    [[nodiscard]] Vec2 pointer() const { return pointer_; }
    [[nodiscard]] bool connected(int slot) const { return pads_[slot].connected; }
    [[nodiscard]] Vec2 stick(int slot, GamepadAxis x, GamepadAxis y) const;
    [[nodiscard]] double trigger(int slot, GamepadAxis axis) const;

private:
    struct Pad {
        bool connected = false;
        std::array<double, 6> axes{};
    };

    static constexpr std::size_t frame = 0;
    static constexpr std::size_t step = 1;

    void take(const KeyEvent& event);
    void take(const TextEvent& event) { type(event.text); }
    void take(const PointerEvent& event) { move_pointer(event.position); }
    void take(const ButtonEvent& event) { set_button(event.button, event.down); }
    void take(const WheelEvent& event) { turn_wheel(event.notches); }
    static void take(const DropEvent& /*event*/) {}
    void take(const GamepadEvent& event) { set_connected(event.slot, event.connected); }
    void take(const GamepadButtonEvent& event);
    void take(const GamepadAxisEvent& event);

    [[nodiscard]] double past_dead_zone(double tilt) const;

    double dead_zone_;
    std::array<Changes, 2> unseen_;
    bool in_step_ = false;
    std::bitset<Button::count> down_;
    Vec2 pointer_;
    bool pointer_known_ = false;
    std::array<Pad, Input::max_gamepads> pads_;
};

} // namespace diorama::internal::app
