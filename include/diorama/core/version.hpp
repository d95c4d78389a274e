#pragma once

#include <string_view>

/// The version of these headers. A program written for one compiles and works with any later one, in which a
/// struct may have more fields, an enum more values and a variant more types, each after those that it had.
/// What is in `detail` or `internal`, the sizes of types and the wording of messages are not kept.
#define DIORAMA_VERSION_MAJOR 1
#define DIORAMA_VERSION_MINOR 0
#define DIORAMA_VERSION_PATCH 0

namespace diorama {

/// The version of the library that is linked, such as "1.0.0".
[[nodiscard]] std::string_view version();

} // namespace diorama
