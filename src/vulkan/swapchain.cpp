#include "vulkan/swapchain.hpp"

#include "vulkan/barrier.hpp"

#include <diorama/core/error.hpp>

namespace diorama::internal::vulkan {
namespace {

constexpr const char* asking = "asking about the window";

/// A hidden window may hand out no image at all; the game should still run.
constexpr std::uint64_t acquire_timeout_ns = 250'000'000;

VkExtent2D extent_for(const VkSurfaceCapabilitiesKHR& window, Size picture) {
    if (window.currentExtent.width != UINT32_MAX) {
        return window.currentExtent;
    }
    // The window takes whatever size it is given, as on Wayland.
    const auto [width, height] = extent_2d(picture);
    return {std::min(std::max(width, window.minImageExtent.width), window.maxImageExtent.width),
            std::min(std::max(height, window.minImageExtent.height), window.maxImageExtent.height)};
}

bool operator==(VkExtent2D a, VkExtent2D b) {
    return a.width == b.width && a.height == b.height;
}

} // namespace

Swapchain::Swapchain(const Device& device, VkSurfaceKHR surface, bool vsync)
    : device_(device), surface_(surface), vsync_(vsync) {
    // Pixels are already sRGB-encoded, and a blit to an _SRGB format would encode them again.
    for (const VkSurfaceFormatKHR& offered : enumerate<VkSurfaceFormatKHR>(
             asking, device.vk.GetPhysicalDeviceSurfaceFormatsKHR, device.physical, surface)) {
        if (offered.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR && format_.format != color_format &&
            (offered.format == color_format || offered.format == VK_FORMAT_R8G8B8A8_UNORM)) {
            format_ = offered;
        }
    }
    if (format_.format == VK_FORMAT_UNDEFINED ||
        (capabilities().supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT) == 0) {
        throw Error("the window's Vulkan surface does not take copies of 8-bit pictures");
    }
}

void Swapchain::set_vsync(bool on) {
    stale_ = stale_ || on != vsync_;
    vsync_ = on;
}

VkSurfaceCapabilitiesKHR Swapchain::capabilities() const {
    VkSurfaceCapabilitiesKHR window{};
    check(device_.vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(device_.physical, surface_, &window), asking);
    return window;
}

VkPresentModeKHR Swapchain::present_mode() const {
    const auto offered = enumerate<VkPresentModeKHR>(
        asking, device_.vk.GetPhysicalDeviceSurfacePresentModesKHR, device_.physical, surface_);
    for (const VkPresentModeKHR mode : {VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_MAILBOX_KHR}) {
        if (!vsync_ && std::ranges::find(offered, mode) != offered.end()) {
            return mode;
        }
    }
    return VK_PRESENT_MODE_FIFO_KHR;
}

bool Swapchain::rebuild(Size size) {
    const Api& vk = device_.vk;
    const VkSurfaceCapabilitiesKHR window = capabilities();
    const VkExtent2D extent = extent_for(window, size);
    if (extent.width == 0 || extent.height == 0) {
        return false;
    }
    check(vk.DeviceWaitIdle(device_.handle), "resizing the window");
    // The lowest bit is "opaque" wherever that is offered.
    const VkFlags composite = window.supportedCompositeAlpha & (0 - window.supportedCompositeAlpha);
    const bool upright = (window.supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR) != 0;
    // The old one is retired even if the call fails, and may not be offered again.
    Owned<VkSwapchainKHR> old = std::move(handle_);
    const VkSwapchainCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface_,
        .minImageCount =
            std::min(window.minImageCount + 1, window.maxImageCount > 0 ? window.maxImageCount : UINT32_MAX),
        .imageFormat = format_.format,
        .imageColorSpace = format_.colorSpace,
        .imageExtent = extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = upright ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR : window.currentTransform,
        .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(composite),
        .presentMode = present_mode(),
        .clipped = VK_TRUE,
        .oldSwapchain = old};
    try {
        handle_ = device_.make(vk.CreateSwapchainKHR, vk.DestroySwapchainKHR, info,
                               "making the window's swapchain");
    } catch (const DeviceLost&) {
        throw;
    } catch (const Error&) {
        // A driver may refuse a size that the window has just left.
        if (extent_for(capabilities(), size) == extent) {
            throw;
        }
        return false;
    }
    // An idle device says nothing of presentation, which holds on to semaphores until its swapchain goes.
    old = {};
    slots_.clear();
    for (VkImage image :
         enumerate<VkImage>(asking, vk.GetSwapchainImagesKHR, device_.handle, *handle_.address())) {
        slots_.push_back({image, device_.make_semaphore(), device_.make_semaphore()});
    }
    spare_ = device_.make_semaphore();
    second_try_ = second_try_ && extent == extent_;
    extent_ = extent;
    made_for_ = size;
    stale_ = suboptimal_ = false;
    return true;
}

