#pragma once

#include "shader/program.hpp"
#include "shader/spirv/module.hpp"

namespace diorama::internal::shader {

/// Throws Error, with no file, for a valid module that is not what Program::spirv promises, or that a backend
/// cannot run. Sets `read` in the program's images.
void vet(const Module& module, Program& program);

} // namespace diorama::internal::shader
