#pragma once

#include <cstdint>
#include <string_view>

namespace diorama::internal::core {

constexpr char to_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Whether a byte of UTF-8 goes on with the character before it.
constexpr bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80;
}

/// Equality of UTF-8 that ignores the case of everyday Latin, Greek, Cyrillic and Armenian letters, whatever
/// the locale. Other bytes must be the same.
bool equal_ignoring_case(std::string_view a, std::string_view b);

/// The same for texts that are equal_ignoring_case().
std::uint32_t hash_ignoring_case(std::string_view text);

} // namespace diorama::internal::core
