#include "core/text.hpp"

#include <array>

namespace diorama::internal::core {
namespace {

/// Every `step`th letter from `first` to `last` has its small form `distance` after it.
struct Capitals {
    int first;
    int last;
    int step;
    int distance;
};

/// Runs of Unicode's simple case folding. The standard library's depends on the locales that are installed.
constexpr std::array<Capitals, 28> capitals{{
    {0xc0, 0xd6, 1, 32},   {0xd8, 0xde, 1, 32},   {0x100, 0x12e, 2, 1},    {0x132, 0x136, 2, 1},
    {0x139, 0x147, 2, 1},  {0x14a, 0x176, 2, 1},  {0x178, 0x178, 1, -121}, {0x179, 0x17d, 2, 1},
    {0x1a0, 0x1a4, 2, 1},  {0x1af, 0x1af, 1, 1},  {0x1cd, 0x1db, 2, 1},    {0x1f8, 0x21e, 2, 1},
    {0x386, 0x386, 1, 38}, {0x388, 0x38a, 1, 37}, {0x38c, 0x38c, 1, 64},   {0x38e, 0x38f, 1, 63},
    {0x391, 0x3a1, 1, 32}, {0x3a3, 0x3ab, 1, 32}, {0x3c2, 0x3c2, 1, 1},    {0x400, 0x40f, 1, 80},
    {0x410, 0x42f, 1, 32}, {0x460, 0x480, 2, 1},  {0x48a, 0x4be, 2, 1},    {0x4c1, 0x4cd, 2, 1},
    {0x4d0, 0x52e, 2, 1},  {0x531, 0x556, 1, 48}, {0x1e00, 0x1e94, 2, 1},  {0x1ea0, 0x1efe, 2, 1},
}};

int folded(int letter) {
    for (const Capitals& run : capitals) {
        if (letter >= run.first && letter <= run.last && (letter - run.first) % run.step == 0) {
            return letter + run.distance;
        }
    }
    return letter;
}

/// Removes the first character and returns it folded. A byte that starts none of two or three bytes is
/// returned negative, so that it equals only itself.
int take_folded(std::string_view& text) {
    const int lead = static_cast<unsigned char>(to_lower(text.front()));
    text.remove_prefix(1);
    if (lead < 0xc2 || lead > 0xef) {
        return -lead;
    }
    const std::size_t more = lead < 0xe0 ? 1 : 2;
    if (text.size() < more || !continues_character(text[0]) || !continues_character(text[more - 1])) {
        return -lead;
    }
    int letter = lead & (0x3f >> more);
    for (const char byte : text.substr(0, more)) {
        letter = letter << 6 | (byte & 0x3f);
    }
    text.remove_prefix(more);
    return folded(letter);
}

} // namespace

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    // No folding above changes a letter's length.
    if (a.size() != b.size()) {
        return false;
    }
    while (!a.empty() && !b.empty()) {
        if (take_folded(a) != take_folded(b)) {
            return false;
        }
    }
    return a.empty() && b.empty();
}

std::uint32_t hash_ignoring_case(std::string_view text) {
    std::uint32_t hash = 2166136261; // FNV-1a, a letter at a time.
    while (!text.empty()) {
        hash = (hash ^ static_cast<std::uint32_t>(take_folded(text))) * 16777619;
    }
    return hash;
}

} // namespace diorama::internal::core
