#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace diorama::internal::io {

/// "line 3, column 7" for a byte of UTF-8 text, counted as an editor does.
std::string text_place(std::string_view text, std::size_t offset);

/// The text after its byte-order mark, if it has one.
constexpr std::string_view without_bom(std::string_view text) {
    return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

/// The first byte that is neither white space nor part of a byte-order mark; 0 when there is none.
constexpr char first_letter(std::string_view text) {
    text = without_bom(text);
    const std::size_t at = text.find_first_not_of(" \t\r\n");
    return at == std::string_view::npos ? '\0' : text[at];
}

} // namespace diorama::internal::io
