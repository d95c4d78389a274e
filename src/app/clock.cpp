#include <diorama/app/clock.hpp>

#include "app/range_check.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace diorama {

using internal::app::require_within;

Clock::Clock(const ClockOptions& options) : options_(options) {
    require_within("fixed_step", options.fixed_step, 0.0001, 10);
    require_within("max_catch_up", options.max_catch_up, 0.0001, 10);
}

void Clock::advance(double real_seconds) {
    if (!(real_seconds >= 0)) {
        throw Error(fmt::format("a clock cannot advance by {} seconds", real_seconds));
    }
    unscaled_delta_ = std::min(real_seconds, options_.max_catch_up);
    const double passed = paused_ ? 0 : unscaled_delta_ * time_scale_;

    // Three frames of 1/180 s must make a step of 1/60 s, whichever way their sum rounds.
    constexpr double rounding = 1e-9;
    const double due = fraction_ + passed / options_.fixed_step;
    const double whole = std::floor(due + rounding);
    fraction_ = std::max(due - whole, 0.0);

    const int asked = std::exchange(steps_asked_, 0);
    steps_ = static_cast<int>(whole) + asked;
    delta_ = passed + asked * options_.fixed_step;
    total_steps_ += steps_;
}

void Clock::set_time_scale(double scale) {
    require_within("time_scale", scale, 0, 1000);
    time_scale_ = scale;
}

void Clock::single_step() {
    paused_ = true;
    ++steps_asked_;
}

} // namespace diorama
