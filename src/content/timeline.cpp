#include "content/timeline.hpp"

#include "content/boundary.hpp"
#include "draw/checks.hpp"

#include <diorama/core/error.hpp>

#include <algorithm>
#include <limits>

namespace diorama::internal::content {

int FrameOrder::frame(double beat) const {
    const double last = frames - 1;
    const double place = wrapped(beat, period());
    const double forward = place <= last ? place : 2 * last - place;
    return static_cast<int>(reversed ? last - forward : forward);
}

Timeline::Timeline(const Animation& animation, const Clip* clip)
    : order_{clip != nullptr ? static_cast<int>(clip->frames.size()) : animation.frames},
      beats_(std::numeric_limits<double>::infinity()), duration_(animation.duration.value_or(1)) {
    if (order_.frames < 1) {
        throw Error({}, "frames", "an animation needs at least one");
    }
    draw::require_positive("an animation's duration", {duration_});
    int passes = 0;
    if (clip != nullptr) {
        using enum ClipDirection;
        order_.reversed = clip->direction == reverse || clip->direction == ping_pong_reverse;
        order_.bounces = clip->direction == ping_pong || clip->direction == ping_pong_reverse;
        passes = animation.loop ? 0 : clip->repeat;
        if (!animation.duration) {
            uneven_ = clip->frames;
        }
    }
    if (animation.loop == Loop::once) {
        passes = order_.bounces ? 2 : 1;
    }
    order_.bounces = order_.bounces || animation.loop == Loop::ping_pong;
    if (passes > 0) {
        const bool shared_ends = order_.bounces && order_.frames > 1;
        beats_ =
            shared_ends ? passes * (order_.frames - 1.0) + 1 : passes * static_cast<double>(order_.frames);
    }
}

double Timeline::own_time(double beats) const {
    double time = 0;
    for (int beat = 0; beat < beats; ++beat) {
        time += uneven_[order_.frame(beat)].duration;
    }
    return time;
}

double Timeline::own_beat(double time) const {
    const double period = order_.period();
    const double cycle = own_time(period);
    const double cycles = std::floor(time / cycle);
    double left = time - cycles * cycle;
    int beat = 0;
    for (; beat + 1 < period; ++beat) {
        left -= uneven_[order_.frame(beat)].duration;
        if (left < 0) {
            break;
        }
    }
    return cycles * period + beat;
}

double Timeline::length() const {
    if (uneven_.empty() || std::isinf(beats_)) {
        return beats_ * duration_ / order_.frames;
    }
    const double period = order_.period();
    return std::floor(beats_ / period) * own_time(period) + own_time(std::fmod(beats_, period));
}

double Timeline::beat_at(double time) const {
    const double late = time + slack(time);
    const double beat = uneven_.empty() ? std::floor(late * order_.frames / duration_) : own_beat(late);
    return std::isinf(beats_) ? beat : std::fmin(std::fmax(beat, 0), beats_ - 1);
}

} // namespace diorama::internal::content
