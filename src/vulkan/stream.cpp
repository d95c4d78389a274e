#include "vulkan/stream.hpp"

namespace diorama::vulkan {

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

void Stream::open(std::size_t at_least) {
    if (opened_ == blocks_.size() || blocks_[opened_].size < at_least) {
        blocks_.insert(blocks_.begin() + static_cast<std::ptrdiff_t>(opened_),
                       memory_.make_buffer(round_up(at_least, block_bytes), usage_, Access::host_writes));
    }
    closed_bytes_ = bytes_written();
    const Buffer& block = blocks_[opened_++];
    buffer_ = block.handle;
    mapped_ = block.mapped;
    size_ = back_ = block.size;
    front_ = 0;
}

VkDescriptorBufferInfo Stream::add_aligned(std::span<const std::byte> bytes, std::size_t alignment) {
    if (room() < bytes.size() + alignment) {
        open(bytes.size());
    }
    front_ = round_up(front_, alignment);
    return {buffer_, add_front(bytes), bytes.size()};
}

} // namespace diorama::vulkan
