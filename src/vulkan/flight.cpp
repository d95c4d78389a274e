#include "vulkan/flight.hpp"

#include "vulkan/barrier.hpp"

namespace diorama::internal::vulkan {

Flight::Flight(const Device& device, Memory& memory, const BindingLayout& layout)
    : device_(device), stream_(memory, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, device.has_own_memory()),
      blocks_(memory, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT),
      staging_(memory, VK_BUFFER_USAGE_TRANSFER_SRC_BIT), descriptors_(device, layout) {
    const Api& vk = device.vk;
    constexpr const char* doing = "preparing a frame";
    pool_ = device.make(vk.CreateCommandPool, vk.DestroyCommandPool,
                        {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                         .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                         .queueFamilyIndex = device.queue_family},
                        doing);
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pool_,
                                           .commandBufferCount =
                                               static_cast<std::uint32_t>(commands_.size())};
    check(vk.AllocateCommandBuffers(device.handle, &info, commands_.data()), doing);
    finished_ =
        device.make(vk.CreateFence, vk.DestroyFence, {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, doing);
    if (device.timestamp_bits > 0) {
        clock_ = device.make(vk.CreateQueryPool, vk.DestroyQueryPool,
                             {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                              .queryType = VK_QUERY_TYPE_TIMESTAMP,
                              .queryCount = 2},
                             doing);
    }
}

void Flight::wait() {
    milliseconds_.reset();
    if (!submitted_) {
        return;
    }
    const Api& vk = device_.vk;
    check(vk.WaitForFences(device_.handle, 1, finished_.address(), VK_TRUE, UINT64_MAX),
          "waiting for a frame");
    check(vk.ResetFences(device_.handle, 1, finished_.address()), "waiting for a frame");
    submitted_ = false;
    retired_framebuffers_.clear();
    retired_pipelines_.clear();
    retired_images_.clear();
    retired_buffers_.clear();
    if (clock_ != VK_NULL_HANDLE) {
        read_clock();
    }
}

void Flight::read_clock() {
    std::array<std::uint64_t, 2> ticks{};
    const VkResult result = device_.vk.GetQueryPoolResults(
        device_.handle, clock_, 0, 2, sizeof(ticks), ticks.data(), sizeof(ticks[0]), VK_QUERY_RESULT_64_BIT);
    check(result, "timing a frame");
    if (result == VK_SUCCESS) {
        const std::uint64_t elapsed = (ticks[1] - ticks[0]) & (UINT64_MAX >> (64 - device_.timestamp_bits));
        milliseconds_ = static_cast<double>(elapsed) * device_.limits().timestampPeriod / 1e6;
    }
}

void Flight::begin() {
    const Api& vk = device_.vk;
    wait();
    stream_.rewind();
    blocks_.rewind();
    staging_.rewind();
    descriptors_.rewind();
    uploaded_buffers_ = false;
    check(vk.ResetCommandPool(device_.handle, pool_, 0), "starting a frame");
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    for (VkCommandBuffer commands : commands_) {
        check(vk.BeginCommandBuffer(commands, &info), "starting a frame");
    }
    if (clock_ != VK_NULL_HANDLE) {
        vk.CmdResetQueryPool(uploads(), clock_, 0, 2);
        vk.CmdWriteTimestamp(uploads(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, clock_, 0);
    }
}

void Flight::stop_clock() const {
    if (clock_ != VK_NULL_HANDLE) {
        device_.vk.CmdWriteTimestamp(drawing(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, clock_, 1);
    }
}

void Flight::submit(VkSemaphore wait_for, VkSemaphore signal) {
    const Api& vk = device_.vk;
    if (stream_.send(vk, uploads()) || uploaded_buffers_) {
        barrier(vk, uploads(), use::copy_to, use::geometry);
    }
    stop_clock();
    for (VkCommandBuffer commands : commands_) {
        check(vk.EndCommandBuffer(commands), "recording a frame");
    }
    // The window's image is waited for in a batch of its own, which holds up neither uploads nor the clock.
    const std::uint32_t semaphores = wait_for != VK_NULL_HANDLE ? 1 : 0;
    const std::array<VkSubmitInfo, 2> batches{{
        {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
         .commandBufferCount = 2,
         .pCommandBuffers = commands_.data()},
        {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
         .waitSemaphoreCount = semaphores,
         .pWaitSemaphores = &wait_for,
         .pWaitDstStageMask = &use::fresh.stages,
         .commandBufferCount = 1,
         .pCommandBuffers = &commands_[2],
         .signalSemaphoreCount = semaphores,
         .pSignalSemaphores = &signal},
    }};
    check(vk.QueueSubmit(device_.queue, 2, batches.data(), finished_), "submitting a frame");
    submitted_ = true;
}

void Flight::upload(std::span<const std::byte> bytes, const Buffer& buffer, std::size_t offset) {
    while (!bytes.empty()) {
        if (staging_.room() == 0) {
            staging_.open(1);
        }
        const std::size_t count = std::min(bytes.size(), staging_.room());
        const VkBufferCopy copy{staging_.add_front(bytes.first(count)), offset, count};
        device_.vk.CmdCopyBuffer(uploads(), staging_.buffer(), buffer.handle, 1, &copy);
        bytes = bytes.subspan(count);
        offset += count;
        uploaded_buffers_ = true;
    }
}

void Flight::upload(const draw::Picture& picture, const PixelRect& part, VkImage image, int layer,
                    VkOffset2D corner) {
    const std::size_t width = part.width;
    for (int y = part.y; y < part.bottom();) {
        const auto fits = [&] { return staging_.room() >= (width + 1) * 4; };
        const auto add_row = [&] { return staging_.add_front(std::span(picture.row(y++) + part.x, width)); };
        if (!fits()) {
            staging_.open((width + 1) * 4);
        }
        const int top = y;
        const VkDeviceSize offset = VkDeviceSize{add_row()} * 4;
        while (y < part.bottom() && fits()) {
            add_row();
        }
        const VkBufferImageCopy copy{.bufferOffset = offset,
                                     .imageSubresource = color_layers(layer),
                                     .imageOffset = {corner.x + part.x, corner.y + top, 0},
                                     .imageExtent = extent_3d({part.width, y - top})};
        device_.vk.CmdCopyBufferToImage(uploads(), staging_.buffer(), image, use::copy_to.layout, 1, &copy);
    }
}

} // namespace diorama::internal::vulkan
