#pragma once

#include <diorama/core/vec.hpp>

#include <optional>

namespace diorama {

/// An std::optional that takes its value's numbers in one pair of braces: `.size = {16, 24}`.
template <class T>
struct Optional : std::optional<T> {
    using std::optional<T>::optional;

    constexpr Optional() = default;
    constexpr Optional(const std::optional<T>& other) : std::optional<T>(other) {}
    constexpr Optional(Number auto first, Number auto second, Number auto... rest)
        requires requires { T{first, second, rest...}; }
        : std::optional<T>(T{first, second, rest...}) {}
};

template <class T>
constexpr bool operator==(const Optional<T>& a, const std::optional<T>& b) {
    return static_cast<const std::optional<T>&>(a) == b;
}

template <class T>
constexpr bool operator==(const Optional<T>& a, const Optional<T>& b) {
    return a == static_cast<const std::optional<T>&>(b);
}

} // namespace diorama
