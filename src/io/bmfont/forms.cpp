#include "core/text.hpp"
#include "io/bmfont/description.hpp"
#include "io/json.hpp"
#include "io/text_place.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace diorama::internal::io::bmfont {
namespace {

constexpr std::string_view blank = " \t";

std::string_view take(std::string_view& text, std::size_t count) {
    const std::string_view taken = text.substr(0, count);
    text.remove_prefix(taken.size());
    return taken;
}

/// Quotes are not escaped, and tools write letter=""", so only one before a blank or the end closes a value.
std::string_view take_value(std::string_view& line, const Record& record) {
    if (!line.starts_with('"')) {
        return take(line, line.find_first_of(blank));
    }
    for (std::size_t end = 1; end < line.size(); ++end) {
        if (line[end] == '"' &&
            (end + 1 == line.size() || blank.find(line[end + 1]) != std::string_view::npos)) {
            return take(line, end + 1).substr(1, end - 1);
        }
    }
    record.fail("a quote is not closed");
}

void read_line(std::string_view line, Record& record) {
    take(line, line.find_first_not_of(blank));
    record.name = take(line, line.find_first_of(blank));
    record.attributes.clear();
    while (take(line, line.find_first_not_of(blank)), !line.empty()) {
        const std::string_view key = take(line, line.find_first_of(" \t="));
        take(line, line.find_first_not_of(blank));
        if (line.starts_with('=')) {
            line.remove_prefix(1);
            // After a blank comes either this key's value or, when it has none, the next key.
            const std::string_view word = line.substr(std::min(line.find_first_not_of(blank), line.size()));
            if (word.starts_with('"') ||
                !word.substr(std::min(word.find_first_of(" \t="), word.size())).starts_with('=')) {
                line = word;
            }
            record.attributes.emplace_back(key, take_value(line, record));
        }
    }
}

/// A little-endian number in a block of the binary form.
struct Slot {
    std::string_view key;
    std::size_t at = 0;
    int bytes = 0; ///< Negative when it is signed.
};

constexpr std::array<Slot, 3> info_slots{{{"size", 0, -2}, {"aa", 6, 1}, {"outline", 13, 1}}};
constexpr std::array<Slot, 3> common_slots{{{"lineHeight", 0, 2}, {"base", 2, 2}, {"alphaChnl", 11, 1}}};
constexpr std::array<Slot, 3> kerning_slots{{{"first", 0, -4}, {"second", 4, -4}, {"amount", 8, -2}}};
// clang-format off
constexpr std::array<Slot, 10> char_slots{{
    {"id", 0, -4}, {"x", 4, 2}, {"y", 6, 2}, {"width", 8, 2}, {"height", 10, 2},
    {"xoffset", 12, -2}, {"yoffset", 14, -2}, {"xadvance", 16, -2}, {"page", 18, 1}, {"chnl", 19, 1}}};
// clang-format on

std::int64_t number_in(std::string_view bytes, const Slot& slot) {
    const int size = std::abs(slot.bytes);
    std::int64_t value = 0;
    for (int i = size - 1; i >= 0; --i) {
        value = value * 256 + static_cast<unsigned char>(bytes[slot.at + i]);
    }
    const std::int64_t range = std::int64_t{1} << size * 8;
    return slot.bytes < 0 && value >= range / 2 ? value - range : value;
}

/// Fills the record from the next `size` bytes of a block, and returns them.
std::string_view take_record(std::string_view& block, std::size_t size, const char* name,
                             std::span<const Slot> slots, Record& record) {
    if (block.size() < size) {
        record.fail(fmt::format("the block ends within a \"{}\" of {} bytes", name, size));
    }
    record.name = name;
    record.attributes.clear();
    for (const Slot& slot : slots) {
        record.attributes.emplace_back(slot.key, std::to_string(number_in(block, slot)));
    }
    return take(block, size);
}

void read_block(int type, std::string_view block, Record& record, const Visit& visit) {
    // The format numbers the bits of a byte from the top.
    if (type == 1) {
        const bool smooth = (take_record(block, 14, "info", info_slots, record)[2] & 0x80) != 0;
        record.attributes.emplace_back("smooth", smooth ? "1" : "0");
        record.attributes.emplace_back("face", take(block, block.find('\0')));
        visit(record);
    } else if (type == 2) {
        const bool packed = (take_record(block, 15, "common", common_slots, record)[10] & 0x81) != 0;
        record.attributes.emplace_back("packed", packed ? "1" : "0");
        visit(record);
    }
    while (type >= 3 && type <= 5 && !block.empty()) {
        if (type == 3) {
            record.name = "page";
            record.attributes = {{"file", std::string(take(block, block.find('\0')))}};
            take(block, 1);
        } else if (type == 4) {
            take_record(block, 20, "char", char_slots, record);
        } else {
            take_record(block, 10, "kerning", kerning_slots, record);
        }
        visit(record);
    }
}

void visit_json(const Json& json, const char* name, std::string place, Record& record, const Visit& visit) {
    record.name = name;
    record.place = std::move(place);
    record.attributes.clear();
    if (json.is_string() && record.name == "page") {
        record.attributes.emplace_back("file", json.get<std::string>());
    } else if (json.is_object()) {
        for (const auto& [key, value] : json.items()) {
            if (!value.is_null()) {
                record.attributes.emplace_back(key,
                                               value.is_string() ? value.get<std::string>() : value.dump());
            }
        }
    } else {
        record.fail("must be an object");
    }
    visit(record);
}

} // namespace

