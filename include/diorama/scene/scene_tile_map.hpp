#pragma once

#include <diorama/content/tile_map.hpp>
#include <diorama/draw/style.hpp>

#include <filesystem>
#include <vector>

namespace diorama {

/// A TileMap with its top-left corner at its entity's position: the scene file's `tilemap`.
struct SceneTileMap {
    TileMap map;
    std::filesystem::path file;     ///< Where the map came from. Saving writes this, and never the cells.
    std::vector<LayerRoute> layers; ///< The map's i-th layer goes on `layer + i` unless it is named here.

    // As in Style.
    Color color;
    std::int32_t layer = layer::terrain;
    std::int16_t order = 0;
    MaterialId material;
    std::optional<Space> space;
    Vec2 parallax{1, 1};
    Masked masked = Masked::none;
    Vec2 sort_offset;
    SortKey sort_key;
    std::optional<Rect> clip;

    /// The fields that it shares with every other draw.
    [[nodiscard]] constexpr Style style() const {
        return {color, layer, order, material, space, parallax, masked, sort_offset, sort_key, clip};
    }
};

} // namespace diorama
