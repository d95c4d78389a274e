#pragma once

#include "io/ldtk/project.hpp"

#include <diorama/content/tile_layer.hpp>

namespace diorama::internal::io::ldtk {

/// Counts a level's cells, and refuses more than limits::tile_cells.
class CellCount {
public:
    void add(const Node& layer, std::int64_t cells);

private:
    std::int64_t cells_ = 0;
};

/// The columns and rows of a layer.
Size size_in_cells(const Node& layer);

/// The tiles and values of a Tiles, AutoLayer or IntGrid layer. Tiles that lie wholly outside `shown`, which
/// is in the layer's pixels, are left out. The room that stacks take is added to `count`.
TileLayer read_tile_layer(const Node& layer, const Rect& shown, const Project& project, CellCount& count);

} // namespace diorama::internal::io::ldtk
