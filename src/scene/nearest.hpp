#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace diorama::internal::scene {

/// Says that `word` is an unknown `what`, and gives the nearest of the `known` ones.
std::string unknown(std::string_view what, std::string_view word, const std::vector<std::string>& known);

} // namespace diorama::internal::scene
