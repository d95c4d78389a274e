#pragma once

#include "io/ldtk/node.hpp"
#include "io/map_context.hpp"

#include <diorama/content/tile_map.hpp>

namespace diorama::internal::io::ldtk {

/// Whether a file is a project, or a level that was saved apart from one.
bool is_ldtk(const Document& document);

/// The level of that name; the first when it is empty. A level's own file is opened through its project.
TileMap import_level(const Document& document, std::string_view name, const MapContext& context);

} // namespace diorama::internal::io::ldtk
