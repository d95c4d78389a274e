#pragma once

#include <cstdint>

namespace diorama {

/// Names a thing that its owner may destroy. A slot's generation changes when it is reused, so the owner
/// can tell a stale handle from a live one. The default names nothing.
template <class Tag>
struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    constexpr explicit operator bool() const { return generation != 0; }
    friend constexpr bool operator==(Handle, Handle) = default;
};

} // namespace diorama
