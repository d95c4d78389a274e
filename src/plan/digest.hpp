#pragma once

#include <cstdint>

namespace diorama::internal::plan {

/// Whole numbers boiled down to one, which two different lists share about once in 2^64.
class Digest {
public:
    template <class... Numbers>
    constexpr Digest& add(Numbers... numbers) {
        (mix(static_cast<std::uint64_t>(numbers)), ...);
        return *this;
    }

    [[nodiscard]] constexpr std::uint64_t value() const { return value_; }

private:
    constexpr void mix(std::uint64_t number) {
        value_ = (value_ ^ number) * 0x9e3779b97f4a7c15;
        value_ = (value_ ^ value_ >> 32) * 0xd6e8feb86659fd93;
        value_ ^= value_ >> 29;
    }

    std::uint64_t value_ = 1;
};

} // namespace diorama::internal::plan
