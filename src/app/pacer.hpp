#pragma once

#include <algorithm>
#include <chrono>

namespace diorama::internal::app {

/// Says when each frame may start.
class Pacer {
public:
    using Time = std::chrono::steady_clock::time_point;

    /// Counts from the last start, not from now, so that oversleeping does not lower the rate. A frame that
    /// is already late starts at once, and those after it do not hurry to make up for it.
    Time next_start(Time now, std::chrono::nanoseconds interval) {
        start_ = std::max(start_ + interval, now);
        return start_;
    }

private:
    Time start_;
};

} // namespace diorama::internal::app
