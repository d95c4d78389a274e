#pragma once

#include <diorama/draw/tile_grid.hpp>

#include <functional>

namespace diorama::internal::draw {

/// The handle that a texture has in the Resources that it was moved to.
using TextureMoves = std::function<TextureId(TextureId)>;

struct GridMove {
    /// Makes a grid belong to the Resources that its textures were moved to. It costs nothing for each cell.
    static void apply(TileGrid& grid, const Resources& resources, const TextureMoves& moved);
};

} // namespace diorama::internal::draw
