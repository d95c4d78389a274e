#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <typeindex> // The least that declares std::hash.

namespace diorama {

/// Names a thing that its owner may destroy. A slot's generation changes when it is reused, so the owner
/// can tell a stale handle from a live one. The default names nothing. It can be the key of a map.
template <class Tag>
struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    constexpr explicit operator bool() const { return generation != 0; }
    friend constexpr auto operator<=>(Handle, Handle) = default;
};

} // namespace diorama

/// It leaves the generation out, so a table's order does not depend on what other threads have made.
template <class Tag>
struct std::hash<diorama::Handle<Tag>> { // NOLINT(bugprone-std-namespace-modification)
    constexpr std::size_t operator()(diorama::Handle<Tag> handle) const noexcept { return handle.index; }
};
