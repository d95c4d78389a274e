#pragma once

#include <diorama/image/image.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace diorama {

enum class ImageFormat : std::uint8_t { png, jpeg, webp };

/// The format that a file's first bytes announce; none when they announce no image.
[[nodiscard]] std::optional<ImageFormat> image_format(std::string_view bytes);

/// Reads a PNG, JPEG or WebP file, whatever its extension. Gamma, colour profiles and orientation tags are
/// ignored. Throws Error for a file that is damaged, cut short or past limits::picture_side.
Image load_image(const std::filesystem::path& path);

/// As load_image(), from memory. Errors give `name` as the file.
Image decode_image(std::string_view bytes, std::string_view name = {});

/// The bytes of a PNG file that holds exactly these pixels.
std::string encode_png(const Image& image);

/// Writes a PNG file, whole or not at all.
void save_png(const Image& image, const std::filesystem::path& path);

} // namespace diorama
