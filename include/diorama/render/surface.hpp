#pragma once

#include <diorama/core/rect.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace diorama {

/// The order of a pixel's four bytes in memory.
enum class PixelFormat : std::uint8_t { rgba, bgra };

/// The caller's own memory, such as a window's, to be filled with premultiplied pixels.
struct PixelBuffer {
    void* pixels = nullptr; ///< The top-left pixel, aligned to four bytes.
    Size size{};
    std::size_t pitch = 0; ///< Bytes from one row to the next, a multiple of four; 0 for no padding.
    PixelFormat format = PixelFormat::rgba;
};

/// How the Vulkan backend reaches a window that the caller owns. The window must outlive the Renderer.
struct VulkanSurface {
    /// The instance extensions that the window system asks for.
    std::vector<std::string> extensions{};
    /// Is given a VkInstance and returns a VkSurfaceKHR, which the Renderer destroys, or 0 on failure.
    std::function<std::uint64_t(void* instance)> create{};
};

} // namespace diorama
