#pragma once

#include "art.hpp"
#include "world.hpp"

#include <diorama/content/text.hpp>
#include <diorama/draw/frame.hpp>

namespace runner {

/// The hearts, the count of gems, and the words at the start and the end.
class Hud {
public:
    explicit Hud(const Art& art);

    void draw(Frame& frame, const Art& art, const World& world);

private:
    // A Text is laid out again only when it changes, so each is kept.
    Text count_;
    Text heading_;
    Text note_;
};

} // namespace runner
