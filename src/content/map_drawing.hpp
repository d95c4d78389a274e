#pragma once

#include <diorama/content/tile_map.hpp>

namespace diorama::internal::content {

/// Whether +y is up the picture for a draw in this style.
bool points_up(const Frame& frame, const Style& style);

/// An offset in a map, whose y runs down, as one in the world.
inline Vec2 upright(Vec2 offset, bool y_up) {
    return {offset.x, y_up ? -offset.y : offset.y};
}

/// Draws all that is on a layer with its (0, 0) at `place`. The style has the layer's settings in it.
void draw_map_layer(const MapLayer& layer, const Tilesets& tilesets, Frame& frame, const Affine& place,
                    const Style& style);

} // namespace diorama::internal::content
