#pragma once

#include <diorama/scene/component_types.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace diorama::internal::scene {

/// An entity's slot in its scene. 0 is no entity, and the parent of those at the top.
using Index = std::uint32_t;

/// The components of one type, side by side in pages. They never move, so references to them last; the hole
/// that one leaves is filled by the next.
class Pool {
public:
    /// `table` is null for a type that was not registered.
    Pool(const detail::Kind& kind, const ComponentType* table) : kind_(&kind), table_(table) {}
    ~Pool();
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    [[nodiscard]] const detail::Kind& kind() const { return *kind_; }
    [[nodiscard]] const ComponentType* table() const { return table_; }

    /// Moves `value` in, replacing what the entity had. During a query, holes are left unfilled.
    void* add(Index owner, void* value, bool in_query);

    /// During a query the value stays intact until sweep(), since the visitor may still be holding it.
    void remove(Index owner, bool in_query);
    void sweep();

    static constexpr std::uint32_t no_slot = 0xffffffff;

    [[nodiscard]] std::uint32_t slot_count() const { return static_cast<std::uint32_t>(slots_.size()); }
    [[nodiscard]] std::uint32_t slot_of(Index owner) const {
        return owner < slot_of_.size() ? slot_of_[owner] : no_slot;
    }

    /// 0 for a hole.
    [[nodiscard]] Index owner(std::uint32_t slot) const { return slots_[slot].owner; }
    [[nodiscard]] bool enabled(std::uint32_t slot) const { return slots_[slot].enabled; }
    void set_enabled(std::uint32_t slot, bool on) { slots_[slot].enabled = on; }

    [[nodiscard]] void* at(std::uint32_t slot) const {
        return pages_[slot / page_slots].get() + slot % page_slots * kind_->size;
    }

    /// The entity's component, or null.
    [[nodiscard]] void* find(Index owner) const {
        const std::uint32_t slot = slot_of(owner);
        return slot == no_slot ? nullptr : at(slot);
    }

    /// As find(), but null for a disabled one too.
    template <class T = void>
    [[nodiscard]] T* in_use(Index owner) const {
        const std::uint32_t slot = slot_of(owner);
        return slot == no_slot || !enabled(slot) ? nullptr : static_cast<T*>(at(slot));
    }

private:
    static constexpr std::uint32_t page_slots = 256;

    struct Slot {
        Index owner = 0;
        bool enabled = false;
    };

    struct FreePage {
        std::align_val_t alignment;
        void operator()(std::byte* page) const { ::operator delete(page, alignment); }
    };

    std::uint32_t take_slot(bool in_query);

    const detail::Kind* kind_;
    const ComponentType* table_;
    std::vector<std::unique_ptr<std::byte, FreePage>> pages_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> slot_of_;
    std::vector<std::uint32_t> holes_;
    std::vector<std::uint32_t> removed_;
};

} // namespace diorama::internal::scene
