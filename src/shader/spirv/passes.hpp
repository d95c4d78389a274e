#pragma once

#include "shader/spirv/module.hpp"

/// What SPIRV-Tools does for us. Each throws Error, with no file.
namespace diorama::internal::shader {

/// Makes glslang's output one function in SSA form, in which every variable starts as zero. Floating-point
/// work is neither fused nor reordered, here or by a driver.
Words optimise(Module module);

void validate(const Words& words);

/// Holds every index into an array, a matrix or a vector in memory within its bounds.
Words clamp_indices(const Words& words);

std::string name_of(spv::Op op);

} // namespace diorama::internal::shader
