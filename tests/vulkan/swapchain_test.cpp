#include "support/errors.hpp"
#include "vulkan/barrier.hpp"
#include "vulkan/shim.hpp"

#include <bit>
#include <deque>

namespace diorama::test {

using namespace internal;

namespace {

/// A window system that does what a test says, which no real one can be made to. Its images are ordinary
/// ones, and it signals and waits for semaphores on the queue, so the validation layer checks their use.
struct Window {
    struct Chain {
        std::array<VkImage, 3> images;
        std::array<VkDeviceMemory, 3> memory;
        std::uint32_t next = 0;
    };

    Shim shim;
    VkExtent2D extent{32, 16};
    std::deque<VkResult> acquires; ///< What the next calls return, before success.
    std::deque<VkResult> presents;
    std::optional<VkExtent2D>
        refusal; ///< The next swapchain is refused, and the window has this size by then.
    std::vector<VkSwapchainCreateInfoKHR> made;
    int presented = 0;

    void submit(VkSubmitInfo info) const {
        VkQueue queue = nullptr;
        shim.real.GetDeviceQueue(shim.device, 0, 0, &queue);
        info.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO;
        shim.real.QueueSubmit(queue, 1, &info, VK_NULL_HANDLE);
    }
};

Window* window = nullptr;

VkResult next(std::deque<VkResult>& results) {
    const VkResult result = results.empty() ? VK_SUCCESS : results.front();
    if (!results.empty()) {
        results.pop_front();
    }
    return result;
}

template <class Item, std::size_t Count>
VkResult list(const std::array<Item, Count>& all, std::uint32_t* count, Item* items) {
    *count = Count;
    if (items != nullptr) {
        std::ranges::copy(all, items);
    }
    return VK_SUCCESS;
}

VkResult create_chain(VkDevice device, const VkSwapchainCreateInfoKHR* info,
                      const VkAllocationCallbacks* /*host*/, VkSwapchainKHR* handle) {
    if (const std::optional<VkExtent2D> extent = std::exchange(window->refusal, {})) {
        window->extent = *extent;
        return VK_ERROR_INITIALIZATION_FAILED;
    }
    const vulkan::Api& vk = window->shim.real;
    auto* chain = new Window::Chain;
    const VkImageCreateInfo image{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .imageType = VK_IMAGE_TYPE_2D,
                                  .format = info->imageFormat,
                                  .extent = {info->imageExtent.width, info->imageExtent.height, 1},
                                  .mipLevels = 1,
                                  .arrayLayers = 1,
                                  .samples = VK_SAMPLE_COUNT_1_BIT,
                                  .usage = info->imageUsage};
    for (std::size_t i = 0; i < chain->images.size(); ++i) {
        vk.CreateImage(device, &image, nullptr, &chain->images[i]);
        VkMemoryRequirements needs{};
        vk.GetImageMemoryRequirements(device, chain->images[i], &needs);
        const VkMemoryAllocateInfo memory{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
                                          static_cast<std::uint32_t>(std::countr_zero(needs.memoryTypeBits))};
        vk.AllocateMemory(device, &memory, nullptr, &chain->memory[i]);
        vk.BindImageMemory(device, chain->images[i], chain->memory[i], 0);
    }
    window->made.push_back(*info);
    *handle = reinterpret_cast<VkSwapchainKHR>(chain);
    return VK_SUCCESS;
}

void destroy_chain(VkDevice device, VkSwapchainKHR handle, const VkAllocationCallbacks* /*host*/) {
    const auto* chain = reinterpret_cast<Window::Chain*>(handle);
    for (std::size_t i = 0; i < chain->images.size(); ++i) {
        window->shim.real.DestroyImage(device, chain->images[i], nullptr);
        window->shim.real.FreeMemory(device, chain->memory[i], nullptr);
    }
    delete chain;
}

VkResult acquire(VkDevice /*device*/, VkSwapchainKHR handle, std::uint64_t /*timeout*/, VkSemaphore signal,
                 VkFence /*fence*/, std::uint32_t* index) {
    const VkResult result = next(window->acquires);
    if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) {
        *index = reinterpret_cast<Window::Chain*>(handle)->next++ % 3;
        window->submit({.signalSemaphoreCount = 1, .pSignalSemaphores = &signal});
    }
    return result;
}

VkResult present(VkQueue /*queue*/, const VkPresentInfoKHR* info) {
    window->submit({.waitSemaphoreCount = info->waitSemaphoreCount,
                    .pWaitSemaphores = info->pWaitSemaphores,
                    .pWaitDstStageMask = &vulkan::use::presented.stages});
    const VkResult result = next(window->presents);
    window->presented += result >= 0 ? 1 : 0;
    return result;
}

class Swapchain : public ::testing::Test, protected Window {
protected:
    Swapchain() {
        window = this;
        replace("vkDestroySurfaceKHR", +[](VkInstance, VkSurfaceKHR, const VkAllocationCallbacks*) {});
        replace(
            "vkGetPhysicalDeviceSurfaceSupportKHR",
            +[](VkPhysicalDevice, std::uint32_t family, VkSurfaceKHR, VkBool32* supported) {
                *supported = family == 0 ? VK_TRUE : VK_FALSE;
                return VK_SUCCESS;
            });
        replace(
            "vkGetPhysicalDeviceSurfaceCapabilitiesKHR",
            +[](VkPhysicalDevice, VkSurfaceKHR, VkSurfaceCapabilitiesKHR* out) {
                *out = {2,
                        3,
                        window->extent,
                        {1, 1},
                        {4096, 4096},
                        1,
                        VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
                        VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
                        VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                        VK_IMAGE_USAGE_TRANSFER_DST_BIT};
                return VK_SUCCESS;
            });
        replace(
            "vkGetPhysicalDeviceSurfaceFormatsKHR",
            +[](VkPhysicalDevice, VkSurfaceKHR, std::uint32_t* count, VkSurfaceFormatKHR* items) {
                return list(std::array<VkSurfaceFormatKHR, 2>{{{VK_FORMAT_B8G8R8A8_SRGB},
                                                               {VK_FORMAT_R8G8B8A8_UNORM}}},
                            count, items);
            });
        replace(
            "vkGetPhysicalDeviceSurfacePresentModesKHR",
            +[](VkPhysicalDevice, VkSurfaceKHR, std::uint32_t* count, VkPresentModeKHR* items) {
                return list(std::array{VK_PRESENT_MODE_MAILBOX_KHR, VK_PRESENT_MODE_FIFO_KHR}, count, items);
            });
        replace(
            "vkGetSwapchainImagesKHR",
            +[](VkDevice, VkSwapchainKHR handle, std::uint32_t* count, VkImage* items) {
                return list(reinterpret_cast<Chain*>(handle)->images, count, items);
            });
        replace("vkCreateSwapchainKHR", create_chain);
        replace("vkDestroySwapchainKHR", destroy_chain);
        replace("vkAcquireNextImageKHR", acquire);
        replace("vkQueuePresentKHR", present);
        shim.start({.surface_extensions = {VK_KHR_SURFACE_EXTENSION_NAME},
                    .create_surface = [](void*) { return 1; }});
    }

