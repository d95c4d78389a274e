#pragma once

#include <string_view>

/// The version of these headers. A program written for one works with any later one.
#define DIORAMA_VERSION_MAJOR 1
#define DIORAMA_VERSION_MINOR 0
#define DIORAMA_VERSION_PATCH 0

namespace diorama {

/// The version of the library that is linked, such as "1.0.0".
std::string_view version();

} // namespace diorama
