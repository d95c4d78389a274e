#pragma once

#include "document.hpp"

namespace diorama::cli {

/// A scene file. Its layers are the scene's own, by name or number, and those of the maps in it.
std::unique_ptr<Document> open_scene(const std::filesystem::path& path, Assets& assets);

} // namespace diorama::cli
