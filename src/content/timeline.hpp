#pragma once

#include <diorama/content/animation.hpp>
#include <diorama/content/sheet.hpp>

namespace diorama::internal::content {

/// Which frame each beat shows. A beat is one showing of a frame, counted from the start without wrapping.
struct FrameOrder {
    int frames = 1;
    bool reversed = false;
    bool bounces = false;

    /// Beats before the order repeats.
    [[nodiscard]] double period() const { return bounces && frames > 1 ? 2.0 * (frames - 1) : frames; }

    [[nodiscard]] int frame(double beat) const;
};

/// When each beat of an animation begins.
class Timeline {
public:
    /// `clip` is null for a grid. Throws Error for a duration that is not above 0, or no frames.
    Timeline(const Animation& animation, const Clip* clip);

    [[nodiscard]] const FrameOrder& order() const { return order_; }

    /// Seconds to its end; infinite when it has none.
    [[nodiscard]] double length() const;

    /// Beyond an end, the beat that is held there.
    [[nodiscard]] double beat_at(double time) const;

private:
    /// Seconds that the first `beats` of a period take.
    [[nodiscard]] double own_time(double beats) const;
    [[nodiscard]] double own_beat(double time) const;

    FrameOrder order_;
    double beats_;                      ///< Infinite when it has no end.
    double duration_;                   ///< Of all the frames, where they are equal.
    std::span<const ClipFrame> uneven_; ///< The frames, where they keep their own durations.
};

} // namespace diorama::internal::content
