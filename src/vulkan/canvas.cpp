#include "vulkan/canvas.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

namespace diorama::internal::vulkan {
namespace {

/// The slack spares new images while a window is dragged, or a region wavers by a pixel.
Size with_slack(Size size) {
    constexpr int step = 64;
    return {static_cast<int>(round_up(size.width, step)), static_cast<int>(round_up(size.height, step))};
}

} // namespace

bool Canvas::fits(Size size) const {
    return PixelRect{0, 0, size.width, size.height}.fits(color_.size) &&
           color_.size.area() <= 4 * with_slack(size).area();
}

void Canvas::retire(Flight& flight) {
    for (Owned<VkFramebuffer>& framebuffer : framebuffers_) {
        flight.retire(std::move(framebuffer));
    }
    flight.retire(std::exchange(color_, {}));
    flight.retire(std::exchange(depth_stencil_, {}));
}

VkFramebuffer Canvas::prepare(Size size, Attachments attachments, const Device& device, Memory& memory,
                              const Pipelines& pipelines, Flight& flight) {
    if (std::max(size.width, size.height) > device.viewport_side) {
        throw Error(fmt::format("{} cannot draw a picture of {} x {}; its limit is {} a side",
                                device.properties.deviceName, size.width, size.height, device.viewport_side));
    }
    if (!fits(size)) {
        retire(flight);
        color_ = memory.make_image(with_slack(size),
                                   attachments == Attachments::light ? device.light_format() : color_format,
                                   VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                                       VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    }
    size_ = size;

    const bool depth_stencil = attachments == Attachments::color_and_depth;
    Owned<VkFramebuffer>& framebuffer = framebuffers_[depth_stencil ? 1 : 0];
    if (framebuffer == VK_NULL_HANDLE) {
        if (depth_stencil) {
            depth_stencil_ = memory.make_image(color_.size, depth_stencil_format,
                                               VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
        }
        const std::array<VkImageView, 2> views{color_.view, depth_stencil_.view};
        framebuffer = device.make(device.vk.CreateFramebuffer, device.vk.DestroyFramebuffer,
                                  {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                   .renderPass = pipelines.render_pass(attachments),
                                   .attachmentCount = depth_stencil ? 2U : 1U,
                                   .pAttachments = views.data(),
                                   .width = extent_2d(color_.size).width,
                                   .height = extent_2d(color_.size).height,
                                   .layers = 1},
                                  "making a framebuffer");
    }
    return framebuffer;
}

} // namespace diorama::internal::vulkan
