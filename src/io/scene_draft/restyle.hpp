#pragma once

#include "io/json.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace diorama::internal::io {

/// Writes `json` in the words of `model`, the text that `was` was parsed from. What is the same in both keeps
/// its spelling, its spacing and its comments, so the two texts differ only where the values do.
std::string restyle(const Json& json, const Json& was, std::string_view model);

std::size_t count_comments(std::string_view json);

} // namespace diorama::internal::io
