#include "scene/items.hpp"

#include "scene/world.hpp"

#include <algorithm>

namespace diorama::internal::scene {
namespace {

constexpr Transform no_transform;

Item item_of(const World& world, Index index) {
    const auto has = [&](const Pool& pool) { return pool.in_use(index) != nullptr; };
    const auto* transform = world.transforms.in_use<Transform>(index);
    return {transform != nullptr ? transform : &no_transform, world.sprites.in_use<Sprite>(index),
            world.tree.entity(index), world.tree[index].depth,
            !has(world.groups) && !has(world.masks) && !has(world.hit_areas) &&
                std::ranges::none_of(world.drawables, [&](const Drawable& kind) { return has(*kind.pool); })};
}

} // namespace

void flatten(const World& world, Index root, Items& items) {
    items.list.clear();
    items.cameras.clear();
    items.stills.clear();
    std::array<std::uint16_t, limits::nesting> group_depths{};
    std::size_t open_groups = 0;
    const auto close_groups = [&](std::uint16_t depth) {
        for (; open_groups > 0 && group_depths[open_groups - 1] >= depth; --open_groups) {
            items.list.emplace_back();
        }
    };
    const Tree& tree = world.tree;
    // False when its descendants need no visit.
    const auto add = [&](Index index) {
        const Node& node = tree[index];
        close_groups(node.depth);
        if (root == 0 && world.still_marks.in_use(index) != nullptr &&
            (items.stills.empty() || !tree.within(index, items.stills.back()))) {
            items.stills.push_back(index);
            if (const Items* settled = world.stills.settled(index, node.depth)) {
                items.list.insert(items.list.end(), settled->list.begin(), settled->list.end());
                items.cameras.insert(items.cameras.end(), settled->cameras.begin(), settled->cameras.end());
                return false;
            }
        }
        if (world.cameras.in_use(index) != nullptr) {
            items.cameras.push_back(index);
        }
        if (world.groups.in_use(index) != nullptr) {
            group_depths[open_groups++] = node.depth;
        }
        if (const Item item = item_of(world, index);
            item.sprite != nullptr || !item.plain || node.first_child != 0) {
            items.list.push_back(item);
        }
        return true;
    };
    for (Index index = root != 0 ? root : tree.after(0); index != 0;) {
        index = tree[index].enabled && add(index) ? tree.after(index, root) : tree.after_subtree(index, root);
    }
    close_groups(0);
}

} // namespace diorama::internal::scene
