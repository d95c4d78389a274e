#include "scene/nearest.hpp"

#include "core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace diorama::internal::scene {
namespace {

/// Only this much of a word is compared, so that a huge one takes no time.
constexpr std::size_t longest = 64;

/// The letters to add, drop, change or swap with a neighbour to make one word of the other, in any case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    const auto same = [&](std::size_t i, std::size_t j) {
        return core::to_lower(a[i - 1]) == core::to_lower(b[j - 1]);
    };
    std::array<std::array<std::size_t, longest + 1>, longest + 1> cost{};
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] =
                std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

} // namespace

std::string unknown(std::string_view what, std::string_view word, const std::vector<std::string>& known) {
    const std::string* nearest = nullptr;
    std::size_t least = 0;
    for (const std::string& candidate : known) {
        const std::size_t distance =
            edit_distance(word.substr(0, longest), std::string_view(candidate).substr(0, longest));
        if (nearest == nullptr || distance < least) {
            nearest = &candidate;
            least = distance;
        }
    }
    const std::string message = fmt::format("unknown {} \"{}\"", what, word);
    return nearest == nullptr ? message : fmt::format("{}; the nearest is \"{}\"", message, *nearest);
}

} // namespace diorama::internal::scene
