#include "scene/tree.hpp"

#include "draw/generation.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama::internal::scene {

void Tree::refuse(Entity entity) {
    throw Error(entity ? fmt::format("entity {} has been destroyed, or is of another scene", entity.index)
                       : "no entity was given");
}

void Tree::check_depth(int depth) {
    if (depth > limits::nesting) {
        throw Error(fmt::format("entities are nested past the limit of {} deep", limits::nesting));
    }
}

std::string Tree::describe(Index index) const {
    return names_[index].empty() ? fmt::format("entity {}", index)
                                 : fmt::format("entity \"{}\"", names_[index]);
}

bool Tree::within(Index index, Index root) const {
    while (nodes_[index].depth > nodes_[root].depth) {
        index = nodes_[index].parent;
    }
    return index == root;
}

void Tree::link(Index index, Index parent, Index before) {
    Node& node = nodes_[index];
    Index& from_next = before != 0 ? nodes_[before].previous : nodes_[parent].last_child;
    node.parent = parent;
    node.previous = from_next;
    node.next = before;
    from_next = index;
    (node.previous != 0 ? nodes_[node.previous].next : nodes_[parent].first_child) = index;
}

void Tree::unlink(Index index) {
    const Node& node = nodes_[index];
    (node.previous != 0 ? nodes_[node.previous].next : nodes_[node.parent].first_child) = node.next;
    (node.next != 0 ? nodes_[node.next].previous : nodes_[node.parent].last_child) = node.previous;
}

void Tree::inherit(Index root) {
    for (Index index = root; index != 0; index = after(index, root)) {
        Node& node = nodes_[index];
        node.depth = static_cast<std::uint16_t>(nodes_[node.parent].depth + 1);
        node.active = node.enabled && nodes_[node.parent].active;
    }
}

Index Tree::create(std::string name, Index parent) {
    check_depth(nodes_[parent].depth + 1);
    if (free_.empty()) {
        names_.resize(nodes_.size() + 1);
        nodes_.push_back({.generation = draw::new_generation()});
        free_.push_back(static_cast<Index>(nodes_.size() - 1));
    }
    const Index index = free_.back();
    free_.pop_back();
    nodes_[index] = {.generation = nodes_[index].generation};
    names_[index] = std::move(name);
    link(index, parent, 0);
    inherit(index);
    return index;
}

void Tree::destroy(Index root) {
    unlink(root);
    for (Index index = root; index != 0; index = after(index, root)) {
        Node& node = nodes_[index];
        node.generation = draw::new_generation();
        node.depth = 0;
        free_.push_back(index);
    }
}

void Tree::move(Index index, Index parent, Index before) {
    if (before != 0 && nodes_[before].parent != parent) {
        throw Error(fmt::format("{} is not a child of the new parent", describe(before)));
    }
    if (before == index) {
        return;
    }
    const bool adopted = parent != nodes_[index].parent;
    if (adopted) {
        if (within(parent, index)) {
            throw Error(fmt::format("{} cannot be a child of itself or of its descendant", describe(index)));
        }
        for (Index below = index; below != 0; below = after(below, index)) {
            check_depth(nodes_[parent].depth + 1 + nodes_[below].depth - nodes_[index].depth);
        }
    }
    unlink(index);
    link(index, parent, before);
    if (adopted) {
        inherit(index);
    }
}

void Tree::reorder(std::span<const Entity> entities) {
    listed_.clear();
    marked_.assign(nodes_.size(), false);
    for (const Entity entity : entities) {
        const Index listed = index(entity);
        if (marked_[listed]) {
            throw Error(fmt::format("{} is in the order twice", describe(listed)));
        }
        marked_[listed] = true;
        listed_.emplace_back(nodes_[listed].parent, listed_.size());
    }
    std::sort(listed_.begin(), listed_.end());
    for (auto wanted = listed_.begin(); wanted != listed_.end();) {
        const Index parent = wanted->first;
        siblings_.clear();
        for (Index child = nodes_[parent].first_child; child != 0; child = nodes_[child].next) {
            siblings_.push_back(marked_[child] ? entities[(wanted++)->second].index : child);
        }
        nodes_[parent].first_child = nodes_[parent].last_child = 0;
        for (const Index child : siblings_) {
            link(child, parent, 0);
        }
    }
}

void Tree::set_enabled(Index index, bool enabled) {
    nodes_[index].enabled = enabled;
    inherit(index);
}

} // namespace diorama::internal::scene
