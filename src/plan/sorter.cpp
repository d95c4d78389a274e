#include "plan/sorter.hpp"

#include "plan/room.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace diorama::plan {
namespace {

constexpr int most_digit_bits = 11;

/// Below this, clearing a radix pass's counters costs more than comparing.
constexpr std::size_t few = 96;

std::uint32_t place(std::uint64_t word) {
    return static_cast<std::uint32_t>(word);
}

} // namespace

std::span<const std::uint64_t> Sorter::sort(std::span<const Key> keys) {
    const std::span<std::uint64_t> words = room(words_, keys.size());
    std::iota(words.begin(), words.end(), 0);
    sort_range(keys, words);
    return words;
}

void Sorter::sort_range(std::span<const Key> keys, std::span<std::uint64_t> words) {
    if (words.size() < few) {
        const auto before = [keys](std::uint64_t a, std::uint64_t b) {
            const auto order = keys[place(a)] <=> keys[place(b)];
            return order == 0 ? place(a) < place(b) : order < 0;
        };
        // Most short ranges are ties, which are in order already.
        if (!std::ranges::is_sorted(words, before)) {
            std::ranges::sort(words, before);
        }
        return;
    }
    for (const auto field : {&Key::rank, &Key::primary, &Key::secondary}) {
        std::uint64_t low = ~std::uint64_t{0};
        std::uint64_t high = 0;
        for (const std::uint64_t word : words) {
            low = std::min(low, keys[place(word)].*field);
            high = std::max(high, keys[place(word)].*field);
        }
        if (low == high) {
            continue;
        }
        // The leading 32 bits of the first field that varies separate nearly everything; ties go round again.
        const auto bits = static_cast<int>(std::bit_width(high - low));
        const int dropped = std::max(0, bits - 32);
        for (std::uint64_t& word : words) {
            word = (keys[place(word)].*field - low) >> dropped << 32 | place(word);
        }
        sort_by_high_half(words, bits - dropped);
        for (std::size_t first = 0, end = 1; first < words.size(); first = end++) {
            while (end < words.size() && words[end] >> 32 == words[first] >> 32) {
                ++end;
            }
            if (end - first > 1) {
                sort_range(keys, words.subspan(first, end - first));
            }
        }
        return;
    }
}

void Sorter::sort_by_high_half(std::span<std::uint64_t> words, int bits) {
    if (words.size() < few) {
        std::ranges::sort(words);
        return;
    }
    const int passes = (bits + most_digit_bits - 1) / most_digit_bits;
    std::span<std::uint64_t> from = words;
    std::span<std::uint64_t> to = room(spare_, words.size());
    for (int pass = 0; pass < passes; ++pass) {
        const int digit_bits = (bits + passes - 1) / passes;
        const int shift = 32 + pass * digit_bits;
        const std::uint32_t digits = 1U << digit_bits;
        std::array<std::uint32_t, 1U << most_digit_bits> starts;
        std::fill_n(starts.begin(), digits, 0);
        for (const std::uint64_t word : from) {
            ++starts[word >> shift & (digits - 1)];
        }
        std::exclusive_scan(starts.begin(), starts.begin() + digits, starts.begin(), 0U);
        for (const std::uint64_t word : from) {
            to[starts[word >> shift & (digits - 1)]++] = word;
        }
        std::swap(from, to);
    }
    if (from.data() != words.data()) {
        std::ranges::copy(from, words.begin());
    }
}

} // namespace diorama::plan
