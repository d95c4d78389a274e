#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

namespace diorama::internal::plan {

/// A number whose order as an integer is the double's.
inline std::uint64_t ordered_bits(double value) {
    const auto bits = std::bit_cast<std::int64_t>(value + 0.0); // Adding zero makes -0 equal to 0.
    return static_cast<std::uint64_t>(bits) ^
           (static_cast<std::uint64_t>(bits >> 63) | std::uint64_t{1} << 63);
}

/// Where a draw goes in the order. Each field is as wide as what it holds, so nothing wraps or saturates.
struct Key {
    std::uint64_t rank = 0; ///< Layer or group, then order.
    std::uint64_t primary = 0;
    std::uint64_t secondary = 0;

    friend auto operator<=>(const Key&, const Key&) = default;
};

/// A stable radix sort that spends passes only on the bits that vary.
class Sorter {
public:
    /// The places in `keys`, in the order of their keys, in the low half of each word.
    std::span<const std::uint64_t> sort(std::span<const Key> keys);

    /// Sorts words by their high halves, which are under 2^bits. Words that tie must be in order already.
    void sort_by_high_half(std::span<std::uint64_t> words, int bits);

private:
    void sort_range(std::span<const Key> keys, std::span<std::uint64_t> words);

    std::vector<std::uint64_t> words_;
    std::vector<std::uint64_t> spare_;
};

} // namespace diorama::internal::plan
