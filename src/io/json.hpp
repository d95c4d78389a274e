#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace diorama::internal::io {

using Json = nlohmann::ordered_json;

/// Parses JSON that may have a byte-order mark and comments. Throws Error with `file`, line and column for
/// bad syntax, a number too large to be finite, a key given twice and nesting past limits::nesting, which
/// does not count `free_levels`: those that a format with a limit of its own spends on its structure.
Json parse_json(std::string_view text, const std::string& file, int free_levels = 0);

/// The same for a map. A list of tile numbers under the key "data" becomes a binary value, which takes a
/// quarter of the memory: four bytes a number, low byte first.
Json parse_map_json(std::string_view text, const std::string& file);

/// Whether the text starts as an object, a list or a comment does.
bool looks_like_json(std::string_view text);

} // namespace diorama::internal::io
