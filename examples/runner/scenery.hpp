#pragma once

#include "art.hpp"
#include "world.hpp"

#include <diorama/draw/effect.hpp>
#include <diorama/draw/frame.hpp>
#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/draw/tile_grid.hpp>

namespace runner {

/// The coast: the distance, the rock and what grows on it, the hidden cave and the sea.
class Scenery {
public:
    Scenery(const Art& art, const Level& level);

    /// Set the frame's camera first.
    void draw(Frame& frame, const Art& art);

    /// Draws the rock that hides the cave, but for a hole around `viewer`. At an `opening` of 0 there is
    /// none.
    void draw_cave(Frame& frame, const Art& art, Vec2 viewer, double opening) const;

private:
    void draw_sea(Frame& frame);

    std::vector<Sprite> backdrops_;
    SpriteChunk props_;
    std::vector<Vec2> kelp_;
    TileGrid rock_;
    TileGrid cave_;
    Effect water_;
};

} // namespace runner
