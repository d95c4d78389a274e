#include <diorama/content/animation.hpp>

#include "content/playhead.hpp"
#include "draw/checks.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace diorama {

using namespace internal;

AnimationEvent AnimationEvents::operator[](std::int64_t place) const {
    const content::FrameOrder order{frames_, reversed_, bounces_};
    if (place >= count_) {
        return {AnimationEvent::Kind::finish, order.frame(last_beat_)};
    }
    return {AnimationEvent::Kind::frame,
            order.frame(first_beat_ + static_cast<double>(backward_ ? -place : place))};
}

void Animation::play() {
    if (finished()) {
        // A time past the end counts as the end.
        seek(speed < 0 ? std::numeric_limits<double>::max() : 0);
    }
    playing = true;
}

void Animation::play(std::string_view name) {
    if (clip != name) {
        clip = name;
        seek(0);
    }
    playing = true;
}

void Animation::seek(double seconds) {
    draw::require_finite("the time to seek to", {seconds});
    time = seconds;
    content::Playhead::jump(*this);
}

bool Animation::finished() const {
    return content::Playhead::finished(*this);
}

void Animation::step(double dt, Sprite& sprite, const Resources& resources) {
    draw::require_not_negative("a step", {dt});
    content::Playhead playhead(*this, sprite, resources);
    content::Playhead::forget_events(*this);
    playhead.advance(dt);
    playhead.show();
}

int Animation::index() const {
    const content::Timeline timeline(*this, nullptr);
    return timeline.order().frame(timeline.beat_at(time));
}

int Animation::index(const Clip& played) const {
    const content::Timeline timeline(*this, &played);
    return timeline.order().frame(timeline.beat_at(time));
}

PixelRect Animation::cell(int frame, Size texture) const {
    const std::int64_t across = std::int64_t{frame_size.width} + spacing;
    const std::int64_t down = std::int64_t{frame_size.height} + spacing;
    if (frame_size.empty() || spacing < 0) {
        throw Error({}, "frame_size", "an animation needs a frame size of at least 1 x 1, and no overlap");
    }
    const std::int64_t columns =
        std::max<std::int64_t>((std::int64_t{texture.width} - margin + spacing) / across, 1);
    const std::int64_t number = std::int64_t{first} + frame;
    const std::int64_t line = row + number / columns;
    const Rect texels(margin + number % columns * across,
                      margin + static_cast<double>(line) * static_cast<double>(down), frame_size.width,
                      frame_size.height);
    if (texels.x < 0 || texels.y < 0 || texels.max().x > texture.width || texels.max().y > texture.height) {
        throw Error(fmt::format("frame {}, at [{}, {}, {}, {}], leaves the texture [0, 0, {}, {}]", frame,
                                texels.x, texels.y, texels.width, texels.height, texture.width,
                                texture.height));
    }
    return {static_cast<int>(texels.x), static_cast<int>(texels.y), frame_size.width, frame_size.height};
}

} // namespace diorama
