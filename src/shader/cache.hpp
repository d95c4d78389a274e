#pragma once

#include "shader/program.hpp"

#include <functional>
#include <memory>
#include <string>

namespace diorama::internal::shader {

inline constexpr std::size_t cached_programs = 64;

/// The program that `make` gave for this key, if it is among the last `cached_programs` asked for; otherwise
/// it is made now. The cache is the process's, and any thread may use it.
std::shared_ptr<const Program> cached(const std::string& key, const std::function<Program()>& make);

} // namespace diorama::internal::shader
