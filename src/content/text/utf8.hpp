#pragma once

#include <cstddef>
#include <string_view>

namespace diorama::internal::content {

/// The character at byte `at`, which is moved past it. Throws Error for bad UTF-8.
char32_t take_utf8(std::string_view text, std::size_t& at);

} // namespace diorama::internal::content
