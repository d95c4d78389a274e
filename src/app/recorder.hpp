#pragma once

#include "app/moment.hpp"

#include <cstdint>

namespace diorama::internal::app {

/// Writes the text that Replay reads.
class Recorder {
public:
    Recorder();

    /// Starts a frame. The clipboard is left out: see read_clipboard().
    void add(const Moment& moment);

    /// The game found `text` on the clipboard. It is kept only if a replay would not find the same.
    void read_clipboard(const std::string& text);
    void wrote_clipboard(const std::string& text) { clipboard_ = text; }

    /// A whole recording of the frames so far.
    [[nodiscard]] std::string text() const;

private:
    /// Lines for the latest frame, which ends a stretch of frames that are alike.
    void add_to_latest_frame(const std::string& lines);
    [[nodiscard]] std::string frames_line(std::int64_t count) const;

    std::string text_;
    std::string lines_;       ///< For the first frame of the stretch that is not yet in `text_`.
    std::int64_t frames_ = 0; ///< In that stretch.
    std::optional<double> seconds_;
    std::optional<Output> output_;
    bool hidden_ = false;
    std::string clipboard_;
};

} // namespace diorama::internal::app
