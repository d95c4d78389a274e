#include "draw/box_tree.hpp"

#include <algorithm>

namespace diorama::internal::draw {

void BoxTree::clear() {
    items_.clear();
    nodes_.clear();
}

void BoxTree::build() {
    nodes_.clear();
    if (!items_.empty()) {
        split(0, static_cast<std::uint32_t>(items_.size()));
    }
}

void BoxTree::split(std::uint32_t first, std::uint32_t end) {
    constexpr std::uint32_t most_in_leaf = 16;
    Bounds box;
    for (std::uint32_t i = first; i < end; ++i) {
        box.add(items_[i].box);
    }
    const std::size_t node = nodes_.size();
    nodes_.push_back({box, first, end, 0});
    if (end - first > most_in_leaf) {
        const double Vec2::* axis = box.max.x - box.min.x > box.max.y - box.min.y ? &Vec2::x : &Vec2::y;
        const std::uint32_t middle = first + (end - first) / 2;
        // Ties go by number, and leaves are sorted, so that no standard library gives another order.
        std::nth_element(items_.begin() + first, items_.begin() + middle, items_.begin() + end,
                         [axis](const Item& a, const Item& b) {
                             return std::pair(a.box.min.*axis, a.number) <
                                    std::pair(b.box.min.*axis, b.number);
                         });
        split(first, middle);
        split(middle, end);
    } else {
        std::sort(items_.begin() + first, items_.begin() + end,
                  [](const Item& a, const Item& b) { return a.number < b.number; });
    }
    nodes_[node].next = static_cast<std::uint32_t>(nodes_.size());
}

} // namespace diorama::internal::draw
