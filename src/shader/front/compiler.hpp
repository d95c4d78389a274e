#pragma once

#include "shader/front/translation.hpp"

namespace diorama::internal::shader {

/// A program with its uniforms, defaults and images, and SPIR-V as glslang makes it.
Program compile_translation(const Translation& translation, const Files& files);

} // namespace diorama::internal::shader
