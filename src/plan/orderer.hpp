#pragma once

#include "plan/draw_list.hpp"
#include "plan/sorter.hpp"

#include <vector>

namespace diorama::internal::plan {

/// Puts a stage's draws in drawing order: by layer, order, key and sequence, with each group's members
/// together at its place. This is the only code that decides what covers what.
class Orderer {
public:
    /// Groups' own entries are used up, and masks' move to masks().
    void order(const Stage& stage, DrawList& list);

    /// In drawing order.
    [[nodiscard]] std::span<const Entry> masks() const { return masks_; }

private:
    /// An entry of a depth layer under perspective, as it is being arranged.
    struct Deep {
        Entry entry;
        double z;
        double distance;
    };

    [[nodiscard]] bool in_order() const;
    void arrange_depth(std::span<Entry> layer, std::span<const std::uint64_t> places);
    Entry* unfold(std::span<const Entry> entries, Entry* out);

    const Stage* stage_ = nullptr;
    DrawList* list_ = nullptr;
    Sorter sorter_;
    std::vector<Key> keys_;
    std::vector<Entry> sorted_;
    std::vector<Range> members_; ///< By group, in sorted_.
    std::vector<Entry> masks_;
    std::vector<Deep> lying_;
    std::vector<Deep> standing_;
};

} // namespace diorama::internal::plan
