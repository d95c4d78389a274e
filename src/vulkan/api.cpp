#include "vulkan/api.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

namespace diorama::internal::vulkan {

#define DIORAMA_LOAD(name) name = reinterpret_cast<PFN_vk##name>(find("vk" #name));

void Api::load(PFN_vkGetInstanceProcAddr entry) {
    const auto find = [&](const char* name) { return entry(nullptr, name); };
    DIORAMA_GLOBAL_CALLS(DIORAMA_LOAD)
}

void Api::load(PFN_vkGetInstanceProcAddr entry, VkInstance instance) {
    const auto find = [&](const char* name) { return entry(instance, name); };
    DIORAMA_INSTANCE_CALLS(DIORAMA_LOAD)
}

void Api::load(VkDevice device) {
    const auto find = [&](const char* name) { return GetDeviceProcAddr(device, name); };
    DIORAMA_DEVICE_CALLS(DIORAMA_LOAD)
}

PFN_vkGetInstanceProcAddr open_loader(const char* library) {
    const platform::SharedLibrary loader(library);
    void* entry = loader.function("vkGetInstanceProcAddr");
    if (entry == nullptr) {
        throw Error(fmt::format("no Vulkan loader is installed ({})",
                                loader.loaded() ? fmt::format("{} is not one", library) : loader.failure()));
    }
    return reinterpret_cast<PFN_vkGetInstanceProcAddr>(entry);
}

void fail(VkResult result, const char* doing) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        throw Error(fmt::format("the Vulkan driver ran out of memory while {}", doing));
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        throw Error(fmt::format("the Vulkan device ran out of memory while {}", doing));
    case VK_ERROR_DEVICE_LOST:
        throw DeviceLost(
            fmt::format("the Vulkan device was lost while {}; make a new Renderer to go on", doing));
    case VK_ERROR_SURFACE_LOST_KHR:
        throw Error(fmt::format("the window's Vulkan surface was lost while {}", doing));
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        throw Error("no Vulkan driver is installed");
    default:
        throw Error(fmt::format("Vulkan failed with VkResult {} while {}", static_cast<int>(result), doing));
    }
}

} // namespace diorama::internal::vulkan
