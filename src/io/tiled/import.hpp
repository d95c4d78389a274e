#pragma once

#include "io/map_context.hpp"
#include "io/tiled/element.hpp"

#include <diorama/content/tile_map.hpp>

namespace diorama::internal::io::tiled {

TileMap import_map(const Element& root, const MapContext& context);

} // namespace diorama::internal::io::tiled
