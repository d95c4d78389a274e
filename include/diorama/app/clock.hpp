#pragma once

namespace diorama {

struct ClockOptions {
    double fixed_step = 1.0 / 60; ///< Seconds of game time in a fixed step, from 0.0001 to 10.
    /// The most real seconds that one frame makes up for, at most 10. After a longer stall the game falls
    /// behind, so that slow steps cannot ask for ever more steps.
    double max_catch_up = 0.25;
};

/// Turns real time into game time and fixed steps. It reads no clock itself; an App advances its own.
class Clock {
public:
    /// Throws Error for options out of range.
    explicit Clock(const ClockOptions& options = {});

    /// Starts a frame, `real_seconds` after the one before.
    void advance(double real_seconds);

    /// Fixed steps due in this frame, often 0 or 1.
    [[nodiscard]] int steps() const { return steps_; }
    [[nodiscard]] double fixed_step() const { return options_.fixed_step; }

    /// Game time left over after the last fixed step, as a fraction of one: at least 0 and under 1.
    [[nodiscard]] double interpolation() const { return fraction_; }

    /// Game seconds since the last frame: capped, scaled, and 0 while paused.
    [[nodiscard]] double delta() const { return delta_; }

    /// Seconds since the last frame: capped, but neither scaled nor paused.
    [[nodiscard]] double unscaled_delta() const { return unscaled_delta_; }

    /// Game seconds since the start.
    [[nodiscard]] double time() const { return (total_steps_ + fraction_) * options_.fixed_step; }

    /// Game seconds to a real second, from 0 to 1000. It changes how often fixed steps come, not their
    /// length.
    [[nodiscard]] double time_scale() const { return time_scale_; }
    void set_time_scale(double scale);

    [[nodiscard]] bool paused() const { return paused_; }
    void set_paused(bool paused) { paused_ = paused; }

    /// Pauses, and has the next frame run one fixed step for each call.
    void single_step();

private:
    ClockOptions options_;
    double time_scale_ = 1;
    bool paused_ = false;
    int steps_asked_ = 0;
    int steps_ = 0;
    double total_steps_ = 0;
    double fraction_ = 0;
    double delta_ = 0;
    double unscaled_delta_ = 0;
};

} // namespace diorama
