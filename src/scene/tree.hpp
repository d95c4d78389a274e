#pragma once

#include "scene/pool.hpp"

#include <diorama/scene/entity.hpp>

#include <span>
#include <string>
#include <vector>

namespace diorama::internal::scene {

struct Node {
    std::uint32_t generation = 1;
    Index parent = 0;
    Index first_child = 0;
    Index last_child = 0;
    Index previous = 0;
    Index next = 0;
    std::uint16_t depth = 0; ///< 1 at the top, and 0 for a free slot.
    bool enabled = true;
    bool active = true; ///< It and all its ancestors are enabled.
};

/// The entities, their names and their hierarchy.
class Tree {
public:
    [[nodiscard]] const Node& operator[](Index index) const { return nodes_[index]; }
    [[nodiscard]] std::size_t size() const { return nodes_.size() - free_.size() - 1; }

    [[nodiscard]] bool contains(Entity entity) const {
        return entity.index < nodes_.size() && nodes_[entity.index].generation == entity.generation &&
               nodes_[entity.index].depth != 0;
    }

    /// Throws Error for none and for a stale one.
    [[nodiscard]] Index index(Entity entity) const {
        if (!contains(entity)) {
            refuse(entity);
        }
        return entity.index;
    }

    /// As index(), but none is the top.
    [[nodiscard]] Index index_or_top(Entity entity) const { return entity ? index(entity) : 0; }

    [[nodiscard]] Entity entity(Index index) const {
        return index == 0 ? Entity{} : Entity{index, nodes_[index].generation};
    }

    [[nodiscard]] std::string& name(Index index) { return names_[index]; }

    /// How a message refers to an entity.
    [[nodiscard]] std::string describe(Index index) const;

    /// What follows `index` in the sequence of `root`'s subtree, or 0 at its end.
    [[nodiscard]] Index after(Index index, Index root = 0) const {
        return nodes_[index].first_child != 0 ? nodes_[index].first_child : after_subtree(index, root);
    }

    /// As after(), leaving out the descendants of `index`.
    [[nodiscard]] Index after_subtree(Index index, Index root = 0) const {
        while (index != root && nodes_[index].next == 0) {
            index = nodes_[index].parent;
        }
        return index == root ? 0 : nodes_[index].next;
    }

    /// Whether `index` is `root` or one of its descendants.
    [[nodiscard]] bool within(Index index, Index root) const;

    Index create(std::string name, Index parent);
    void destroy(Index root);
    void move(Index index, Index parent, Index before);
    void reorder(std::span<const Entity> entities);
    void set_enabled(Index index, bool enabled);

private:
    [[noreturn]] static void refuse(Entity entity);
    static void check_depth(int depth);
    void link(Index index, Index parent, Index before);
    void unlink(Index index);
    void inherit(Index root);

    std::vector<Node> nodes_{1};
    std::vector<std::string> names_{1};
    std::vector<Index> free_;

    // Scratch for reorder(), kept so that sorting on every frame allocates nothing.
    std::vector<std::pair<Index, std::size_t>> listed_;
    std::vector<Index> siblings_;
    std::vector<bool> marked_;
};

} // namespace diorama::internal::scene
