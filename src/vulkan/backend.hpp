#pragma once

#include "plan/executor.hpp"

#include <diorama/core/log.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace diorama::internal::vulkan {

struct Options {
    bool hardware_only = false; ///< Refuse a device that is really the processor.
    bool validate = false;      ///< Turn on the validation layer; its messages go to `log` as errors.
    bool vsync = true;
    int threads = 1;                             ///< That may share the writing of a very long run.
    std::vector<std::string> surface_extensions; ///< The instance extensions that `create_surface` needs.
    /// Given a VkInstance, makes a VkSurfaceKHR, which the executor then owns. Empty when there is no window.
    std::function<std::uint64_t(void* instance)> create_surface;
    Log log;
};

/// Throws an Error that says what is missing: the loader, a driver, a hardware device or the validation
/// layer.
std::unique_ptr<plan::Executor> make_executor(const Options& options);

} // namespace diorama::internal::vulkan
