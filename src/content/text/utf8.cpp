#include "content/text/utf8.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>
#include <unicode/utf8.h>

#include <cstdint>

namespace diorama::internal::content {

char32_t take_utf8(std::string_view text, std::size_t& at) {
    const std::size_t start = at;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    UChar32 character = 0;
    U8_NEXT(bytes, at, text.size(), character); // NOLINT(bugprone-*): ICU's macro
    if (character < 0) {
        throw Error({}, "text", fmt::format("not valid UTF-8: 0x{:02x} at byte {}", bytes[start], start));
    }
    return static_cast<char32_t>(character);
}

} // namespace diorama::internal::content
