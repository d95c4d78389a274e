#pragma once

#include "io/json.hpp"

#include <string>

namespace diorama::io {

/// JSON as a person would lay it out: what is short stays on one line, so that one edit is a small diff.
/// Throws Error for text that is not UTF-8.
std::string lay_out(const Json& json);

} // namespace diorama::io
