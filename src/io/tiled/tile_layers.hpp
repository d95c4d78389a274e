#pragma once

#include "io/tiled/geometry.hpp"
#include "io/tiled/tilesets.hpp"

namespace diorama::internal::io::tiled {

/// Refuses a map whose layers would take more than limits::tile_cells, before any is read.
void check_cell_count(const Element& map, const TileLayerOptions& options);

/// The cells of a <layer>. It tells `geometry` of those that it uses.
TileLayer read_tile_layer(const Element& layer, Geometry& geometry, const MapTilesets& tilesets,
                          Sources& sources);

} // namespace diorama::internal::io::tiled
