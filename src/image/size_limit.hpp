#pragma once

#include <diorama/core/rect.hpp>

#include <string_view>

namespace diorama::internal::image {

/// Throws the Error that making an Image of this size would, and takes no memory.
void check_size(Size size);

/// The size of what decode_image() would give, from the file's header. Its errors are that call's.
Size decoded_size(std::string_view bytes, std::string_view name);

} // namespace diorama::internal::image
