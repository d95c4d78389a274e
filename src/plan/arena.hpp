#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace diorama::internal::plan {

/// Scratch that a plan may point into: what is taken never moves. It keeps its memory from frame to frame.
template <class T>
class Arena {
public:
    void reset() { block_ = used_ = 0; }

    /// Holding whatever they held.
    std::span<T> take(std::size_t count) {
        for (; block_ < blocks_.size() && blocks_[block_].size() - used_ < count; ++block_) {
            used_ = 0;
        }
        if (block_ == blocks_.size()) {
            blocks_.emplace_back(2 * std::max(count, blocks_.empty() ? 8 : blocks_.back().size()));
        }
        used_ += count;
        return std::span(blocks_[block_]).subspan(used_ - count, count);
    }

    T& keep(const T& value) { return take(1).front() = value; }

    std::span<T> keep_all(const std::vector<T>& values) {
        const std::span<T> copy = take(values.size());
        std::ranges::copy(values, copy.begin());
        return copy;
    }

private:
    std::vector<std::vector<T>> blocks_;
    std::size_t block_ = 0;
    std::size_t used_ = 0;
};

} // namespace diorama::internal::plan
