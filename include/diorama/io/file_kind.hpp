#pragma once

#include <cstdint>
#include <filesystem>

namespace diorama {

enum class FileKind : std::uint8_t { scene, map, image, font, aseprite, atlas };

/// Which loader a file is for, going by its content. Throws Error when it is for none, or cannot be read.
FileKind file_kind(const std::filesystem::path& path);

} // namespace diorama
