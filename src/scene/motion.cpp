#include "scene/motion.hpp"

#include <cmath>
#include <cstring>

namespace diorama::internal::scene {
namespace {

/// A change of sign is a character turning round, which must not squash it flat on the way.
double scale_change(double from, double to) {
    return from * to < 0 ? 0 : to - from;
}

} // namespace

void Motion::jump(Index index) {
    if (index >= states_.size()) {
        last_.resize(index + 1);
        before_last_.resize(index + 1);
        states_.resize(index + 1);
    }
    if (states_[index] != State::jumped) {
        jumped_.push_back(index);
        states_[index] = State::jumped;
    }
}

void Motion::rest(const Pool& transforms, Index index) {
    const std::uint32_t slot = transforms.slot_of(index);
    resting_.resize(transforms.slot_count() + 1);
    resting_[slot] = 1;
    last_[index] = *static_cast<const Transform*>(transforms.at(slot));
}

void Motion::stir(const Pool& transforms, Index index) {
    if (const std::uint32_t slot = transforms.slot_of(index); slot < resting_.size()) {
        resting_[slot] = 0;
    }
}

void Motion::begin_step(const Pool& transforms) {
    for (const Index index : jumped_) {
        if (const void* now = transforms.find(index)) {
            last_[index] = *static_cast<const Transform*>(now);
        }
        states_[index] = State::still;
    }
    jumped_.clear();
}

void Motion::end_step(const Pool& transforms, bool continuous) {
    begin_step(transforms);
    const std::uint32_t count = transforms.slot_count();
    resting_.resize(count + 1); // The one past the end stops the search.
    for (std::uint32_t slot = 0; slot < count; ++slot) {
        if (resting_[slot] != 0) {
            const auto* next =
                static_cast<const std::uint8_t*>(std::memchr(&resting_[slot], 0, count + 1 - slot));
            slot = static_cast<std::uint32_t>(next - resting_.data()) - 1;
            continue;
        }
        const Index index = transforms.owner(slot);
        if (index == 0) {
            continue;
        }
        const Transform& now = *static_cast<const Transform*>(transforms.at(slot));
        const bool changed = now != last_[index];
        states_[index] = changed && continuous ? State::moved : State::still;
        if (changed) {
            before_last_[index] = last_[index];
            last_[index] = now;
        }
    }
}

Transform Motion::rewind(Index index, const Transform& now, double back) const {
    if (!moved(index)) {
        return now;
    }
    const Transform& from = before_last_[index];
    const Transform& to = last_[index];
    // The shorter way round, so that a wrap from 359 to 0 is one degree.
    const double turn = to.rotation.degrees() - from.rotation.degrees();
    const Angle shortest = degrees(std::abs(turn) <= 180 ? turn : std::remainder(turn, 360));
    const Vec2 growth{scale_change(from.scale.x, to.scale.x), scale_change(from.scale.y, to.scale.y)};
    return {now.position - (to.position - from.position) * back, now.rotation - shortest * back,
            now.scale - growth * back};
}

} // namespace diorama::internal::scene
