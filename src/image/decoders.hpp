#pragma once

#include <diorama/image/image.hpp>

#include <string_view>

/// Each throws an Error that gives only the cause.
namespace diorama::image {

Image decode_png(std::string_view bytes);
Image decode_jpeg(std::string_view bytes);
Image decode_webp(std::string_view bytes);

} // namespace diorama::image
