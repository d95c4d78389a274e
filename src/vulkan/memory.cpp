#include "vulkan/memory.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <array>

namespace diorama::internal::vulkan {
namespace {

constexpr VkDeviceSize block_bytes = VkDeviceSize{32} << 20;

/// What to ask of a memory type: first what is best, then what will do.
std::array<VkMemoryPropertyFlags, 2> wishes(Access access) {
    constexpr VkMemoryPropertyFlags host =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    if (access == Access::device) {
        return {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0};
    }
    return {access == Access::host_reads ? host | VK_MEMORY_PROPERTY_HOST_CACHED_BIT : host, host};
}

} // namespace

Memory::Memory(const Device& device) : device_(device) {
    device.vk.GetPhysicalDeviceMemoryProperties(device.physical, &properties_);
}

void Memory::Release::operator()(Block* block) const {
    block->space.give_back(offset, size);
    if (block->space.unused()) {
        memory->blocks_.remove_if([&](const Block& each) { return &each == block; });
    }
}

VkResult Memory::add_block(std::uint32_t type, VkDeviceSize size, bool images) {
    if (size > properties_.memoryHeaps[properties_.memoryTypes[type].heapIndex].size) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    const Api& vk = device_.vk;
    const VkMemoryAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = size, .memoryTypeIndex = type};
    VkDeviceMemory handle = VK_NULL_HANDLE;
    if (const VkResult result = vk.AllocateMemory(device_.handle, &info, nullptr, &handle); result < 0) {
        return result;
    }
    Owned<VkDeviceMemory> memory(device_.handle, handle, vk.FreeMemory);
    void* mapped = nullptr;
    if (!images && (properties_.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0) {
        check(vk.MapMemory(device_.handle, handle, 0, VK_WHOLE_SIZE, 0, &mapped), "mapping memory");
    }
    blocks_.push_back({std::move(memory), type, images, static_cast<std::byte*>(mapped), FreeList(size)});
    return VK_SUCCESS;
}

Memory::Lease Memory::take(const VkMemoryRequirements& needs, Access access, bool images) {
    const auto from = [&](Block& block) {
        const auto offset = block.space.take(needs.size, needs.alignment);
        return offset ? Lease(&block, {this, *offset, needs.size}) : Lease();
    };
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (const VkMemoryPropertyFlags wish : wishes(access)) {
        for (std::uint32_t type = 0; type < properties_.memoryTypeCount; ++type) {
            const VkMemoryPropertyFlags flags = properties_.memoryTypes[type].propertyFlags;
            // The flags above these mark memory that needs a feature, or is not for keeping things in.
            const bool ordinary = flags < VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT;
            if ((needs.memoryTypeBits >> type & 1) == 0 || (flags & wish) != wish || !ordinary) {
                continue;
            }
            for (Block& block : blocks_) {
                if (Lease lease = block.type == type && block.images == images ? from(block) : Lease()) {
                    return lease;
                }
            }
            result = add_block(type, needs.size > block_bytes / 2 ? needs.size : block_bytes, images);
            if (result == VK_SUCCESS) {
                return from(blocks_.back());
            }
        }
    }
    fail(result,
         fmt::format("finding {} bytes for {}", needs.size, images ? "an image" : "a buffer").c_str());
}

Buffer Memory::make_buffer(std::size_t bytes, VkBufferUsageFlags usage, Access access) {
    const Api& vk = device_.vk;
    Buffer buffer{.size = bytes};
    buffer.handle = device_.make(
        vk.CreateBuffer, vk.DestroyBuffer,
        {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = usage}, "making a buffer");
    VkMemoryRequirements needs{};
    vk.GetBufferMemoryRequirements(device_.handle, buffer.handle, &needs);
    buffer.lease = take(needs, access, false);
    const VkDeviceSize offset = buffer.lease.get_deleter().offset;
    check(vk.BindBufferMemory(device_.handle, buffer.handle, buffer.lease->memory, offset),
          "making a buffer");
    if (access != Access::device) {
        buffer.mapped = buffer.lease->mapped + offset;
    }
    return buffer;
}

Image Memory::make_image(Size size, VkFormat format, VkImageUsageFlags usage, int layers) {
    const Api& vk = device_.vk;
    const std::uint32_t limit = device_.limits().maxImageDimension2D;
    if (static_cast<std::uint32_t>(std::max(size.width, size.height)) > limit) {
        throw Error(fmt::format("{} cannot hold a picture of {} x {}; its limit is {} a side",
                                device_.properties.deviceName, size.width, size.height, limit));
    }
    Image image{.size = size, .layers = layers};
    const auto layer_count = static_cast<std::uint32_t>(std::max(layers, 1));
    image.handle = device_.make(vk.CreateImage, vk.DestroyImage,
                                {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = format,
                                 .extent = extent_3d(size),
                                 .mipLevels = 1,
                                 .arrayLayers = layer_count,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .usage = usage},
                                "making an image");
    VkMemoryRequirements needs{};
    vk.GetImageMemoryRequirements(device_.handle, image.handle, &needs);
    image.lease = take(needs, Access::device, true);
    check(vk.BindImageMemory(device_.handle, image.handle, image.lease->memory,
                             image.lease.get_deleter().offset),
          "making an image");
    const VkImageAspectFlags aspects = format == depth_stencil_format
                                           ? VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT
                                           : VkImageAspectFlags{VK_IMAGE_ASPECT_COLOR_BIT};
    image.view = device_.make(vk.CreateImageView, vk.DestroyImageView,
                              {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                               .image = image.handle,
                               .viewType = layers > 0 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
                               .format = format,
                               .subresourceRange = {aspects, 0, 1, 0, layer_count}},
                              "making an image");
    return image;
}

} // namespace diorama::internal::vulkan
