#pragma once

#include "vulkan/api.hpp"
#include "vulkan/backend.hpp"

namespace diorama::internal::vulkan {

/// As make_executor(options), with every Vulkan call found through `entry` instead of the system's loader.
std::unique_ptr<plan::Executor> make_executor(const Options& options, PFN_vkGetInstanceProcAddr entry);

} // namespace diorama::internal::vulkan
