#include "plan/sorter.hpp"

#include "plan/room.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace diorama::internal::plan {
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
    const Key& some = keys[place(words.front())];
    Key varying;
    for (const std::uint64_t word : words) {
        const Key& key = keys[place(word)];
        varying = {varying.rank | (key.rank ^ some.rank), varying.primary | (key.primary ^ some.primary),
                   varying.secondary | (key.secondary ^ some.secondary)};
    }
    if (varying == Key()) {
        return;
    }
    // The leading 32 bits that vary, of the first field that does, separate nearly everything.
    const auto field = varying.rank != 0      ? &Key::rank
                       : varying.primary != 0 ? &Key::primary
                                              : &Key::secondary;
    const auto top = static_cast<int>(std::bit_width(varying.*field));
    const int dropped = std::max(std::countr_zero(varying.*field), top - 32);
    const std::uint64_t taken = varying.*field >> dropped << dropped;
    for (std::uint64_t& word : words) {
        word = (keys[place(word)].*field & taken) >> dropped << 32 | place(word);
    }
    sort_by_high_half(words, top - dropped);
    varying.*field &= ~taken;
    // Ties go round again, if anything is left that could settle them.
    for (std::size_t first = 0, end = 1; varying != Key() && first < words.size(); first = end++) {
        while (end < words.size() && words[end] >> 32 == words[first] >> 32) {
            ++end;
        }
        if (end - first > 1) {
            sort_range(keys, words.subspan(first, end - first));
        }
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

} // namespace diorama::internal::plan
