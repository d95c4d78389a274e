#pragma once

#include "art.hpp"
#include "world.hpp"

#include <diorama/content/particles.hpp>
#include <diorama/content/trail.hpp>

#include <array>

namespace runner {

/// The particles and trails that the World's events leave behind. They change nothing in the game.
class Effects {
public:
    explicit Effects(const Art& art);

    /// Call it after each of the World's steps. `camera` is the middle of the view.
    void step(const World& world, Vec2 camera, double dt);

    /// Draws them as they were `back` seconds before the end of that step.
    void draw(Frame& frame, double back) const;

private:
    /// One emitter serves all the events of a kind, wherever they happen.
    struct Spray {
        int count = 0; ///< For each event.
        Particles particles;
    };

    std::array<Spray, 6> sprays_; ///< In the order of Event::Kind.
    Particles petals_;
    Trail scarf_;
    Trail streak_;
    Vec2 neck_;
    double time_ = 0;
};

} // namespace runner
