#include "content/map_drawing.hpp"

#include <diorama/content/tile_map.hpp>

namespace diorama {

using namespace internal;

namespace {

/// Takes a sprite's texels, from its frame's top-left, to where they are drawn.
Affine texel_place(const Sprite& sprite) {
    const Vec2 flipped{sprite.flip_x ? 1 : 0, sprite.flip_y ? 1 : 0};
    const Vec2 texel = *sprite.size / sprite.frame->size().vec();
    return Affine(Transform{sprite.position, sprite.rotation}) *
           Transform{.position = (flipped - sprite.pivot) * *sprite.size,
                     .scale = texel * (Vec2(1, 1) - flipped * 2)};
}

void add_shapes(const TileInfo& tile, const Affine& place, std::vector<MapObject>& shapes) {
    for (const MapObject& own : tile.shapes) {
        const Affine whole = place * own.place();
        MapObject& shape = shapes.emplace_back(own);
        shape.position = whole.position.xy();
        shape.rotation = {};
        shape.slant = {whole.x_axis, whole.y_axis, {}};
    }
}

void add_cell(const TileLayer& tiles, Cell cell, const Tilesets& tilesets, const Affine& place,
              std::vector<MapObject>& shapes) {
    const CellLayout& layout = tiles.layout();
    for (const MapTile& tile : tiles.stack(cell)) {
        if (const TileInfo& info = tilesets.info(tile.id); !info.shapes.empty()) {
            const Sprite sprite = content::cell_sprite(tile, tile.id, tilesets, layout.cell_size);
            add_shapes(info, place * Transform{layout.corner(cell)} * texel_place(sprite), shapes);
        }
    }
}

} // namespace

std::vector<MapObject> TileMap::tile_shapes(std::string_view name) const {
    const Tilesets& tilesets = info_.tilesets;
    std::vector<MapObject> shapes;
    for (const std::size_t index : layers_within(name)) {
        const MapLayer& layer = layers_[index];
        const Affine place = layer_place(layer);
        for (const PixelRect& chunk : layer.tiles ? layer.tiles->chunks() : std::vector<PixelRect>()) {
            for (int y = chunk.y; y < chunk.bottom(); ++y) {
                for (int x = chunk.x; x < chunk.right(); ++x) {
                    add_cell(*layer.tiles, {x, y}, tilesets, place, shapes);
                }
            }
        }
        for (const MapObject& object : layer.objects) {
            if (content::has_picture(object)) {
                const Sprite sprite = content::object_sprite(object, object.tile.id, tilesets);
                add_shapes(tilesets.info(object.tile.id), place * texel_place(sprite), shapes);
            }
        }
    }
    return shapes;
}

} // namespace diorama
