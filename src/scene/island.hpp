#pragma once

#include "draw/retained.hpp"
#include "scene/items.hpp"

#include <functional>

namespace diorama::internal::scene {

/// The subtree under one Still.
struct Island {
    /// Lists the subtree, with a chunk in place of each long stretch of sprites for which `is_still` holds.
    /// Throws Error as drawing them would.
    void bake(const World& world, Index root, const std::function<bool(Index)>& is_still);

    /// False once a texture or material in the chunks has been destroyed or replaced.
    bool is_current(const draw::Store& store);

    Items items;
    std::vector<std::shared_ptr<const draw::ChunkData>> chunks;
    std::vector<Index> members; ///< Empty while it is awake.
    Affine place;               ///< The root's, when it was baked.
    std::uint16_t depth = 0;
    std::uint64_t revision = 0; ///< These two are the store's, when it was last found current.
    std::uint64_t replacements = 0;

    std::int64_t draws = 0;    ///< Since it last woke or settled.
    std::int64_t patience = 0; ///< How many it stays awake for.
};

} // namespace diorama::internal::scene
