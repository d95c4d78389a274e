#include "app/recording_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <sstream>

namespace diorama::internal::app {
namespace {

std::vector<std::string> words(const char* text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

std::vector<std::string> key_names() {
    std::vector<std::string> names(256);
    for (std::size_t number = 0; number < names.size(); ++number) {
        names[number] = fmt::format("{:#04x}", number);
    }
    const auto name_from = [&](Key first, const char* text) {
        std::ranges::copy(words(text), names.begin() + static_cast<int>(first));
    };
    name_from(Key::a, "a b c d e f g h i j k l m n o p q r s t u v w x y z "
                      "digit_1 digit_2 digit_3 digit_4 digit_5 digit_6 digit_7 digit_8 digit_9 digit_0 "
                      "enter escape backspace tab space minus equals left_bracket right_bracket backslash");
    name_from(Key::semicolon,
              "semicolon apostrophe grave comma period slash caps_lock "
              "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 "
              "print_screen scroll_lock pause insert home page_up del end page_down right left down up "
              "num_lock keypad_divide keypad_multiply keypad_minus keypad_plus keypad_enter "
              "keypad_1 keypad_2 keypad_3 keypad_4 keypad_5 keypad_6 keypad_7 keypad_8 keypad_9 keypad_0 "
              "keypad_period");
    name_from(Key::menu, "menu");
    name_from(Key::left_ctrl,
              "left_ctrl left_shift left_alt left_super right_ctrl right_shift right_alt right_super");
    return names;
}

} // namespace

const std::vector<std::string>& names_of(Key /*kind*/) {
    static const std::vector<std::string> names = key_names();
    return names;
}

const std::vector<std::string>& names_of(MouseButton /*kind*/) {
    static const std::vector<std::string> names = words("left middle right back forward");
    return names;
}

const std::vector<std::string>& names_of(GamepadButton /*kind*/) {
    static const std::vector<std::string> names =
        words("south east west north back guide start left_stick right_stick left_shoulder right_shoulder "
              "dpad_up dpad_down dpad_left dpad_right");
    return names;
}

const std::vector<std::string>& names_of(GamepadAxis /*kind*/) {
    static const std::vector<std::string> names =
        words("left_x left_y right_x right_y left_trigger right_trigger");
    return names;
}

} // namespace diorama::internal::app
