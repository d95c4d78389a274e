#pragma once

#include <diorama/draw/layers.hpp>

#include <cstdint>

namespace diorama {

/// Makes the draws in it one unbroken run in the order, placed by the group's layer, order and position.
/// Among themselves they sort by order, key and sequence; their own layers are ignored.
struct Group {
    std::int32_t layer = layer::entities; ///< Ignored for a group within a group.
    std::int16_t order = 0;
    Sort sort = Sort::z; ///< Among the members.

    friend constexpr bool operator==(const Group&, const Group&) = default;
};

} // namespace diorama
