#pragma once

#include <diorama/core/rect.hpp>

namespace diorama::image {

/// Throws the Error that making an Image of this size would, and takes no memory.
void check_size(Size size);

} // namespace diorama::image
