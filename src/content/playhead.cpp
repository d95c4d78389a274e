#include "content/playhead.hpp"

#include "content/boundary.hpp"
#include "content/grid_cell.hpp"
#include "draw/checks.hpp"
#include "draw/store.hpp"

#include <algorithm>

namespace diorama::internal::content {

Playhead::Playhead(Animation& animation, Sprite& sprite, const Resources& resources)
    : animation_(animation), sprite_(sprite), resources_(resources),
      sheet_(animation.clip.empty() || !sprite.texture ? nullptr : sheet_of(resources, sprite.texture)),
      clip_(sheet_ ? &sheet_->clip(animation.clip) : nullptr), timeline_(animation, clip_) {}

void Playhead::advance(double dt) {
    AnimationEvents& events = animation_.events;
    const bool sought = events.time_ != animation_.time;
    const double change = animation_.playing ? dt * animation_.speed : 0;
    const double length = timeline_.length();
    double from = animation_.time;
    double to = from + change;
    if (std::isnan(to)) {
        draw::require_finite("an animation's time and speed", {from, animation_.speed});
    }
    if (std::isfinite(length)) {
        // Time stops at an end, so that turning round there takes effect at once.
        from = std::clamp(from, 0.0, length);
        to = std::clamp(from + change, 0.0, length);
    }
    note_frames(timeline_.beat_at(from), timeline_.beat_at(to), sought);
    const double way = change != 0 ? change : animation_.speed;
    const bool at_end = way < 0 ? to <= slack(0) : to + slack(to) >= length;
    const bool ended = std::isfinite(length) && at_end && (change != 0 || (events.ended_ && !sought));
    events.finish_ = ended && (events.finish_ || sought || !events.ended_ || std::abs(to - from) > slack(to));
    events.ended_ = ended;
    events.time_ = animation_.time = to;
}

void Playhead::note_frames(double from, double to, bool sought) {
    AnimationEvents& events = animation_.events;
    const bool backward = to < from;
    if (sought ||
        (to != from && (events.count_ == 0 || (events.count_ > 1 && backward != events.backward_)))) {
        events.first_beat_ = sought ? from : from + (backward ? -1 : 1);
        events.count_ = 1;
    }
    events.last_beat_ = to;
    if (events.count_ != 0) {
        constexpr double uncountable = 1e15;
        events.count_ =
            static_cast<std::int64_t>(std::fmin(std::abs(to - events.first_beat_), uncountable)) + 1;
        events.backward_ = to < events.first_beat_;
    }
    events.frames_ = timeline_.order().frames;
    events.reversed_ = timeline_.order().reversed;
    events.bounces_ = timeline_.order().bounces;
}

void Playhead::show(bool y_up, OwnFit own) {
    const int frame = timeline_.order().frame(timeline_.beat_at(animation_.time));
    if (clip_ != nullptr) {
        fit_frame(sprite_, clip_->frames[frame].texture, resources_, y_up, own);
    } else if (sprite_.texture) {
        const draw::TextureSlot& texture = draw::Store::of(resources_)->texture(sprite_.texture);
        sprite_.frame = grid_cell(animation_, frame, texture.size, texture.largest);
    }
}

void Playhead::forget_events(Animation& animation) {
    animation.events.count_ = 0;
    animation.events.finish_ = false;
}

bool Playhead::finished(const Animation& animation) {
    return animation.events.ended_ && animation.events.time_ == animation.time;
}

} // namespace diorama::internal::content
