#pragma once

#include "vulkan/flight.hpp"

namespace diorama::internal::vulkan {

/// Shows pictures in a window, and follows that window's size.
class Swapchain {
public:
    /// Throws Error when the window cannot take our pictures unchanged.
    Swapchain(const Device& device, VkSurfaceKHR surface, bool vsync);

    void set_vsync(bool on);

    /// Submits the flight, followed by a copy to the window of the top-left `size` pixels of `picture`, which
    /// is ready for use::copy_from. While the window has no image to give, the flight is only submitted.
    void submit_and_show(Flight& flight, VkImage picture, Size size);

private:
    /// A semaphore is free again only when its image comes back, so each image has its own.
    struct Slot {
        VkImage image;
        Owned<VkSemaphore> acquired;
        Owned<VkSemaphore> filled;
    };

    std::optional<std::uint32_t> acquire(Size size);
    bool worth_remaking(Size size);
    bool rebuild(Size size);
    [[nodiscard]] VkSurfaceCapabilitiesKHR capabilities() const;
    [[nodiscard]] VkPresentModeKHR present_mode() const;
    void copy(VkCommandBuffer commands, VkImage picture, Size size, VkImage target) const;

    const Device& device_;
    VkSurfaceKHR surface_;
    VkSurfaceFormatKHR format_{};
    bool vsync_;
    bool stale_ = true;       ///< It must be remade.
    bool suboptimal_ = false; ///< It works, but the last frame was told that another might work better.
    bool second_try_ = false; ///< It has been remade for that reason already, at this extent.
    Size made_for_;
    VkExtent2D extent_{};
    std::vector<Slot> slots_;
    Owned<VkSemaphore> spare_;
    Owned<VkSwapchainKHR> handle_;
};

} // namespace diorama::internal::vulkan
