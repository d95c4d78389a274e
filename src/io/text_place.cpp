#include "io/text_place.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::internal::io {

std::string text_place(std::string_view text, std::size_t offset) {
    const std::string_view before = without_bom(text.substr(0, offset));
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto starts_character = [](char byte) { return (byte & 0xc0) != 0x80; };
    return fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1,
                       std::ranges::count_if(line, starts_character) + 1);
}

} // namespace diorama::internal::io
