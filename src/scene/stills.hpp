#pragma once

#include "scene/items.hpp"

#include <memory>
#include <span>
#include <unordered_map>

namespace diorama {
class Frame;
}

namespace diorama::internal::scene {

struct Island;

/// Keeps the sprites under each Still as chunks, and notices when those no longer show the truth.
/// A subtree is then awake, and drawn as any other is, until it settles again a few draws later.
class Stills {
public:
    explicit Stills(World& world);
    ~Stills();
    Stills(const Stills&) = delete;
    Stills& operator=(const Stills&) = delete;

    /// The entity's children, place in the sequence or set of components have changed.
    void disturb(Index index) {
        if (index < marks_.size() && marks_[index].root != 0) {
            wake(marks_[index].root);
        }
    }

    /// The entity is about to be destroyed.
    void forget(Index index);

    /// The game is being handed a component, which it may write to.
    void lend(const Pool& pool, Index index) {
        if (index < marks_.size() && marks_[index].watched != 0) {
            remember(pool, index);
        }
    }

    /// Compares what was lent with what it was.
    void check_lent();

    /// Before a draw: wakes those of `roots` that have moved or lost a texture, and settles those that are
    /// due.
    void update(std::span<const Index> roots, double back);

    /// What stands for a subtree, or null while that is awake or if it is no longer so deep.
    [[nodiscard]] const Items* settled(Index root, std::uint16_t depth) const;

    void draw_chunk(const Item& item, Frame& frame) const;

private:
    static constexpr std::uint8_t its_transform = 1;
    static constexpr std::uint8_t its_sprite = 2;

    struct Mark {
        Index root = 0;           ///< Of the settled subtree that the entity is in.
        std::uint8_t watched = 0; ///< What the chunks depend on, and has not been lent since the last check.
        std::uint8_t changes = 0; ///< How often it has woken its subtree.
    };

    void remember(const Pool& pool, Index index);
    template <class T>
    void check(std::vector<std::pair<Index, T>>& lent, const Pool& pool, std::uint8_t part);
    void wake(Index root);
    void settle(Index root, Island& island);
    void mark_members(Index root, Island& island);

    World& world_;
    std::vector<Mark> marks_;
    std::unordered_map<Index, std::unique_ptr<Island>> islands_;
    std::vector<std::pair<Index, Transform>> lent_transforms_;
    std::vector<std::pair<Index, Sprite>> lent_sprites_;
};

} // namespace diorama::internal::scene
