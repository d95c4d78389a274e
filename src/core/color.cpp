#include <diorama/core/color.hpp>
#include <diorama/core/error.hpp>

#include <charconv>

namespace diorama {

void Color::parts_are_from_0_to_1() {
    throw Error("a Color's parts are from 0 to 1, not to 255: divide by 255.0, or use Color::rgb(0xff8000)");
}

std::optional<Color> Color::parse(std::string_view text) {
    if (!text.starts_with('#')) {
        return std::nullopt;
    }
    text.remove_prefix(1);
    std::uint32_t hex = 0;
    const char* end = text.data() + text.size();
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the end is passed too
    if (std::from_chars(text.data(), end, hex, 16).ptr != end) {
        return std::nullopt;
    }
    switch (text.size()) {
    case 3:
        return rgb(((hex & 0xf00) << 8 | (hex & 0xf0) << 4 | (hex & 0xf)) * 0x11);
    case 6:
        return rgb(hex);
    case 8:
        return rgba(hex);
    default:
        return std::nullopt;
    }
}

} // namespace diorama
