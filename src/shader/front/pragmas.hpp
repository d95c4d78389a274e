#pragma once

#include "shader/front/preprocessor.hpp"
#include "shader/program.hpp"

namespace diorama::internal::shader {

/// Sets a program's alpha, growth and steps. Its uniforms must be there. Other compilers' pragmas are
/// ignored.
void obey_pragmas(const Source& source, Program& program);

} // namespace diorama::internal::shader
