#include "content/text/built_in_font.hpp"

#include "content/text/typeface.hpp"

namespace diorama::internal::content {
namespace {

constexpr std::string_view sheet_text =
#include "built_in_font.txt.inc"
    ;

constexpr Size glyph{5, 11};
constexpr int glyphs_across = 16;
constexpr int glyph_count = 96;
constexpr int glyph_pitch = glyph.width + 1;

/// The file's picture lines, a texel for each character.
Image read_sheet() {
    Image sheet({glyphs_across * glyph_pitch, glyph_count / glyphs_across * glyph.height});
    std::size_t line = 0;
    for (int y = 0; y < sheet.height(); ++y) {
        line = sheet_text.find("\n|", line) + 2;
        for (int x = 0; x < sheet.width(); ++x) {
            if (sheet_text.at(line + x) == '#') {
                sheet(x, y) = {255, 255, 255, 255};
            }
        }
    }
    return sheet;
}

BitmapFont read_font() {
    BitmapFont font{.name = "built-in",
                    .size = 12,
                    .line_height = 15,
                    .baseline = 12,
                    .pages = {read_sheet()},
                    .filter = Filter::nearest};
    for (int i = 0; i < glyph_count; ++i) {
        const PixelRect frame{i % glyphs_across * glyph_pitch, i / glyphs_across * glyph.height, glyph.width,
                              glyph.height};
        font.glyphs.push_back({.character = i < glyph_count - 1 ? static_cast<char32_t>(' ' + i) : U'\ufffd',
                               .frame = i == 0 ? PixelRect() : frame,
                               .offset = {1, 3},
                               .advance = 7});
    }
    return font;
}

} // namespace

const BitmapFont& built_in_bitmaps() {
    static const BitmapFont font = read_font();
    return font;
}

const std::shared_ptr<const Typeface>& built_in_typeface() {
    static const std::shared_ptr<const Typeface> face = bitmap_typeface(built_in_bitmaps());
    return face;
}

} // namespace diorama::internal::content
