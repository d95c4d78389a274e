#pragma once

#include "vulkan/device.hpp"
#include "vulkan/free_list.hpp"

#include <diorama/core/rect.hpp>

#include <array>
#include <cstddef>
#include <list>

namespace diorama::internal::vulkan {

/// Who reads and writes a buffer.
enum class Access : std::uint8_t { device, host_writes, host_reads };

struct Buffer;
struct Image;

/// Makes buffers and images in a few large blocks of device memory, since a driver may allow only 4096.
class Memory {
    struct Block;
    struct Release {
        Memory* memory;
        VkDeviceSize offset;
        VkDeviceSize size;
        void operator()(Block* block) const;
    };

public:
    /// A stretch of a block, given back with its owner.
    using Lease = std::unique_ptr<Block, Release>;

    explicit Memory(const Device& device);
    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;

    Buffer make_buffer(std::size_t bytes, VkBufferUsageFlags usage, Access access);

    /// With `layers` above 0 it is viewed as an array. Throws Error when the device cannot have one so large.
    Image make_image(Size size, VkFormat format, VkImageUsageFlags usage, int layers = 0);

private:
    struct Block {
        Owned<VkDeviceMemory> memory;
        std::uint32_t type;
        bool images; ///< Images and buffers never share a block, so bufferImageGranularity does not matter.
        std::byte* mapped;
        FreeList space;
    };

    Lease take(const VkMemoryRequirements& needs, Access access, bool images);
    VkResult add_block(std::uint32_t type, VkDeviceSize size, bool images);

    const Device& device_;
    VkPhysicalDeviceMemoryProperties properties_{};
    std::list<Block> blocks_;
};

struct Buffer {
    Memory::Lease lease;
    Owned<VkBuffer> handle;
    std::size_t size = 0;
    std::byte* mapped = nullptr; ///< Coherent. Not for Access::device.
};

struct Image {
    Memory::Lease lease;
    Owned<VkImage> handle;
    Owned<VkImageView> view;
    Size size;
    int layers = 0;
};

inline std::array<float, 2> texel_size(const Image& image) {
    return {1 / static_cast<float>(image.size.width), 1 / static_cast<float>(image.size.height)};
}

constexpr VkExtent2D extent_2d(Size size) {
    return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height)};
}

constexpr VkExtent3D extent_3d(Size size) {
    return {extent_2d(size).width, extent_2d(size).height, 1};
}

constexpr VkImageSubresourceLayers color_layers(int first = 0, int count = 1) {
    return {VK_IMAGE_ASPECT_COLOR_BIT, 0, static_cast<std::uint32_t>(first),
            static_cast<std::uint32_t>(count)};
}

} // namespace diorama::internal::vulkan
