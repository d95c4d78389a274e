#pragma once

#include "content/text/typeface.hpp"

#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include <algorithm>

namespace diorama::internal::content {

/// The character at `at`, which then moves past it.
inline char32_t take_character(std::u16string_view text, int& at) {
    UChar32 character = 0;
    U16_NEXT_UNSAFE(text, at, character);
    return static_cast<char32_t>(character);
}

/// A joiner, a direction mark, a soft hyphen or the like.
inline bool never_seen(char32_t character) {
    return character >= 0xad &&
           u_hasBinaryProperty(static_cast<UChar32>(character), UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

/// Shapes a run for a typeface with one glyph to a character: `glyph_for(character)` gives each.
template <class GlyphFor>
void shape_one_by_one(const TextRun& run, std::vector<ShapedGlyph>& glyphs, GlyphFor glyph_for) {
    const auto first = static_cast<std::ptrdiff_t>(glyphs.size());
    for (int at = run.begin; at < run.end;) {
        const int cluster = at;
        if (const char32_t character = take_character(run.line, at); !never_seen(character)) {
            glyphs.emplace_back(glyph_for(character)).cluster = cluster;
        }
    }
    if (run.right_to_left) {
        std::reverse(glyphs.begin() + first, glyphs.end());
    }
}

} // namespace diorama::internal::content
