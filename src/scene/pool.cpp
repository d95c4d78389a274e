#include "scene/pool.hpp"

namespace diorama::internal::scene {

Pool::~Pool() {
    for (std::uint32_t slot = 0; slot < slot_count(); ++slot) {
        if (owner(slot) != 0) {
            kind_->destroy(at(slot));
        }
    }
}

std::uint32_t Pool::take_slot(bool in_query) {
    if (!in_query && !holes_.empty()) {
        const std::uint32_t slot = holes_.back();
        holes_.pop_back();
        return slot;
    }
    if (slots_.size() == pages_.size() * page_slots) {
        const std::align_val_t alignment{kind_->alignment};
        pages_.emplace_back(static_cast<std::byte*>(::operator new(page_slots * kind_->size, alignment)),
                            FreePage{alignment});
    }
    slots_.emplace_back();
    return slot_count() - 1;
}

void* Pool::add(Index owner, void* value, bool in_query) {
    if (owner >= slot_of_.size()) {
        slot_of_.resize(owner + 1, no_slot);
    }
    std::uint32_t slot = slot_of_[owner];
    if (slot == no_slot) {
        slot = take_slot(in_query);
    } else {
        kind_->destroy(at(slot));
    }
    // The slot is a hole until it holds a value, in case moving that throws.
    slots_[slot] = {};
    slot_of_[owner] = no_slot;
    kind_->move_to(at(slot), value);
    slots_[slot] = {owner, true};
    slot_of_[owner] = slot;
    return at(slot);
}

void Pool::remove(Index owner, bool in_query) {
    const std::uint32_t slot = slot_of(owner);
    if (slot == no_slot) {
        return;
    }
    removed_.push_back(slot);
    slots_[slot] = {};
    slot_of_[owner] = no_slot;
    if (!in_query) {
        sweep();
    }
}

void Pool::sweep() {
    for (const std::uint32_t slot : removed_) {
        kind_->destroy(at(slot));
        holes_.push_back(slot);
    }
    removed_.clear();
}

} // namespace diorama::internal::scene
