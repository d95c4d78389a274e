#include "app/input_state.hpp"
#include "support/errors.hpp"

#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>

#include <random>

namespace diorama {

using namespace internal;

namespace {

class InputReading : public ::testing::Test {
protected:
    Resources resources;
    Frame frame{resources};
    app::InputState devices{0.2};
    Input input{devices, frame};
};

TEST_F(InputReading, ReportsAPressAndAReleaseForOneFrameEach) {
    const auto state = [&] {
        return std::array{input.pressed(Key::a), input.down(Key::a), input.released(Key::a)};
    };
    devices.press_or_repeat(Key::a);
    EXPECT_EQ(state(), (std::array{true, true, false}));
    devices.begin_frame();
    EXPECT_EQ(state(), (std::array{false, true, false}));
    devices.set_button(Key::a, false);
    EXPECT_EQ(state(), (std::array{false, false, true}));
    devices.begin_frame();
    EXPECT_EQ(state(), (std::array{false, false, false}));
}

TEST_F(InputReading, KeepsATapThatFallsWithinOneFrame) {
    devices.set_button(MouseButton::right, true);
    devices.set_button(MouseButton::right, false);
    EXPECT_TRUE(input.pressed(MouseButton::right));
    EXPECT_TRUE(input.released(MouseButton::right));
    EXPECT_FALSE(input.down(MouseButton::right));
    EXPECT_FALSE(input.pressed(MouseButton::left));
}

TEST_F(InputReading, CountsRepeatsAsStrokesButNotAsPresses) {
    devices.press_or_repeat(Key::backspace);
    devices.begin_frame();
    devices.press_or_repeat(Key::backspace);
    devices.press_or_repeat(Key::backspace);
    EXPECT_FALSE(input.pressed(Key::backspace));
    EXPECT_EQ(input.strokes(Key::backspace), 2);
}

TEST_F(InputReading, ShowsEachChangeOnceToStepsAndOnceToFrames) {
    struct Seen {
        std::string text;
        int strokes = 0;
        double wheel = 0;
        bool operator==(const Seen&) const = default;
    };
    const auto look = [&](Seen& seen) {
        seen.text += input.text();
        seen.strokes += input.strokes(Key::space);
        seen.wheel += input.wheel().y;
    };
    std::mt19937 random(7);
    Seen sent;
    Seen by_steps;
    Seen by_frames;
    bool unseen_press = false;
    for (int index = 0; index <= 1000; ++index) {
        devices.begin_frame();
        if (random() % 3 == 0) {
            const std::string letter(1, static_cast<char>('a' + random() % 26));
            devices.type(letter);
            devices.press_or_repeat(Key::space);
            devices.set_button(Key::space, false);
            devices.turn_wheel({0, 1});
            sent = {sent.text + letter, sent.strokes + 1, sent.wheel + 1};
            unseen_press = true;
        }
        for (auto steps = index == 1000 ? 1 : random() % 4; steps > 0; --steps) {
            devices.begin_step();
            look(by_steps);
            ASSERT_EQ(input.pressed(Key::space), std::exchange(unseen_press, false));
            devices.end_step();
        }
        look(by_frames);
    }
    EXPECT_EQ(by_steps, sent);
    EXPECT_EQ(by_frames, sent);
}

TEST_F(InputReading, CountsAsADragOnlyTheMotionWithTheButtonHeld) {
    devices.move_pointer({100, 100});
    devices.move_pointer({110, 100});
    devices.set_button(MouseButton::left, true);
    devices.move_pointer({113, 104});
    devices.set_button(MouseButton::left, false);
    devices.move_pointer({113, 124});
    EXPECT_EQ(input.mouse_motion(), Vec2(13, 24));
    EXPECT_EQ(input.mouse_drag(MouseButton::left), Vec2(3, 4));
    EXPECT_EQ(input.mouse_drag(MouseButton::middle), Vec2());
}

TEST_F(InputReading, GivesThePointerInScreenViewAndWorldUnits) {
    // Scale 4, with bars 100 pixels wide at the sides.
    frame.set_output({.size = {600, 200}});
    frame.set_view({.size = {100, 50}});
    frame.set_camera({.position = {1000, 2000}, .zoom = 2});
    devices.move_pointer({340, 20});
    EXPECT_EQ(input.mouse_screen(), Vec2(340, 20));
    EXPECT_EQ(input.mouse_view(), Vec2(60, 5));
    EXPECT_EQ(input.mouse_world(), Vec2(1005, 1990));
    devices.move_pointer({60, 20});
    EXPECT_EQ(input.mouse_view(), Vec2(-10, 5));
}

TEST_F(InputReading, FindsTheWorldThroughTheCameraUnderThePointer) {
    frame.set_output({.size = {200, 100}});
    frame.set_cameras(std::array{Camera{.position = {0, 0}, .viewport = {0, 0, 0.5, 1}},
                                 Camera{.position = {500, 0}, .viewport = {0.5, 0, 0.5, 1}}});
    devices.move_pointer({160, 50});
    EXPECT_EQ(input.mouse_world(), Vec2(510, 0));
}

TEST_F(InputReading, HasARoundDeadZoneThatKeepsTheDirection) {
    const auto tilt = [&](double x, double y) {
        devices.set_axis(0, GamepadAxis::left_x, x);
        devices.set_axis(0, GamepadAxis::left_y, y);
        return input.gamepad().left_stick();
    };
    EXPECT_EQ(tilt(0.1, -0.15), Vec2());
    // A tilt of 0.6 is half way from the dead zone's edge to the rim.
    EXPECT_NEAR(length(tilt(0.36, -0.48) - Vec2(0.3, -0.4)), 0, 1e-12);
    EXPECT_NEAR(length(tilt(1, 1)), 1, 1e-12);
}

TEST_F(InputReading, RefusesASlotOrADeadZoneOutOfRange) {
    EXPECT_TRUE(test::fails_with([&] { (void)input.gamepad(8); }, {"slot 8", "0 to 7"}));
    EXPECT_TRUE(test::fails_with([] { app::InputState(1); }, {"dead_zone"}));
}

} // namespace
} // namespace diorama
