#pragma once

#include <diorama/core/error.hpp>

#include <string>
#include <string_view>

namespace diorama::internal::core {

/// The same error, seen from one level out: "frame" within "sprite" is "sprite.frame".
inline Error within(std::string_view outer, const Error& error) {
    const std::string& inner = error.place();
    const char* joint = inner.empty() || inner.starts_with('[') ? "" : ".";
    return {error.file(), std::string(outer) + joint + inner, error.cause()};
}

/// Runs `action`, and puts `place` in front of the place of any Error. One about another file, such as a
/// texture, is kept whole as the cause.
template <class Action>
decltype(auto) at(std::string_view place, Action&& action) {
    try {
        return action();
    } catch (const Error& error) {
        throw error.file().empty() ? within(place, error) : Error({}, std::string(place), error.what());
    }
}

/// As above, for the item of a list.
template <class Action>
decltype(auto) at(std::size_t item, Action&& action) {
    return at('[' + std::to_string(item) + ']', action);
}

} // namespace diorama::internal::core
