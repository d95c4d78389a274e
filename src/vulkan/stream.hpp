#pragma once

#include "vulkan/memory.hpp"

#include <cstring>
#include <span>

namespace diorama::internal::vulkan {

/// Mapped memory that one frame fills and its commands read, in blocks that later frames use again.
/// The open block fills from both ends, so that records stay consecutive while what they point to is added.
/// A record lies at a multiple of its own size, and a shader finds it by that index.
class Stream {
public:
    static constexpr std::size_t block_bytes = std::size_t{4} << 20;

    /// With `mirrored`, commands read a copy in the device's own memory, which send() makes.
    Stream(Memory& memory, VkBufferUsageFlags usage, bool mirrored = false)
        : memory_(memory), usage_(usage), mirrored_(mirrored) {}

    /// Starts again with no open block. The device must have finished with them all.
    void rewind();

    /// Leaves the open block for an empty one.
    void open(std::size_t at_least);

    /// Ends the frame's writing. True if it added copies to `commands`.
    bool send(const Api& vk, VkCommandBuffer commands);

    [[nodiscard]] VkBuffer buffer() const { return buffer_; }
    [[nodiscard]] std::size_t room() const { return back_ - front_; }
    /// Since rewind().
    [[nodiscard]] std::size_t bytes_written() const { return closed_bytes_ + size_ - room(); }

    /// These need room for one record more than they add, and return the index of the first.
    template <class Record>
    std::uint32_t add_front(std::span<const Record> records) {
        const auto [place, index] = take_front<Record>(records.size());
        std::memcpy(place, records.data(), records.size_bytes());
        return index;
    }

    /// The caller writes the records. Reading them back can be very slow.
    template <class Record>
    std::pair<Record*, std::uint32_t> take_front(std::size_t count) {
        const std::size_t index = (front_ + sizeof(Record) - 1) / sizeof(Record);
        front_ = (index + count) * sizeof(Record);
        return {reinterpret_cast<Record*>(mapped_) + index, static_cast<std::uint32_t>(index)};
    }

    template <class Record>
    std::uint32_t add_back(const Record& record) {
        const std::size_t index = back_ / sizeof(Record) - 1;
        back_ = index * sizeof(Record);
        std::memcpy(mapped_ + back_, &record, sizeof(Record));
        return static_cast<std::uint32_t>(index);
    }

    /// Opens a block if it must, and returns where the bytes lie.
    VkDescriptorBufferInfo add_aligned(std::span<const std::byte> bytes, std::size_t alignment);

private:
    struct Block {
        Buffer host;
        Buffer mirror;
        std::size_t front = 0; ///< Once it is closed, what lies between these two was not written.
        std::size_t back = 0;
    };

    void close();

    Memory& memory_;
    VkBufferUsageFlags usage_;
    bool mirrored_;
    std::vector<Block> blocks_;
    std::size_t opened_ = 0;
    int frames_with_spares_ = 0;

    VkBuffer buffer_ = VK_NULL_HANDLE;
    std::byte* mapped_ = nullptr;
    std::size_t size_ = 0;
    std::size_t front_ = 0;
    std::size_t back_ = 0;
    std::size_t closed_bytes_ = 0;
};

} // namespace diorama::internal::vulkan
