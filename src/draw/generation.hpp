#pragma once

#include "draw/picture.hpp"

namespace diorama::internal::draw {

/// For a handle, and never 0. It differs between owners too, so another's handle is caught like a stale one.
inline std::uint32_t new_generation() {
    return static_cast<std::uint32_t>(new_identity() % 0xffffffff + 1);
}

} // namespace diorama::internal::draw
