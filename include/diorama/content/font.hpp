#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace diorama {

struct BitmapFont;

namespace internal::content {
struct FontData;
}

/// A font's measures, in units at its own size, and what its file lists.
struct FontInfo {
    std::string name{};
    bool scalable = false; ///< It has outlines or a distance field, and so is sharp at any size.
    double size = 0;       ///< The em. A TrueType or OpenType font has none of its own, and is given 16.
    double line_height = 0;
    double baseline = 0; ///< Down from the top of a line.
    std::size_t glyphs = 0;
    std::size_t kernings = 0; ///< Pairs that a BMFont or a TrueType `kern` table lists.
};

/// A shared handle to a font, which lasts as long as any copy of it and suits any Resources.
/// Assets::font() loads one from a file. Its copies are for one thread at a time, but for the built-in one.
class Font {
public:
    /// The built-in font: printable ASCII, in cells of 7 by 15.
    Font() = default;

    /// Throws Error for a glyph that leaves its page, or a measure that is out of range.
    explicit Font(BitmapFont bitmaps);

    /// From the bytes of a TrueType or OpenType file; of a collection, the first font. Throws Error.
    static Font from_opentype(std::string bytes);

    /// A font that takes the characters which this one lacks from `next`, at the same size and baseline.
    [[nodiscard]] Font with_fallback(const Font& next) const;

    /// The fonts that with_fallback() joined, in order; or just this one.
    [[nodiscard]] std::vector<Font> parts() const;

    /// Of the first part.
    [[nodiscard]] const FontInfo& info() const;

    /// Whether any part has the character.
    [[nodiscard]] bool has(char32_t character) const;

    /// Every copy of this handle, and every font that it is a part of, shows `contents` from now on.
    /// Throws Error when this is the built-in font, or either has fallbacks.
    void replace(const Font& contents);

    /// Whether they are copies of one handle.
    friend bool operator==(const Font&, const Font&) = default;

private:
    friend struct internal::content::FontData;
    std::shared_ptr<internal::content::FontData> data_;
};

} // namespace diorama
