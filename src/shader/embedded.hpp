#pragma once

#include <string_view>

namespace diorama::internal::shader {

/// The text of one of this module's .glsl files, such as "built_in/blur.glsl". Empty when there is none.
std::string_view embedded_file(std::string_view path);

} // namespace diorama::internal::shader
