#pragma once

#include "shader/front/preprocessor.hpp"

namespace diorama::internal::shader {

/// Respells a shader's words so that GLSL 4.50, after the prelude, takes them as LÖVE would. Throws Error for
/// a word that names something which no backend has.
void respell_words(Source& source);

/// A message or a name, with its words as the user wrote them.
std::string as_written(std::string text);

} // namespace diorama::internal::shader
