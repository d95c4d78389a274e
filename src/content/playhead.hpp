#pragma once

#include "content/frame_fit.hpp"
#include "content/timeline.hpp"

namespace diorama::internal::content {

/// An Animation joined to the sprite that it drives: the parts of Animation::step(), for a Scene to arrange.
class Playhead {
public:
    /// Throws Error when the sprite's texture has no such clip.
    Playhead(Animation& animation, Sprite& sprite, const Resources& resources);

    /// Moves on, and adds what happens to the animation's events.
    void advance(double dt);

    /// Sets the sprite's frame. The arguments are as for fit_frame().
    void show(bool y_up = false, OwnFit own = {});

    static void forget_events(Animation& animation);

    /// Says that the time was set. The events stay, since a game may be reading them.
    static void jump(Animation& animation) { animation.events.time_.reset(); }

    [[nodiscard]] static bool finished(const Animation& animation);

private:
    void note_frames(double from, double to, bool sought);

    Animation& animation_;
    Sprite& sprite_;
    const Resources& resources_;
    std::shared_ptr<const Sheet> sheet_;
    const Clip* clip_;
    Timeline timeline_;
};

} // namespace diorama::internal::content