void read_text(std::string_view text, Record& record, const Visit& visit) {
    text = without_bom(text);
    const bool ended = text.ends_with('\n') || text.ends_with('\r');
    double owed = 0; // Lines of the last list that has a count.
    for (std::size_t number = 1; !text.empty(); ++number) {
        record.place = fmt::format("line {}", number);
        read_line(take(text, text.find_first_of("\r\n")), record);
        take(text, text.starts_with("\r\n") ? 2 : 1);
        visit(record);
        const bool counts = record.name == "chars" || record.name == "kernings";
        owed = counts ? tiled::parse_number(record.text("count")).value_or(0) : owed - 1;
    }
    // Counts go stale when people edit, and may be one out, so they alone prove nothing.
    if (!ended && owed > 1) {
        record.fail(
            fmt::format("the file is cut short within this line, and its \"count\" is for {} more", owed));
    }
}

void read_binary(std::string_view bytes, Record& record, const Visit& visit) {
    const std::size_t total = bytes.size();
    if (take(bytes, 4) != "BMF\3") {
        record.fail("of the binary forms of BMFont, only version 3 is read");
    }
    while (!bytes.empty()) {
        record.place = fmt::format("byte {}", total - bytes.size());
        const std::string_view header = take(bytes, 5);
        const auto size = static_cast<std::size_t>(header.size() == 5 ? number_in(header, {{}, 1, 4}) : 1);
        if (size > bytes.size()) {
            record.fail("the file is cut short within this block");
        }
        read_block(header[0], take(bytes, size), record, visit);
    }
}

void read_json(std::string_view text, Record& record, const Visit& visit) {
    const Json root = parse_json(text, record.file->string());
    for (const char* key : {"info", "common", "distanceField"}) {
        if (root.contains(key) && !root[key].is_null()) {
            visit_json(root[key], key, key, record, visit);
        }
    }
    for (const auto& [key, name] : {std::pair("pages", "page"), {"chars", "char"}, {"kernings", "kerning"}}) {
        if (root.contains(key)) {
            std::size_t index = 0;
            for (const Json& item : root[key]) {
                visit_json(item, name, fmt::format("{}[{}]", key, index++), record, visit);
            }
        }
    }
}

void read_xml(std::string_view text, Record& record, const Visit& visit) {
    tiled::read_xml(text, record);
    if (!core::equal_ignoring_case(record.name, "font")) {
        record.fail(fmt::format("not a BMFont: the file holds a \"{}\"", record.name));
    }
    for (const Record& child : record.children) {
        visit(child);
        std::ranges::for_each(child.children, visit);
    }
}

} // namespace diorama::internal::io::bmfont
