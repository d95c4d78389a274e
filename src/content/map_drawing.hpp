#pragma once

#include <diorama/content/tile_map.hpp>

namespace diorama::internal::content {

/// Whether +y is up the picture for a draw in this style.
bool points_up(const Frame& frame, const Style& style);

/// An offset in a map, whose y runs down, as one in the world.
inline Vec2 upright(Vec2 offset, bool y_up) {
    return {offset.x, y_up ? -offset.y : offset.y};
}

/// The picture of `shown` in the place and at the size of `tile`, from its cell's top-left corner.
Sprite cell_sprite(const MapTile& tile, std::uint32_t shown, const Tilesets& tilesets, Vec2 cell_size);

inline bool has_picture(const MapObject& object) {
    return object.tile && object.size.x != 0 && object.size.y != 0;
}

/// The same for a tile object. Its position, which it sorts by, is the middle of the bottom of its bounds.
Sprite object_sprite(const MapObject& object, std::uint32_t shown, const Tilesets& tilesets);

/// Draws all that is on a layer with its (0, 0) at `place`. The style has the layer's settings in it.
void draw_map_layer(const MapLayer& layer, const Tilesets& tilesets, Frame& frame, const Affine& place,
                    const Style& style);

} // namespace diorama::internal::content
