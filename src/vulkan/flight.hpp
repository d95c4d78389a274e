#pragma once

#include "draw/picture.hpp"
#include "vulkan/descriptors.hpp"
#include "vulkan/stream.hpp"

#include <optional>

namespace diorama::internal::vulkan {

/// All that one frame needs from its recording until the device has finished it. Flights take turns, so the
/// next frame is recorded while the last is drawn.
class Flight {
public:
    Flight(const Device& device, Memory& memory, const BindingLayout& layout);

    /// Waits for what it last submitted, and frees what was retired with that.
    void wait();

    /// What the last wait() waited for took on the device; nothing if that has no clock.
    [[nodiscard]] std::optional<double> milliseconds() const { return milliseconds_; }

    /// Waits, then opens the command buffers.
    void begin();

    /// The semaphores are a swapchain's, or null.
    void submit(VkSemaphore wait_for = VK_NULL_HANDLE, VkSemaphore signal = VK_NULL_HANDLE);

    /// Runs before drawing(), so an upload can be added in the middle of a render pass.
    [[nodiscard]] VkCommandBuffer uploads() const { return commands_[0]; }
    [[nodiscard]] VkCommandBuffer drawing() const { return commands_[1]; }
    /// Runs last, and alone waits for the semaphore given to submit().
    [[nodiscard]] VkCommandBuffer delivery() const { return commands_[2]; }

    [[nodiscard]] Stream& stream() { return stream_; }
    /// For uniform blocks.
    [[nodiscard]] Stream& blocks() { return blocks_; }
    /// In the device's own memory, and this frame's alone. Whoever uses it makes it.
    [[nodiscard]] Buffer& light_buffer() { return light_buffer_; }
    [[nodiscard]] Descriptors& descriptors() { return descriptors_; }

    /// Copies into a buffer that no frame under way reads, and this frame's shaders may.
    void upload(std::span<const std::byte> bytes, const Buffer& buffer, std::size_t offset);

    /// Copies part of a picture into an image that is ready for use::copy_to. `corner` is the whole
    /// picture's.
    void upload(const draw::Picture& picture, const PixelRect& part, VkImage image, int layer,
                VkOffset2D corner);

    /// Keeps a thing until this frame and those before it have finished.
    void retire(Buffer buffer) { retired_buffers_.push_back(std::move(buffer)); }
    void retire(Image image) { retired_images_.push_back(std::move(image)); }
    void retire(Owned<VkFramebuffer> framebuffer) { retired_framebuffers_.push_back(std::move(framebuffer)); }
    void retire(Owned<VkPipeline> pipeline) { retired_pipelines_.push_back(std::move(pipeline)); }

    /// Since begin().
    [[nodiscard]] std::size_t uploaded_bytes() const { return staging_.bytes_written(); }

private:
    void stop_clock() const;
    void read_clock();

    const Device& device_;
    Owned<VkCommandPool> pool_;
    std::array<VkCommandBuffer, 3> commands_{};
    Owned<VkFence> finished_;
    Owned<VkQueryPool> clock_;
    Stream stream_;
    Stream blocks_;
    Stream staging_;
    Buffer light_buffer_;
    Descriptors descriptors_;
    std::vector<Buffer> retired_buffers_;
    std::vector<Image> retired_images_;
    std::vector<Owned<VkFramebuffer>> retired_framebuffers_;
    std::vector<Owned<VkPipeline>> retired_pipelines_;
    bool submitted_ = false;
    bool uploaded_buffers_ = false;
    std::optional<double> milliseconds_;
};

} // namespace diorama::internal::vulkan
