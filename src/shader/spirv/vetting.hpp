#pragma once

#include "shader/program.hpp"
#include "shader/spirv/module.hpp"

/// Each of these throws Error, with no file.
namespace diorama::shader {

/// Refuses a module that would be too large with every call inlined. It need not be valid.
void check_inlined_size(const Module& module);

/// Refuses a valid module that is not what Program::spirv promises, or that a backend cannot run. Sets `read`
/// in the program's images.
void vet(const Module& module, Program& program);

} // namespace diorama::shader
