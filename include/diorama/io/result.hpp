#pragma once

#include <diorama/core/error.hpp>

#include <utility>
#include <variant>

namespace diorama {

namespace detail {
[[noreturn]] void raise(const Error& error);
}

/// What a load gave, or the Error that it would have thrown.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : outcome_(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : outcome_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return outcome_.index() == 0; }

    /// Null when there is a value.
    [[nodiscard]] const Error* error() const { return std::get_if<1>(&outcome_); }

    /// These throw the Error when there is no value.
    T& operator*() & { return value(*this); }
    const T& operator*() const& { return value(*this); }
    T operator*() && { return std::move(value(*this)); }
    T* operator->() { return &value(*this); }
    const T* operator->() const { return &value(*this); }

    [[nodiscard]] T value_or(T fallback) const& { return *this ? **this : std::move(fallback); }
    [[nodiscard]] T value_or(T fallback) && { return std::move(*this ? **this : fallback); }

private:
    template <class Self>
    static auto& value(Self& self) {
        if (!self) {
            detail::raise(*self.error());
        }
        return std::get<0>(self.outcome_);
    }

    std::variant<T, Error> outcome_;
};

} // namespace diorama
