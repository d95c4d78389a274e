#pragma once

#include "plan/executor.hpp"
#include "vulkan/flight.hpp"
#include "vulkan/pipelines.hpp"

namespace diorama::internal::vulkan {

/// The images that a pass draws into. They are kept from frame to frame, and may be larger than its region.
class Canvas {
public:
    /// Makes room for a picture of that size, and returns the framebuffer to draw it with. A canvas that
    /// has held light holds nothing else.
    VkFramebuffer prepare(Size size, Attachments attachments, const Device& device, Memory& memory,
                          const Pipelines& pipelines, Flight& flight);

    [[nodiscard]] const Image& color() const { return color_; }
    /// Of the picture; empty before the first.
    [[nodiscard]] Size size() const { return size_; }

    /// Whether prepare() would keep its images.
    [[nodiscard]] bool fits(Size size) const;

    /// Gives up its images.
    void retire(Flight& flight);

private:
    Size size_;
    Image color_;
    Image depth_stencil_;
    std::array<Owned<VkFramebuffer>, 2> framebuffers_; ///< Without and with depth_stencil_.
};

} // namespace diorama::internal::vulkan
