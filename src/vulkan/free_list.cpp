#include "vulkan/free_list.hpp"

#include <algorithm>
#include <bit>

namespace diorama::internal::vulkan {

std::optional<std::uint64_t> FreeList::take(std::uint64_t length, std::uint64_t alignment) {
    // n stretches leave at most n + 1 gaps.
    gaps_.reserve(std::bit_ceil(taken_ + 2));
    for (auto gap = gaps_.begin(); gap != gaps_.end(); ++gap) {
        const std::uint64_t start = round_up(gap->start, alignment);
        if (start + length > gap->end) {
            continue;
        }
        const Gap before{gap->start, start};
        gap->start = start + length;
        if (gap->start == gap->end) {
            gap = gaps_.erase(gap);
        }
        if (before.start != before.end) {
            gaps_.insert(gap, before);
        }
        ++taken_;
        return start;
    }
    return std::nullopt;
}

void FreeList::give_back(std::uint64_t start, std::uint64_t length) {
    --taken_;
    Gap freed{start, start + length};
    auto next = std::ranges::lower_bound(gaps_, start, {}, &Gap::start);
    if (next != gaps_.end() && next->start == freed.end) {
        freed.end = next->end;
        next = gaps_.erase(next);
    }
    if (next != gaps_.begin() && std::prev(next)->end == start) {
        std::prev(next)->end = freed.end;
    } else {
        gaps_.insert(next, freed);
    }
}

} // namespace diorama::internal::vulkan
