#pragma once

#include "shader/front/macros.hpp"

namespace diorama::internal::shader {

/// Whether the expression after an #if or #elif at `place` is true. A name that is no macro is 0.
bool condition_holds(TokenSpan expression, Place place, Macros& macros, const Files& files);

} // namespace diorama::internal::shader
