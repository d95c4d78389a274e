#pragma once

#include "cpu/tile.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

namespace diorama::internal::cpu {

/// Keeps stamps from frame to frame, in a fixed amount of memory, for all the threads of one painter.
class Stamps {
public:
    static constexpr Size largest{64, 128};

    /// Kernels read as many texels as a cell has, of which only one need be in the stamp.
    explicit Stamps(int cell_width) : cell_width_(cell_width) {}

    /// Starts a pass. No stamp from before it may be used.
    void begin();

    /// The stamp of a part of a picture, times a colour. Null when there is no room for it.
    const Stamp* find(const draw::Picture& picture, const PixelRect& part, std::uint32_t color);

private:
    struct Key {
        std::uint64_t identity = 0; ///< 0 in a free place.
        std::uint64_t version = 0;
        PixelRect part;
        std::uint32_t color = 0;

        friend bool operator==(const Key&, const Key&) = default;
    };
    struct Place {
        Key key;
        Stamp stamp{};
    };
    struct Memory {
        std::array<std::uint32_t, 2 * Stamp::to_weights> planes;
        std::array<std::uint64_t, Stamp::to_weights / 8> bits;
    };

    bool make(const draw::Picture& picture, const Key& key, Stamp& stamp);

    int cell_width_;
    std::mutex mutex_;
    std::vector<Place> places_{1024}; ///< A hash table, at most half full.
    std::unique_ptr<Memory> memory_ = std::make_unique_for_overwrite<Memory>();
    std::size_t count_ = 0;
    std::size_t texels_used_ = 0;
    std::size_t bits_used_ = 0;
    bool full_ = false;
    int passes_full_ = 0;
};

} // namespace diorama::internal::cpu
