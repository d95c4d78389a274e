#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace diorama::internal::plan {

/// The first `count` elements of a scratch list, holding whatever they held. The list grows with room to
/// spare and never shrinks, so frames that vary a little neither allocate nor initialise anything.
template <class T>
std::span<T> room(std::vector<T>& scratch, std::size_t count) {
    if (scratch.size() < count) {
        scratch.resize(count + count / 2);
    }
    return {scratch.data(), count};
}

} // namespace diorama::internal::plan
