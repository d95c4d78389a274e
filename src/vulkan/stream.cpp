#include "vulkan/stream.hpp"

namespace diorama::internal::vulkan {

void Stream::rewind() {
    // A burst, such as loading a level, should not hold its memory for ever.
    constexpr int patience = 30;
    const std::size_t needed = std::max<std::size_t>(opened_, 1);
    frames_with_spares_ = blocks_.size() > needed ? frames_with_spares_ + 1 : 0;
    if (frames_with_spares_ > patience) {
        blocks_.resize(needed);
    }
    buffer_ = VK_NULL_HANDLE;
    opened_ = size_ = front_ = back_ = closed_bytes_ = 0;
}

void Stream::close() {
    if (opened_ > 0) {
        blocks_[opened_ - 1].front = front_;
        blocks_[opened_ - 1].back = back_;
    }
}

void Stream::open(std::size_t at_least) {
    close();
    if (opened_ == blocks_.size() || blocks_[opened_].host.size < at_least) {
        const std::size_t bytes = round_up(at_least, block_bytes);
        Block block{memory_.make_buffer(
            bytes, mirrored_ ? VkBufferUsageFlags{VK_BUFFER_USAGE_TRANSFER_SRC_BIT} : usage_,
            Access::host_writes)};
        if (mirrored_) {
            block.mirror =
                memory_.make_buffer(bytes, usage_ | VK_BUFFER_USAGE_TRANSFER_DST_BIT, Access::device);
        }
        blocks_.insert(blocks_.begin() + static_cast<std::ptrdiff_t>(opened_), std::move(block));
    }
    closed_bytes_ = bytes_written();
    const Block& block = blocks_[opened_++];
    buffer_ = mirrored_ ? block.mirror.handle : block.host.handle;
    mapped_ = block.host.mapped;
    size_ = back_ = block.host.size;
    front_ = 0;
}

bool Stream::send(const Api& vk, VkCommandBuffer commands) {
    if (!mirrored_) {
        return false;
    }
    close();
    for (const Block& block : std::span(blocks_).first(opened_)) {
        for (const VkBufferCopy& end : {VkBufferCopy{0, 0, block.front},
                                        VkBufferCopy{block.back, block.back, block.host.size - block.back}}) {
            if (end.size > 0) {
                vk.CmdCopyBuffer(commands, block.host.handle, block.mirror.handle, 1, &end);
            }
        }
    }
    return opened_ > 0;
}

VkDescriptorBufferInfo Stream::add_aligned(std::span<const std::byte> bytes, std::size_t alignment) {
    if (room() < bytes.size() + alignment) {
        open(bytes.size());
    }
    front_ = round_up(front_, alignment);
    return {buffer_, add_front(bytes), bytes.size()};
}

} // namespace diorama::internal::vulkan
