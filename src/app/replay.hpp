#pragma once

#include "app/moment.hpp"

#include <cstdint>

namespace diorama::internal::app {

/// Reads a recording a frame at a time.
class Replay {
public:
    /// Reads it all through once, so that a fault anywhere is an Error now, with `file` and the line.
    Replay(std::string text, std::string file);

    /// Sets the size and the clipboard as the first frame has them, where the recording gives them.
    void look_ahead(Moment& moment);

    /// Turns the last frame's moment into the next one's. False after the last.
    bool next(Moment& moment);

private:
    struct Place {
        std::size_t offset = 0;
        std::int64_t line = 0;
        bool past_header = false;
        std::int64_t frames_left = 0; ///< Of the last `frames` line.
        std::optional<double> seconds;
    };

    /// Reads up to and with the next `frames` line. False when there is none.
    bool read_on(Moment& moment);

    std::string text_;
    std::string file_;
    Place place_;
};

} // namespace diorama::internal::app
