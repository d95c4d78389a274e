#include "vulkan/device.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <bit>
#include <optional>

namespace diorama::internal::vulkan {
namespace {

struct Candidate {
    VkPhysicalDevice physical = nullptr;
    VkPhysicalDeviceProperties properties{};
    std::uint32_t queue_family = 0;
    std::uint32_t timestamp_bits = 0;
    const char* fault = nullptr; ///< Why it will not do; reads on from its name.
};

int rank(const Candidate& candidate) {
    switch (candidate.properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 0;
    default:
        return 1;
    }
}

bool find_queue(const Instance& instance, Candidate& candidate) {
    const Api& vk = instance.api();
    std::uint32_t count = 0;
    vk.GetPhysicalDeviceQueueFamilyProperties(candidate.physical, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vk.GetPhysicalDeviceQueueFamilyProperties(candidate.physical, &count, families.data());
    for (std::uint32_t family = 0; family < count; ++family) {
        VkBool32 presents = VK_TRUE;
        if (instance.surface() != VK_NULL_HANDLE) {
            check(vk.GetPhysicalDeviceSurfaceSupportKHR(candidate.physical, family, instance.surface(),
                                                        &presents),
                  "asking about the window");
        }
        if ((families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0 && presents == VK_TRUE) {
            candidate.queue_family = family;
            candidate.timestamp_bits = families[family].timestampValidBits;
            return true;
        }
    }
    return false;
}

bool has_swapchain(const Api& vk, VkPhysicalDevice physical) {
    return has_extension(enumerate<VkExtensionProperties>(
                             "listing extensions", vk.EnumerateDeviceExtensionProperties, physical, nullptr),
                         VK_KHR_SWAPCHAIN_EXTENSION_NAME);
}

/// The specification requires all that is asked of the two colour formats, so they need no check.
Candidate examine(const Instance& instance, VkPhysicalDevice physical, bool hardware_only) {
    const Api& vk = instance.api();
    Candidate candidate{.physical = physical};
    vk.GetPhysicalDeviceProperties(physical, &candidate.properties);
    VkFormatProperties depth{};
    vk.GetPhysicalDeviceFormatProperties(physical, depth_stencil_format, &depth);
    const bool window = instance.surface() != VK_NULL_HANDLE;

    if (hardware_only && candidate.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) {
        candidate.fault = "is a software device, not hardware";
    } else if (candidate.properties.apiVersion < VK_API_VERSION_1_1) {
        candidate.fault = "is older than Vulkan 1.1";
    } else if ((depth.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) == 0) {
        candidate.fault = "has no 32-bit depth with a stencil";
    } else if ((window && !has_swapchain(vk, physical)) || !find_queue(instance, candidate)) {
        candidate.fault = window ? "cannot draw to this window" : "cannot draw";
    }
    return candidate;
}

Candidate choose(const Instance& instance, bool hardware_only) {
    const Api& vk = instance.api();
    // A loader whose drivers all find no hardware fails the call instead of listing nothing.
    std::uint32_t count = 0;
    if (vk.EnumeratePhysicalDevices(instance.handle(), &count, nullptr) < 0 || count == 0) {
        throw Error("no Vulkan driver has found a device");
    }
    std::optional<Candidate> best;
    std::string faults;
    for (VkPhysicalDevice physical :
         enumerate<VkPhysicalDevice>("listing devices", vk.EnumeratePhysicalDevices, instance.handle())) {
        const Candidate candidate = examine(instance, physical, hardware_only);
        if (candidate.fault != nullptr) {
            faults += std::string(faults.empty() ? "" : "; ") + candidate.properties.deviceName + " " +
                      candidate.fault;
        } else if (!best || rank(candidate) > rank(*best)) {
            best = candidate;
        }
    }
    if (!best) {
        throw Error("no suitable Vulkan device: " + faults);
    }
    return *best;
}

} // namespace

Device::Device(const Instance& instance, bool hardware_only) : vk(instance.api()) {
    const Candidate chosen = choose(instance, hardware_only);
    physical = chosen.physical;
    properties = chosen.properties;
    queue_family = chosen.queue_family;
    timestamp_bits = chosen.timestamp_bits;
    viewport_side = static_cast<int>(std::bit_floor(std::min(
        {limits().maxViewportDimensions[0], limits().maxViewportDimensions[1], limits().maxFramebufferWidth,
         limits().maxFramebufferHeight, std::uint32_t{limits::picture_side}})));
    VkFormatProperties floats{};
    vk.GetPhysicalDeviceFormatProperties(physical, VK_FORMAT_R32G32B32A32_SFLOAT, &floats);
    blends_light =
        is_software() && (floats.optimalTilingFeatures & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT) != 0;

    const float priority = 1;
    const VkDeviceQueueCreateInfo queues{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = queue_family,
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
    const char* swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queues,
                                  .enabledExtensionCount = instance.surface() != VK_NULL_HANDLE ? 1U : 0U,
                                  .ppEnabledExtensionNames = &swapchain};
    check(vk.CreateDevice(physical, &info, nullptr, &handle), "opening the device");
    vk.load(handle);
    vk.GetDeviceQueue(handle, queue_family, 0, &queue);
}

Device::~Device() {
    vk.DestroyDevice(handle, nullptr);
}

Owned<VkSemaphore> Device::make_semaphore() const {
    return make(vk.CreateSemaphore, vk.DestroySemaphore, {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO},
                "making a semaphore");
}

} // namespace diorama::internal::vulkan
