#pragma once

#include "shader/program.hpp"

#include <string>
#include <string_view>

/// A program as a file: a SPIR-V module whose OpSourceExtension instructions hold all else, a line each.
namespace diorama::internal::shader {

bool is_spirv(std::string_view bytes);

/// From a program whose SPIR-V has been optimised.
std::string save_program(const Program& program);

/// Checks everything, since the bytes may be anyone's. The program has no name. Throws Error, with no file.
Program load_program(std::string_view bytes);

} // namespace diorama::internal::shader
