#pragma once

#include <diorama/content/map_casters.hpp>
#include <diorama/content/tile_map.hpp>
#include <diorama/draw/style.hpp>

#include <filesystem>
#include <vector>

namespace diorama {

/// A TileMap with its top-left corner at its entity's position: the scene file's `tilemap`.
struct SceneTileMap {
    TileMap map{};
    std::filesystem::path file{}; ///< Where the map came from. Saving writes this, and never the cells.
    /// The map's i-th layer goes on `style.layer + i` unless it is named here.
    std::vector<LayerRoute> layers{};
    Style style{.layer = layer::terrain};
    std::string level{}; ///< Which level of an LDtk project `file` means; the first when empty.
    std::vector<std::string> shadow_layers{}; ///< The map's layers, or groups, whose tiles cast shadows.
    std::optional<double> shadow_height{};    ///< Of those tiles; endless by default.
    MapCasters casters{};                     ///< Kept by the scene from frame to frame.
};

} // namespace diorama
