#pragma once

#include "vulkan/backend.hpp"
#include "vulkan/owned.hpp"

#include <algorithm>
#include <memory>
#include <string_view>

namespace diorama::internal::vulkan {

inline bool has_extension(const std::vector<VkExtensionProperties>& extensions, std::string_view name) {
    return std::ranges::any_of(extensions,
                               [&](const auto& offered) { return offered.extensionName == name; });
}

/// A Vulkan instance, with the validation layer and the window's surface when they are asked for.
class Instance {
public:
    Instance(const Options& options, PFN_vkGetInstanceProcAddr entry);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;

    [[nodiscard]] const Api& api() const { return vk_; }
    [[nodiscard]] VkInstance handle() const { return handle_.get(); }
    /// Null with no window.
    [[nodiscard]] VkSurfaceKHR surface() const { return surface_; }

private:
    struct Destroy {
        const Api* vk;
        void operator()(VkInstance instance) const { vk->DestroyInstance(instance, nullptr); }
    };

    Api vk_;
    Log log_;
    std::unique_ptr<VkInstance_T, Destroy> handle_{nullptr, {&vk_}};
    Owned<VkDebugUtilsMessengerEXT, VkInstance> messenger_;
    Owned<VkSurfaceKHR, VkInstance> surface_;
};

} // namespace diorama::internal::vulkan
