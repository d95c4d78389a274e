#pragma once

#include <diorama/content/font.hpp>
#include <diorama/draw/texture.hpp>
#include <diorama/image/image.hpp>

#include <filesystem>
#include <functional>
#include <string_view>

namespace diorama::internal::io {

/// Whether a file's name or bytes announce a font of any kind.
bool looks_like_font(std::string_view bytes, const std::filesystem::path& file);

/// An image's file, not yet decoded.
struct PageFile {
    std::filesystem::path path;
    std::string bytes;
};

/// Gives the image that a BMFont names.
using LoadPage = std::function<PageFile(std::string_view reference)>;

/// Reads a font of any kind from memory. Errors give `file`.
Font read_font(std::string bytes, const std::filesystem::path& file, Filter filter,
               const LoadPage& load_page);

} // namespace diorama::internal::io
