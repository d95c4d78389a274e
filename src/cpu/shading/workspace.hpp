#pragma once

#include "cpu/shading/code.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace diorama::internal::cpu::shading {

/// The most pixels that the vector machine runs a shader on at once.
inline constexpr int most_pixels = 1024;

/// Words in a cache line, which no vector is longer than.
inline constexpr int line_words = 16;

/// A bit for each of those pixels.
using PixelSet = std::array<std::uint64_t, most_pixels / 64>;

/// Where a register is.
struct Slot {
    std::uint32_t* words;
    std::uint32_t shape;  ///< The vector that starts at pixel i is at words + (i & shape).
    std::uint32_t guards; ///< How many groups of waiting pixels need what it holds.
};

/// Pixels that have gone ahead to a block, and wait there for the rest.
struct Waiting {
    std::uint32_t block;
    PixelSet pixels;
};

/// One thread's memory for running shaders on vectors.
struct Workspace {
    /// Registers for the machine's own use.
    static constexpr int spare_registers = 4;

    /// More pixels at once spread the cost of each instruction, until the registers outgrow the cache.
    static int pixels_for(const Code& code) {
        const std::uint32_t varying = code.registers - code.fixed;
        return varying <= 32 ? most_pixels : varying <= 96 ? 512 : varying <= 512 ? 256 : 128;
    }

    /// The extra line keeps the starts of registers in different sets of the cache.
    static std::size_t stride_for(const Code& code) { return pixels_for(code) + line_words; }

    void make_room(const Code& code) {
        const auto grow = [](auto& list, std::size_t size) { list.resize(std::max(list.size(), size)); };
        grow(words, (code.fixed + 1) * line_words +
                        (code.registers - code.fixed + spare_registers) * stride_for(code));
        grow(slots, code.registers);
        grow(waiting, code.blocks.size());
    }

    std::vector<std::uint32_t> words;
    std::vector<Slot> slots;
    std::vector<Waiting> waiting;
};

} // namespace diorama::internal::cpu::shading
