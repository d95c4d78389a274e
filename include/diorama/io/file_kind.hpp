#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace diorama {

enum class FileKind : std::uint8_t { scene, map, image, font, aseprite, atlas };

/// Which loader a file is for, going by its content. Throws Error when it is for none, or cannot be read.
FileKind file_kind(const std::filesystem::path& path);

/// The same for a file that has been read.
FileKind file_kind(std::string_view bytes, const std::filesystem::path& path);

} // namespace diorama
