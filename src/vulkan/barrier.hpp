#pragma once

#include "vulkan/api.hpp"

namespace diorama::internal::vulkan {

/// One way of using a resource. Only an image has a layout.
struct Use {
    VkPipelineStageFlags stages;
    VkAccessFlags access;
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

namespace use {
/// Its contents do not matter. The stage is the one at which a swapchain's image is waited for.
inline constexpr Use fresh{VK_PIPELINE_STAGE_TRANSFER_BIT, 0};
inline constexpr Use copy_to{VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
                             VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
inline constexpr Use copy_from{VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT,
                               VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
inline constexpr Use sampled{VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT,
                             VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
inline constexpr Use geometry{VK_PIPELINE_STAGE_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
                                  VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                              VK_ACCESS_INDEX_READ_BIT | VK_ACCESS_SHADER_READ_BIT};
inline constexpr Use host_reads{VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT};
inline constexpr Use presented{VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
} // namespace use

/// For buffers.
inline void barrier(const Api& vk, VkCommandBuffer commands, const Use& before, const Use& after) {
    const VkMemoryBarrier all{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                              .srcAccessMask = before.access,
                              .dstAccessMask = after.access};
    vk.CmdPipelineBarrier(commands, before.stages, after.stages, 0, 1, &all, 0, nullptr, 0, nullptr);
}

/// For all layers of a colour image.
inline void barrier(const Api& vk, VkCommandBuffer commands, VkImage image, const Use& before,
                    const Use& after) {
    const VkImageMemoryBarrier change{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = before.access,
        .dstAccessMask = after.access,
        .oldLayout = before.layout,
        .newLayout = after.layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, VK_REMAINING_ARRAY_LAYERS}};
    vk.CmdPipelineBarrier(commands, before.stages, after.stages, 0, 0, nullptr, 0, nullptr, 1, &change);
}

} // namespace diorama::internal::vulkan
