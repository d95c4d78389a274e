#pragma once

#include "plan/executor.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::internal::cpu {

/// What this machine can run, best first. The last is "scalar", the reference.
std::vector<std::string> instruction_sets();

/// `simd` is "best" or one of instruction_sets(), and 0 threads is one for each core. Throws Error otherwise.
std::unique_ptr<plan::Executor> make_executor(std::string_view simd, int threads);

} // namespace diorama::internal::cpu
