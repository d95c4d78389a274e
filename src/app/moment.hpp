#pragma once

#include <diorama/app/input_event.hpp>
#include <diorama/draw/view.hpp>

#include <optional>
#include <string>
#include <vector>

namespace diorama::internal::app {

/// All that reaches a game from outside in one frame, whether from a window, a script or a recording.
struct Moment {
    // These three hold until a later moment changes them.
    Output output;
    bool hidden = false;
    std::string clipboard;

    std::optional<double> seconds; ///< Since the frame before. None is one fixed step.
    bool close_requested = false;
    std::vector<InputEvent> events;

    /// Forgets what lasts for one frame.
    void begin() {
        seconds.reset();
        close_requested = false;
        events.clear();
    }
};

/// Throws an Error that gives only the cause, for an event that no device could report.
void validate(const InputEvent& event);

/// The same for a window's size, in logical or device pixels.
void validate_window_size(Size size);

} // namespace diorama::internal::app
