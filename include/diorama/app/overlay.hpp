#pragma once

#include <diorama/core/checked_pointer.hpp>
#include <diorama/render/stats.hpp>

#include <span>
#include <string>

namespace diorama {

class Frame;
class Resources;

/// What only the game's loop can measure.
struct FrameTimes {
    double frame_ms = 0; ///< From the start of one frame to the start of the next.
    double build_ms = 0; ///< Updating the game and describing the frame.
};

/// A panel of counters in the output's top-left corner, above all else. An App has one; a game with its own
/// loop calls record() and draw() itself. The renderer leaves it out of the counters and of debug views.
class Overlay {
public:
    /// `resources` must outlive it. `title` heads the panel.
    explicit Overlay(Resources& resources, std::string title = {});
    ~Overlay();
    Overlay(Overlay&&) noexcept;
    Overlay& operator=(Overlay&&) noexcept;

    /// Adds a frame to the graph. The times shown are means over a quarter of a second, to be readable.
    void record(const FrameTimes& times, const Stats& stats);

    /// Lists `batches` too, when given some, with the reason that each ended.
    void draw(Frame& frame, std::span<const BatchInfo> batches = {}) const;

private:
    struct State;
    detail::CheckedUnique<State> state_;
};

} // namespace diorama
