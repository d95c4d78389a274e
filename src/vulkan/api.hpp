#pragma once

#include "platform/platform.hpp"

#include <diorama/core/error.hpp>

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <vector>

// clang-format off
#define DIORAMA_GLOBAL_CALLS(X) \
    X(CreateInstance) X(EnumerateInstanceExtensionProperties) X(EnumerateInstanceLayerProperties)

#define DIORAMA_INSTANCE_CALLS(X) \
    X(DestroyInstance) X(EnumeratePhysicalDevices) X(EnumerateDeviceExtensionProperties) \
    X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceFormatProperties) \
    X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceQueueFamilyProperties) \
    X(CreateDevice) X(DestroyDevice) X(GetDeviceProcAddr) \
    X(CreateDebugUtilsMessengerEXT) X(DestroyDebugUtilsMessengerEXT) \
    X(DestroySurfaceKHR) X(GetPhysicalDeviceSurfaceSupportKHR) X(GetPhysicalDeviceSurfaceCapabilitiesKHR) \
    X(GetPhysicalDeviceSurfaceFormatsKHR) X(GetPhysicalDeviceSurfacePresentModesKHR)

#define DIORAMA_DEVICE_CALLS(X) \
    X(GetDeviceQueue) X(DeviceWaitIdle) X(QueueSubmit) \
    X(AllocateMemory) X(FreeMemory) X(MapMemory) \
    X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) X(BindBufferMemory) \
    X(CreateImage) X(DestroyImage) X(GetImageMemoryRequirements) X(BindImageMemory) \
    X(CreateImageView) X(DestroyImageView) X(CreateSampler) X(DestroySampler) \
    X(CreateFence) X(DestroyFence) X(WaitForFences) X(ResetFences) X(CreateSemaphore) X(DestroySemaphore) \
    X(CreateQueryPool) X(DestroyQueryPool) X(GetQueryPoolResults) \
    X(CreateCommandPool) X(DestroyCommandPool) X(ResetCommandPool) X(AllocateCommandBuffers) \
    X(BeginCommandBuffer) X(EndCommandBuffer) \
    X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) X(CreateDescriptorPool) \
    X(DestroyDescriptorPool) X(ResetDescriptorPool) X(AllocateDescriptorSets) X(UpdateDescriptorSets) \
    X(CreateRenderPass) X(DestroyRenderPass) X(CreateFramebuffer) X(DestroyFramebuffer) \
    X(CreateShaderModule) X(DestroyShaderModule) X(CreatePipelineLayout) X(DestroyPipelineLayout) \
    X(CreatePipelineCache) X(DestroyPipelineCache) X(CreateGraphicsPipelines) X(DestroyPipeline) \
    X(CmdBeginRenderPass) X(CmdEndRenderPass) X(CmdBindPipeline) X(CmdBindDescriptorSets) \
    X(CmdBindIndexBuffer) X(CmdPushConstants) X(CmdSetViewport) X(CmdSetScissor) X(CmdDrawIndexed) \
    X(CmdClearAttachments) X(CmdPipelineBarrier) X(CmdCopyBuffer) X(CmdCopyImage) X(CmdBlitImage) \
    X(CmdCopyBufferToImage) X(CmdCopyImageToBuffer) X(CmdResetQueryPool) X(CmdWriteTimestamp) \
    X(CreateSwapchainKHR) X(DestroySwapchainKHR) X(GetSwapchainImagesKHR) X(AcquireNextImageKHR) \
    X(QueuePresentKHR)
// clang-format on

namespace diorama::internal::vulkan {

/// The calls of one instance and one device. Each backend has its own table, so there is no global state, and
/// no vk* symbol to clash with those of a game that uses Vulkan too.
struct Api {
#define DIORAMA_DECLARE(name) PFN_vk##name name = nullptr;
    // NOLINTBEGIN(readability-identifier-naming): the names are Vulkan's
    DIORAMA_GLOBAL_CALLS(DIORAMA_DECLARE)
    DIORAMA_INSTANCE_CALLS(DIORAMA_DECLARE)
    DIORAMA_DEVICE_CALLS(DIORAMA_DECLARE)
    // NOLINTEND(readability-identifier-naming)
#undef DIORAMA_DECLARE

    void load(PFN_vkGetInstanceProcAddr entry);
    void load(PFN_vkGetInstanceProcAddr entry, VkInstance instance);
    void load(VkDevice device);
};

/// The entry point of the loader in that shared library, which stays loaded. Throws Error without it.
PFN_vkGetInstanceProcAddr open_loader(const char* library = platform::vulkan_library);

/// After this, the device can do no more.
class DeviceLost : public Error {
public:
    using Error::Error;
};

/// Throws an Error that says what failed. `doing` reads on from "while".
[[noreturn]] void fail(VkResult result, const char* doing);

inline void check(VkResult result, const char* doing) {
    if (result < 0) {
        fail(result, doing);
    }
}

/// What a call of the form (arguments..., &count, items) lists.
template <class Item, class Call, class... Arguments>
std::vector<Item> enumerate(const char* doing, Call call, Arguments... arguments) {
    std::uint32_t count = 0;
    check(call(arguments..., &count, nullptr), doing);
    std::vector<Item> items(count);
    check(call(arguments..., &count, items.data()), doing);
    items.resize(count);
    return items;
}

} // namespace diorama::internal::vulkan
