#pragma once

#include <diorama/app/input_event.hpp>

#include <span>
#include <vector>

struct ImGuiIO;

namespace diorama::internal::imgui {

/// ImGui looks at the state of the keys and the mouse once a frame. This keeps events in order, and hands
/// over only as many in each frame as leave every one of them to be seen, where and with what keys it
/// happened. ImGui's number for a key is its Key, with letters going by what they are marked with.
class InputQueue {
public:
    /// Tells ImGui which keys are which.
    static void map_keys(ImGuiIO& io);

    /// Adds events at the back, and gives `io` one frame's worth from the front.
    void feed(std::span<const InputEvent> events, ImGuiIO& io);

    [[nodiscard]] bool empty() const { return waiting_.empty(); }

private:
    /// What a frame has been given, from least to most binding on what may follow.
    enum class Given : std::uint8_t { nothing, wheel, typing, button };

    // Each returns false for an event that must wait.
    bool take(const KeyEvent& event, ImGuiIO& io);
    bool take(const TextEvent& event, ImGuiIO& io);
    bool take(const PointerEvent& event, ImGuiIO& io);
    bool take(const ButtonEvent& event, ImGuiIO& io);
    bool take(const WheelEvent& event, ImGuiIO& io);
    static bool take(const auto& /*other*/, ImGuiIO& /*io*/) { return true; }

    std::vector<InputEvent> waiting_;
    Given given_ = Given::nothing;
    int still_frames_ = 0; ///< Since the pointer moved, up to 2.
    /// Frames that the next key must wait, after one that typed nothing. That one may have opened a field,
    /// which takes ImGui this long to give the keyboard to.
    int settling_ = 0;
};

} // namespace diorama::internal::imgui
