#pragma once

#include <diorama/image/image.hpp>

#include <string_view>

/// Each throws an Error that gives only the cause.
namespace diorama::internal::image {

Image decode_png(std::string_view bytes);
Image decode_jpeg(std::string_view bytes);
Image decode_webp(std::string_view bytes);

/// What each decodes to. A file that is cut short or past the limit is refused here, and takes no memory.
Size png_size(std::string_view bytes);
Size jpeg_size(std::string_view bytes);
Size webp_size(std::string_view bytes);

} // namespace diorama::internal::image
