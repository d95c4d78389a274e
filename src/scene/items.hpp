#pragma once

#include "scene/pool.hpp"

#include <diorama/core/transform.hpp>
#include <diorama/draw/sprite.hpp>
#include <diorama/scene/entity.hpp>

#include <vector>

namespace diorama::internal::scene {

struct World;

/// One step in drawing a scene: an entity that draws or has children, the end of a group, or a chunk.
struct Item {
    const Transform* transform = nullptr; ///< Null unless it is an entity.
    const Sprite* sprite = nullptr;
    Entity entity; ///< For a chunk, the one with the Still; none for the end of a group.
    std::uint16_t depth = 0;
    bool plain = true; ///< It has no group, mask or hit area, and draws nothing but its sprite.
    std::uint32_t chunk = 0;
};

/// The enabled entities of a subtree, in sequence.
struct Items {
    std::vector<Item> list;
    std::vector<Index> cameras;
    std::vector<Index> stills; ///< Those with a Still, and no other above them.
};

/// Lists `root` and its descendants. With 0 it lists the whole scene, and takes what has settled from Stills.
void flatten(const World& world, Index root, Items& items);

/// What pick() reports an entity as. A generation is never 0, so this is never below 2^32.
constexpr std::uint64_t tag_of(Entity entity) {
    return std::uint64_t{entity.generation} << 32 | entity.index;
}

} // namespace diorama::internal::scene