    ~Swapchain() override { shim.stop(); }

    template <class Call>
    void replace(const char* name, Call* call) {
        shim.replacements[name] = reinterpret_cast<PFN_vkVoidFunction>(call);
    }

    /// Whatever the window does, the picture is drawn and can be read.
    void draw(Size size = {32, 16}) {
        const Frame frame(resources, {.size = size}, {.background = {++shade / 255.0, 0, 0}});
        EXPECT_EQ(shim.render(frame), Image(size, {shade, 0, 0, 255}));
    }

    Resources resources;
    std::uint8_t shade = 0;
};

TEST_F(Swapchain, IsMadeOnceInAFormatThatLeavesPixelsAlone) {
    const Frame frame(resources, {.size = {32, 16}});
    for (int i = 0; i < 10; ++i) {
        shim.draw(frame);
    }
    EXPECT_EQ(presented, 10);
    ASSERT_EQ(made.size(), 1);
    EXPECT_EQ(made[0].imageFormat, VK_FORMAT_R8G8B8A8_UNORM);
}

TEST_F(Swapchain, FollowsVsync) {
    draw();
    EXPECT_EQ(made.back().presentMode, VK_PRESENT_MODE_FIFO_KHR);
    shim.backend().set_vsync(false);
    draw();
    EXPECT_EQ(made.back().presentMode, VK_PRESENT_MODE_MAILBOX_KHR);
}

TEST_F(Swapchain, OutOfDateAtAcquireIsRemadeWithoutLosingTheFrame) {
    draw();
    extent = {40, 20};
    acquires = {VK_ERROR_OUT_OF_DATE_KHR};
    draw();
    EXPECT_EQ(presented, 2);
    EXPECT_EQ(made.back().imageExtent.width, 40);
}

TEST_F(Swapchain, OutOfDateAtPresentOrSuboptimalIsRemadeForTheNextFrame) {
    presents = {VK_ERROR_OUT_OF_DATE_KHR, VK_SUBOPTIMAL_KHR};
    for (const std::size_t chains : {1, 2, 3, 3}) {
        draw();
        EXPECT_EQ(made.size(), chains);
    }
    extent = {40, 20};
    acquires = {VK_SUBOPTIMAL_KHR};
    for (const std::size_t chains : {3, 4, 4}) {
        draw();
        EXPECT_EQ(made.size(), chains);
    }
    EXPECT_EQ(presented, 6);
}

TEST_F(Swapchain, ThatIsAlwaysSuboptimalIsRemadeOnceMoreForEachSize) {
    presents.assign(20, VK_SUBOPTIMAL_KHR);
    for (const std::size_t chains : {2, 4}) {
        for (int i = 0; i < 10; ++i) {
            draw();
        }
        EXPECT_EQ(made.size(), chains);
        EXPECT_EQ(made.back().imageExtent.width, extent.width);
        extent.width += 8;
    }
    EXPECT_EQ(presented, 20);
}

TEST_F(Swapchain, IsRemadeOnceForAResizeWhoeverHearsOfItFirst) {
    draw();
    extent = {40, 20};
    acquires = {VK_ERROR_OUT_OF_DATE_KHR};
    draw();
    draw({40, 20});
    EXPECT_EQ(made.size(), 2);
    extent = {50, 20};
    draw({50, 20});
    EXPECT_EQ(made.size(), 3);
}

TEST_F(Swapchain, ThatIsRefusedIsAnErrorUnlessTheWindowWasBeingResized) {
    draw();
    extent = {40, 20};
    refusal = {44, 20};
    draw({40, 20});
    draw({44, 20});
    EXPECT_EQ(presented, 2);
    EXPECT_EQ(made.back().imageExtent.width, 44);
    refusal = extent = {50, 20};
    EXPECT_TRUE(fails_with([&] { draw({50, 20}); }, {"making the window's swapchain"}));
}

TEST_F(Swapchain, ShowsNothingWhileMinimisedOrHiddenAndThenGoesOn) {
    draw();
    extent = {0, 0};
    acquires = {VK_ERROR_OUT_OF_DATE_KHR, VK_TIMEOUT};
    draw();
    draw();
    extent = {32, 16};
    draw();
    EXPECT_EQ(presented, 1);
    draw();
    EXPECT_EQ(presented, 2);
}

TEST_F(Swapchain, TakesThePicturesSizeWhenTheWindowHasNoneOfItsOwn) {
    extent = {UINT32_MAX, UINT32_MAX};
    for (const int width : {20, 300, 21}) {
        draw({width, 9});
        EXPECT_EQ(made.back().imageExtent.width, width);
    }
}

TEST_F(Swapchain, ReportsALostSurface) {
    acquires = {VK_ERROR_SURFACE_LOST_KHR};
    EXPECT_TRUE(fails_with([&] { draw(); }, {"surface was lost"}));
}

} // namespace
} // namespace diorama::test