bool Swapchain::worth_remaking(Size size) {
    if (std::exchange(made_for_, size) == size && !suboptimal_) {
        return false;
    }
    if (extent_for(capabilities(), size) != extent_) {
        return true;
    }
    // Some window systems call every swapchain suboptimal, and making one each frame would stall the device.
    return std::exchange(suboptimal_, false) && !std::exchange(second_try_, true);
}

std::optional<std::uint32_t> Swapchain::acquire(Size size) {
    stale_ = stale_ || worth_remaking(size);
    for (int attempt = 0; attempt < 2; ++attempt) {
        if (stale_ && !rebuild(size)) {
            break;
        }
        std::uint32_t index = 0;
        const VkResult result = device_.vk.AcquireNextImageKHR(device_.handle, handle_, acquire_timeout_ns,
                                                               spare_, VK_NULL_HANDLE, &index);
        stale_ = result == VK_ERROR_OUT_OF_DATE_KHR;
        suboptimal_ = result == VK_SUBOPTIMAL_KHR;
        if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) {
            std::swap(spare_, slots_[index].acquired);
            return index;
        }
        if (!stale_) {
            check(result, "taking the window's next image");
            break;
        }
    }
    return std::nullopt;
}

void Swapchain::copy(VkCommandBuffer commands, VkImage picture, Size size, VkImage target) const {
    const Api& vk = device_.vk;
    // The sizes differ only until the game has heard of a resize.
    const VkImageBlit blit{
        .srcSubresource = color_layers(),
        .srcOffsets = {{}, {size.width, size.height, 1}},
        .dstSubresource = color_layers(),
        .dstOffsets = {{}, {static_cast<int>(extent_.width), static_cast<int>(extent_.height), 1}}};
    barrier(vk, commands, target, use::fresh, use::copy_to);
    vk.CmdBlitImage(commands, picture, use::copy_from.layout, target, use::copy_to.layout, 1, &blit,
                    VK_FILTER_NEAREST);
    barrier(vk, commands, target, use::copy_to, use::presented);
}

void Swapchain::submit_and_show(Flight& flight, VkImage picture, Size size) {
    const std::optional<std::uint32_t> index = acquire(size);
    if (!index) {
        flight.submit();
        return;
    }
    // Should anything throw, the image is never given back, and only a new swapchain makes that good.
    stale_ = true;
    const Slot& slot = slots_[*index];
    copy(flight.delivery(), picture, size, slot.image);
    flight.submit(slot.acquired, slot.filled);
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = slot.filled.address(),
                                .swapchainCount = 1,
                                .pSwapchains = handle_.address(),
                                .pImageIndices = &*index};
    const VkResult result = device_.vk.QueuePresentKHR(device_.queue, &info);
    if (result != VK_ERROR_OUT_OF_DATE_KHR) {
        check(result, "presenting a frame");
    }
    stale_ = result == VK_ERROR_OUT_OF_DATE_KHR;
    suboptimal_ = suboptimal_ || result == VK_SUBOPTIMAL_KHR;
}

} // namespace diorama::internal::vulkan
