#include "content/map_move.hpp"

namespace diorama::internal::content {

void MapMove::apply(TileMap& map) const {
    MapInfo& info = map.info();
    std::vector<Tileset> tilesets(info.tilesets.all().begin(), info.tilesets.all().end());
    for (Tileset& tileset : tilesets) {
        apply(tileset);
    }
    info.tilesets = Tilesets(resources, std::move(tilesets));
    apply(info.properties);
    for (MapLayer& layer : map.layers()) {
        if (layer.tiles) {
            apply(*layer.tiles, info.tilesets);
        }
        for (MapObject& object : layer.objects) {
            apply(object);
        }
        for (Sprite& picture : layer.pictures) {
            picture.texture = moved(picture.texture);
        }
        apply(layer.properties);
    }
}

void MapMove::apply(MapObject& object) const {
    apply(object.picture);
    apply(object.properties);
}

void MapMove::apply(MapProperties& properties) const {
    for (MapProperty& property : properties.items) {
        apply(property.value);
    }
}

void MapMove::apply(MapValue& value) const {
    if (auto* picture = std::get_if<MapPicture>(&value.data)) {
        picture->texture = moved(picture->texture);
    } else if (auto* members = std::get_if<MapProperties>(&value.data)) {
        apply(*members);
    } else if (auto* list = std::get_if<std::vector<MapValue>>(&value.data)) {
        for (MapValue& item : *list) {
            apply(item);
        }
    }
}

void MapMove::apply(Tileset& tileset) const {
    tileset.texture = moved(tileset.texture);
    apply(tileset.properties);
    for (auto& [number, tile] : tileset.tiles) {
        apply(tile.picture);
        apply(tile.properties);
        for (MapObject& shape : tile.shapes) {
            apply(shape);
        }
    }
}

void MapMove::apply(std::optional<MapPicture>& picture) const {
    if (picture) {
        picture->texture = moved(picture->texture);
    }
}

} // namespace diorama::internal::content
