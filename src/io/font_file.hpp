#pragma once

#include <diorama/content/font.hpp>
#include <diorama/draw/texture.hpp>
#include <diorama/image/image.hpp>

#include <filesystem>
#include <functional>
#include <string_view>

namespace diorama::io {

/// Whether a file's name or bytes announce a font of any kind.
bool looks_like_font(std::string_view bytes, const std::filesystem::path& file);

/// Gives the picture that a BMFont names.
using LoadPage = std::function<Image(std::string_view reference)>;

/// Reads a font of any kind from memory. Errors give `file`.
Font read_font(std::string bytes, const std::filesystem::path& file, Filter filter,
               const LoadPage& load_page);

} // namespace diorama::io
