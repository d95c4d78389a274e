#pragma once

#include "document.hpp"

namespace diorama::cli {

/// A Tiled map, or a level of an LDtk project: the first when `level` is empty.
std::unique_ptr<Document> open_map(const std::filesystem::path& path, std::string_view level, Assets& assets);

} // namespace diorama::cli
