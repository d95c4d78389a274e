#pragma once

#include "cpu/tile.hpp"
#include "plan/room.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

namespace diorama::internal::cpu {

/// Sorts things into a row of bins a tile wide, keeping their order. A thing goes in each bin that it
/// touches.
template <class Item>
class Bins {
public:
    /// extent(i) gives the pixels, from and up to, of thing i; item(i) gives what stands for it in a bin.
    template <class Extent, class MakeItem>
    void fill(int bins, std::size_t things, Extent extent, MakeItem item) {
        // Most things touch one bin or two, at random, so both are handled without a branch.
        const auto for_each_bin = [&](std::size_t i, auto visit) {
            const auto [from, to] = extent(i);
            const unsigned first = static_cast<unsigned>(from) / tile_side;
            const unsigned last = static_cast<unsigned>(to - 1) / tile_side;
            visit(first, true);
            for (unsigned bin = first + 1; bin < last; ++bin) {
                visit(bin, true);
            }
            visit(last, last != first);
        };
        // A counting sort. Each count goes two places on, so that filling leaves each bin's start in its own.
        starts_.assign(bins + 2, 0);
        std::size_t* starts = starts_.data();
        for (std::size_t i = 0; i < things; ++i) {
            for_each_bin(i, [&](unsigned bin, bool fresh) { starts[bin + 2] += fresh ? 1 : 0; });
        }
        fullest_ = std::ranges::max(starts_);
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        Item* items = plan::room(items_, starts_.back()).data();
        for (std::size_t i = 0; i < things; ++i) {
            for_each_bin(i, [&](unsigned bin, bool fresh) {
                items[(starts[bin + 1] += fresh ? 1 : 0) - 1] = item(i);
            });
        }
    }

    [[nodiscard]] std::span<const Item> operator[](int bin) const {
        return std::span(items_).subspan(starts_[bin], starts_[bin + 1] - starts_[bin]);
    }

    /// The most that one bin holds.
    [[nodiscard]] std::size_t fullest() const { return fullest_; }

    /// Takes as much memory as another has.
    void match(const Bins& other) {
        starts_.reserve(other.starts_.capacity());
        items_.resize(std::max(items_.size(), other.items_.size()));
    }

private:
    std::vector<std::size_t> starts_;
    std::vector<Item> items_;
    std::size_t fullest_ = 0;
};

} // namespace diorama::internal::cpu
