#pragma once

#include "shader/spirv/module.hpp"

namespace diorama::internal::shader {

/// Throws Error, with no file, for a module that would be too large or too deep with every call inlined. The
/// time to optimise or validate one grows much faster than either. The module need not be valid.
void check_inlined_size(const Module& module);

} // namespace diorama::internal::shader
