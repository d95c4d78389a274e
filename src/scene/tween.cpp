#include <diorama/scene/tween.hpp>

#include "content/boundary.hpp"
#include "scene/property.hpp"

#include <diorama/core/error.hpp>

#include <algorithm>

namespace diorama {

using namespace internal;

namespace {

/// Where in its cycle a tween is.
double place_in_cycle(double time, double cycle, Loop loop) {
    if (loop == Loop::once || cycle <= 0) {
        return time;
    }
    if (loop == Loop::ping_pong) {
        const double place = content::wrapped(time, 2 * cycle);
        return place <= cycle ? place : 2 * cycle - place;
    }
    const double place = content::wrapped(time, cycle);
    return place + content::slack(time) >= cycle ? 0 : place;
}

} // namespace

TweenValue Tween::value() const {
    if (keys.empty()) {
        throw Error("a tween needs at least one key");
    }
    const double place = place_in_cycle(time, keys.back().time, loop);
    const auto next = std::ranges::upper_bound(keys, place + content::slack(time), {}, &TweenKey::time);
    if (next == keys.begin()) {
        return next->value;
    }
    const TweenKey& previous = *(next - 1);
    if (next == keys.end()) {
        return previous.value;
    }
    const double fraction = eased(ease, (place - previous.time) / (next->time - previous.time));
    const auto from = scene::all_parts(previous.value);
    const auto to = scene::all_parts(next->value);
    TweenValue result;
    result.count = std::max(previous.value.count, next->value.count);
    for (int i = 0; i < result.count; ++i) {
        result.parts.at(i) = from.at(i) + (to.at(i) - from.at(i)) * fraction;
    }
    return result;
}

bool Tween::finished() const {
    return loop == Loop::once && (keys.empty() || time + content::slack(time) >= keys.back().time);
}

} // namespace diorama
