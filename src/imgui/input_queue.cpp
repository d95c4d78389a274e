#include "imgui/input_queue.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <utility>

namespace diorama::internal::imgui {
namespace {

/// Shortcuts follow the letters of a Latin layout, and the places of any other.
int number_of(const KeyEvent& event) {
    if (event.symbol >= U'a' && event.symbol <= U'z') {
        return static_cast<int>(Key::a) + static_cast<int>(event.symbol - U'a');
    }
    const bool displaced = event.key <= Key::z && event.symbol != 0 && event.symbol < 0x80;
    return displaced ? 0 : static_cast<int>(event.key);
}

} // namespace

void InputQueue::map_keys(ImGuiIO& io) {
    // clang-format off
    constexpr std::array<std::pair<ImGuiKey, Key>, 22> keys{{
        {ImGuiKey_Tab, Key::tab}, {ImGuiKey_LeftArrow, Key::left}, {ImGuiKey_RightArrow, Key::right},
        {ImGuiKey_UpArrow, Key::up}, {ImGuiKey_DownArrow, Key::down}, {ImGuiKey_PageUp, Key::page_up},
        {ImGuiKey_PageDown, Key::page_down}, {ImGuiKey_Home, Key::home}, {ImGuiKey_End, Key::end},
        {ImGuiKey_Insert, Key::insert}, {ImGuiKey_Delete, Key::del}, {ImGuiKey_Backspace, Key::backspace},
        {ImGuiKey_Space, Key::space}, {ImGuiKey_Enter, Key::enter}, {ImGuiKey_Escape, Key::escape},
        {ImGuiKey_KeyPadEnter, Key::keypad_enter}, {ImGuiKey_A, Key::a}, {ImGuiKey_C, Key::c},
        {ImGuiKey_V, Key::v}, {ImGuiKey_X, Key::x}, {ImGuiKey_Y, Key::y}, {ImGuiKey_Z, Key::z}}};
    // clang-format on
    for (const auto& [theirs, ours] : keys) {
        io.KeyMap[theirs] = static_cast<int>(ours);
    }
}

void InputQueue::feed(std::span<const InputEvent> events, ImGuiIO& io) {
    waiting_.insert(waiting_.end(), events.begin(), events.end());
    given_ = Given::nothing;
    settling_ = std::max(settling_ - 1, 0);
    still_frames_ = std::min(still_frames_ + 1, 2);
    const auto held_back = std::ranges::find_if_not(waiting_, [&](const InputEvent& event) {
        return std::visit([&](const auto& one) { return this->take(one, io); }, event);
    });
    waiting_.erase(waiting_.begin(), held_back);

    const auto either = [&](Key left, Key right) {
        return io.KeysDown[static_cast<int>(left)] || io.KeysDown[static_cast<int>(right)];
    };
    io.KeyCtrl = either(Key::left_ctrl, Key::right_ctrl);
    io.KeyShift = either(Key::left_shift, Key::right_shift);
    io.KeyAlt = either(Key::left_alt, Key::right_alt);
    io.KeySuper = either(Key::left_super, Key::right_super);
}

bool InputQueue::take(const KeyEvent& event, ImGuiIO& io) {
    const int number = number_of(event);
    const bool release_unseen = event.down && !io.KeysDown[number] && io.KeysDownDuration[number] >= 0;
    const bool stroke = event.down && event.key < Key::left_ctrl;
    if (given_ != Given::nothing || release_unseen || (stroke && settling_ > 0)) {
        return false;
    }
    io.KeysDown[number] = event.down;
    if (stroke) {
        settling_ = 3;
        given_ = Given::typing;
    }
    return true;
}

bool InputQueue::take(const TextEvent& event, ImGuiIO& io) {
    if (given_ != Given::typing && (given_ != Given::nothing || settling_ > 0)) {
        return false;
    }
    settling_ = 0;
    io.AddInputCharactersUTF8(event.text.c_str());
    given_ = Given::typing;
    return true;
}

bool InputQueue::take(const PointerEvent& event, ImGuiIO& io) {
    if (given_ != Given::nothing) {
        return false;
    }
    io.MousePos = {static_cast<float>(event.position.x), static_cast<float>(event.position.y)};
    still_frames_ = 0;
    return true;
}

bool InputQueue::take(const ButtonEvent& event, ImGuiIO& io) {
    // ImGui needs a frame to find what is under the pointer, and one more for a drop to find its target.
    if (given_ != Given::nothing || still_frames_ < (event.down ? 1 : 2)) {
        return false;
    }
    constexpr std::array<int, 5> numbers{ImGuiMouseButton_Left, ImGuiMouseButton_Middle,
                                         ImGuiMouseButton_Right, 3, 4};
    io.MouseDown[numbers.at(static_cast<std::size_t>(event.button))] = event.down;
    given_ = Given::button;
    return true;
}

bool InputQueue::take(const WheelEvent& event, ImGuiIO& io) {
    if (given_ > Given::wheel) {
        return false;
    }
    io.MouseWheel += static_cast<float>(event.notches.y);
    io.MouseWheelH -= static_cast<float>(event.notches.x);
    given_ = Given::wheel;
    return true;
}

} // namespace diorama::internal::imgui
