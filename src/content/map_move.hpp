#pragma once

#include "draw/grid_move.hpp"

#include <diorama/content/tile_map.hpp>

namespace diorama::internal::content {

/// Makes a map belong to the Resources that its textures were moved to. It costs nothing for each cell.
struct MapMove {
    const Resources& resources;
    draw::TextureMoves moved;

    /// All its tile layers must have the map's own tilesets.
    void apply(TileMap& map) const;

private:
    void apply(TileLayer& layer, const Tilesets& tilesets) const;
    void apply(MapObject& object) const;
    void apply(MapProperties& properties) const;
    void apply(MapValue& value) const;
    void apply(Tileset& tileset) const;
    void apply(std::optional<MapPicture>& picture) const;
};

} // namespace diorama::internal::content
