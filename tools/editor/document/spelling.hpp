#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::editor {

/// Text as a JSON string. Throws Error when it is not UTF-8.
std::string quoted_text(std::string_view text);

/// The text of a JSON string; none for any other JSON.
std::optional<std::string> unquoted_text(std::string_view json);

/// The JSON of each item of a list. Anything else is a list of one, and no text a list of none.
std::vector<std::string> items_of(std::string_view json);

} // namespace diorama::editor
