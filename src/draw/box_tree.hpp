#pragma once

#include "draw/bounds.hpp"

#include <cstdint>
#include <vector>

namespace diorama::internal::draw {

/// Finds which of many numbered boxes touch an area. Building it again allocates only if it has grown.
class BoxTree {
public:
    void clear();
    void add(std::uint32_t number, const Bounds& box) { items_.push_back({box, number}); }

    /// Must come between add() and search().
    void build();

    [[nodiscard]] Bounds bounds() const { return nodes_.empty() ? Bounds() : nodes_.front().box; }

    /// Calls visit(number) for each that area.touches(), in an order that does not depend on the area.
    template <class Area, class Visit>
    void search(const Area& area, Visit&& visit) const {
        for (std::uint32_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            if (!area.touches(node.box)) {
                at = node.next;
            } else if (node.next == ++at) {
                for (std::uint32_t i = node.first; i < node.end; ++i) {
                    if (area.touches(items_[i].box)) {
                        visit(items_[i].number);
                    }
                }
            }
        }
    }

private:
    struct Item {
        Bounds box;
        std::uint32_t number;
    };

    struct Node {
        Bounds box;
        std::uint32_t first;
        std::uint32_t end;
        std::uint32_t next; ///< The node after its subtree.
    };

    void split(std::uint32_t first, std::uint32_t end);

    std::vector<Item> items_;
    std::vector<Node> nodes_; ///< Depth first.
};

} // namespace diorama::internal::draw
