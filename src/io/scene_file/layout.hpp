#pragma once

#include "io/json.hpp"

#include <string>

namespace diorama::internal::io {

/// JSON as a person would lay it out: what is short stays on one line, so that one edit is a small diff.
/// Throws Error for text that is not UTF-8.
std::string lay_out(const Json& json);

/// The same for a value within a text, on a line that is indented by that many spaces.
void append_laid_out(const Json& json, std::string& out, std::size_t indent);

} // namespace diorama::internal::io
