#pragma once

#include "io/map_context.hpp"

#include <diorama/content/tile_map.hpp>

namespace diorama::internal::io {

/// Reads a Tiled map of either syntax, or one level of an LDtk project: the first when `level` is empty.
/// `path` is only for messages and for finding the files that the bytes name.
TileMap import_map(std::string_view bytes, const std::filesystem::path& path, std::string_view level,
                   const MapContext& context);

/// A file that a property names, which need not exist.
std::filesystem::path property_path(const std::filesystem::path& folder, std::string_view reference);

} // namespace diorama::internal::io
