#include "io/bmfont/description.hpp"

#include "core/text.hpp"
#include "io/json.hpp"
#include "io/text_place.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <cmath>

namespace diorama::internal::io::bmfont {
namespace {

double required_number(const Record& record, std::string_view key) {
    if (record.text(key).empty()) {
        record.fail(fmt::format("the {} has no \"{}\"", record.name, key));
    }
    return record.number(key, 0);
}

/// The generator lists the glyph for invalid characters as -1, which some tools write unsigned.
char32_t character(const Record& record, std::string_view key) {
    return static_cast<char32_t>(record.number(key, 0) == 0xffffffff ? -1 : record.whole(key, -1));
}

BitmapGlyph read_glyph(const Record& record) {
    return {.character = character(record, "id"),
            .page = static_cast<std::size_t>(record.whole("page", 0, 0)),
            .frame = {record.whole("x", 0), record.whole("y", 0), record.whole("width", 0),
                      record.whole("height", 0)},
            .offset = {record.number("xoffset", 0), record.number("yoffset", 0)},
            .advance = required_number(record, "xadvance")};
}

void read_field(const Record& record, BitmapFont& font) {
    const std::size_t type =
        record.choice("fieldType", {"msdf", "mtsdf", "sdf", "psdf", "none", "hardmask", "softmask"});
    font.encoding = type < 2   ? GlyphEncoding::median_distance
                    : type < 4 ? GlyphEncoding::distance
                               : GlyphEncoding::picture;
    if (font.encoding != GlyphEncoding::picture) {
        font.distance_range = record.number("distanceRange", font.distance_range);
    }
}

} // namespace

void Description::add(const Record& record) {
    const auto is = [&](std::string_view kind) { return core::equal_ignoring_case(record.name, kind); };
    if (is("char")) {
        font.glyphs.push_back(read_glyph(record));
        channels.push_back(record.whole("chnl", 0, 15));
    } else if (is("kerning")) {
        font.kernings.push_back(
            {character(record, "first"), character(record, "second"), required_number(record, "amount")});
    } else if (is("info")) {
        font.name = record.text("face");
        font.size = std::abs(record.number("size", 0)); // Negative when it is the em rather than the cell.
        smooth = record.flag("smooth", true) || record.number("aa", 1) > 1;
        has_outline = record.number("outline", 1) > 0;
    } else if (is("common")) {
        font.line_height = required_number(record, "lineHeight");
        font.baseline = record.number("base", font.line_height);
        packed = record.flag("packed", false);
        outlined = has_outline && record.number("alphaChnl", 0) == 2;
    } else if (is("page")) {
        if (record.text("file").empty()) {
            record.fail("the page has no \"file\"");
        }
        pages[record.whole("id", 0, static_cast<int>(pages.size()))] = {std::string(record.text("file")),
                                                                        record.place};
    } else if (is("distanceField")) {
        read_field(record, font);
    }
}

Description describe(std::string_view bytes, const std::filesystem::path& file) {
    const auto read = bytes.starts_with("BMF")     ? read_binary
                      : looks_like_json(bytes)     ? read_json
                      : first_letter(bytes) == '<' ? read_xml
                                                   : read_text;
    Description description;
    Record record{.file = std::make_shared<std::filesystem::path>(file)};
    read(bytes, record, [&](const Record& each) { description.add(each); });
    if (description.font.line_height == 0) {
        throw Error(file.string(), {},
                    bytes.empty()
                        ? "the file is empty"
                        : "not a TrueType or OpenType font, nor a BMFont in UTF-8 with a \"lineHeight\"");
    }
    if (description.font.glyphs.empty()) {
        throw Error(file.string(), {}, "the font has no characters");
    }
    for (const BitmapGlyph& glyph : description.font.glyphs) {
        if (!glyph.frame.empty() && !description.pages.contains(static_cast<int>(glyph.page))) {
            throw Error(file.string(),
                        fmt::format("character {}", static_cast<std::int32_t>(glyph.character)),
                        fmt::format("it is on page {}, which the font does not list", glyph.page));
        }
    }
    return description;
}

} // namespace diorama::internal::io::bmfont
