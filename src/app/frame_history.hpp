#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace diorama::internal::app {

/// Where one frame's time went, in milliseconds.
struct Timing {
    double frame = 0;
    double build = 0;
    double plan = 0;
    double draw = 0;
    double gpu = 0;
};

/// The timings of the latest frames.
class FrameHistory {
public:
    static constexpr std::size_t length = 105;

    void add(const Timing& timing) {
        timings_[count_++ % length] = timing;
        ++pending_;
        sum_.frame += timing.frame;
        sum_.build += timing.build;
        sum_.plan += timing.plan;
        sum_.draw += timing.draw;
        sum_.gpu += timing.gpu;
        if (sum_.frame >= 250 || mean_.frame == 0) {
            mean_ = {sum_.frame / pending_, sum_.build / pending_, sum_.plan / pending_, sum_.draw / pending_,
                     sum_.gpu / pending_};
            sum_ = {};
            pending_ = 0;
        }
    }

    /// From the oldest at 0 to the newest at length - 1. Frames before the first took no time.
    [[nodiscard]] const Timing& operator[](std::size_t place) const {
        return timings_[(count_ + place) % length];
    }

    /// Over the last whole quarter of a second; until there is one, the first frame's.
    [[nodiscard]] const Timing& mean() const { return mean_; }

    [[nodiscard]] double longest_frame() const {
        return std::ranges::max(timings_, {}, &Timing::frame).frame;
    }

private:
    std::array<Timing, length> timings_{};
    std::size_t count_ = 0;
    Timing sum_;
    double pending_ = 0;
    Timing mean_;
};

} // namespace diorama::internal::app
