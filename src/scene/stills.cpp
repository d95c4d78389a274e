#include "scene/stills.hpp"

#include "draw/frame_data.hpp"
#include "scene/island.hpp"
#include "scene/world.hpp"

#include <algorithm>

namespace diorama::internal::scene {
namespace {

/// Settling costs about as much as this many draws while awake.
constexpr std::int64_t least_patience = 8;
constexpr std::int64_t most_patience = 1024;

/// An entity that has changed this often is expected to again, and is left out of the chunks.
constexpr std::uint8_t restless = 2;

} // namespace

Stills::Stills(World& world) : world_(world) {}
Stills::~Stills() = default;

void Stills::forget(Index index) {
    if (index < marks_.size()) {
        disturb(index);
        marks_[index] = {};
    }
    if (!islands_.empty()) {
        islands_.erase(index);
    }
}

void Stills::remember(const Pool& pool, Index index) {
    std::uint8_t& watched = marks_[index].watched;
    if (&pool == &world_.transforms && (watched & its_transform) != 0) {
        watched ^= its_transform;
        lent_transforms_.emplace_back(index, *static_cast<const Transform*>(pool.find(index)));
    } else if (&pool == &world_.sprites && (watched & its_sprite) != 0) {
        watched ^= its_sprite;
        lent_sprites_.emplace_back(index, *static_cast<const Sprite*>(pool.find(index)));
    }
}

/// Nothing settles between lending and checking, so an entity that has a root still has the component.
template <class T>
void Stills::check(std::vector<std::pair<Index, T>>& lent, const Pool& pool, std::uint8_t part) {
    std::vector<Index> changed;
    for (const auto& [index, before] : lent) {
        if (Mark& mark = marks_[index]; mark.root != 0) {
            mark.watched |= part;
            if (before != *static_cast<const T*>(pool.find(index))) {
                ++mark.changes;
                changed.push_back(index);
            }
        }
    }
    lent.clear();
    for (const Index index : changed) {
        disturb(index);
    }
}

void Stills::check_lent() {
    check(lent_transforms_, world_.transforms, its_transform);
    check(lent_sprites_, world_.sprites, its_sprite);
}

void Stills::wake(Index root) {
    Island& island = *islands_.at(root);
    for (const Index index : island.members) {
        marks_[index] = {.changes = marks_[index].changes};
        world_.motion.stir(world_.transforms, index);
    }
    // One that did not stay settled for long enough to repay it waits longer next time.
    const bool repaid = island.draws > 4 * island.patience;
    island = {.patience = std::clamp(repaid ? 0 : 2 * island.patience, least_patience, most_patience)};
    world_.draw_list.changed();
}

void Stills::mark_members(Index root, Island& island) {
    const Tree& tree = world_.tree;
    for (Index index = root; index != 0; index = tree.after(index, root)) {
        marks_.resize(std::max<std::size_t>(marks_.size(), index + 1));
        disturb(index); // It may be in a subtree that settled before this one was put around it.
        const auto has = [&](const Pool& pool) { return pool.in_use(index) != nullptr; };
        const Index parent = tree[index].parent;
        Mark& mark = marks_[index];
        mark.root = root;
        island.members.push_back(index);
        if (index == root || (parent != root && marks_[parent].watched == 0) || mark.changes >= restless ||
            has(world_.tweens) || has(world_.cameras) || world_.motion.moved(index)) {
            continue;
        }
        mark.watched =
            has(world_.sprites) && !has(world_.animations) ? its_transform | its_sprite : its_transform;
        world_.motion.rest(world_.transforms, index);
    }
}

void Stills::settle(Index root, Island& island) {
    island.draws = 0;
    mark_members(root, island);
    world_.draw_list.changed();
    try {
        island.bake(world_, root, [&](Index index) { return (marks_[index].watched & its_sprite) != 0; });
    } catch (const Error&) {
        wake(root); // Drawing it will say which entity is wrong.
    }
}

void Stills::update(std::span<const Index> roots, double back) {
    const draw::Store& store = *draw::Store::of(world_.resources);
    for (const Index root : roots) {
        std::unique_ptr<Island>& island = islands_[root];
        if (!island) {
            island = std::make_unique<Island>();
        }
        if (++island->draws > island->patience && island->members.empty()) {
            settle(root, *island);
        }
        if (!island->members.empty() &&
            (world_.place(root, back) != island->place || world_.tree[root].depth != island->depth ||
             !island->is_current(store))) {
            wake(root);
        }
    }
}

const Items* Stills::settled(Index root, std::uint16_t depth) const {
    const auto found = islands_.find(root);
    return found != islands_.end() && found->second->depth == depth ? &found->second->items : nullptr;
}

void Stills::draw_chunk(const Item& item, Frame& frame) const {
    draw::FrameData::of(frame).add_chunk(islands_.at(item.entity.index)->chunks[item.chunk], {});
}

} // namespace diorama::internal::scene
