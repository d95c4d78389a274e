#pragma once

#include <diorama/content/bitmap_font.hpp>
#include <diorama/content/font.hpp>

#include <memory>
#include <string_view>
#include <vector>

namespace diorama::internal::content {

/// Characters of one line that share a typeface, a script and a direction.
struct TextRun {
    std::u16string_view line; ///< What is around the run decides how its ends join.
    int begin = 0;
    int end = 0;
    bool right_to_left = false;
    std::uint32_t script = 0; ///< An ISO 15924 tag, first letter in the high byte.
    bool ligatures = true;
};

struct ShapedGlyph {
    std::uint32_t id = 0;
    int cluster = 0; ///< Where in the line its characters start.
    double advance = 0;
    Vec2 offset; ///< From the pen.
};

struct GlyphPicture {
    Image image;
    Vec2 corner; ///< Of the image, in its pixels from the pen.
};

/// The unchanging contents of one font. Its measures are in units at its own size, from a pen on the
/// baseline, with y running down. Any thread may use it.
class Typeface {
public:
    Typeface();
    virtual ~Typeface() = default;
    Typeface(const Typeface&) = delete;
    Typeface& operator=(const Typeface&) = delete;

    [[nodiscard]] const FontInfo& info() const { return info_; }
    [[nodiscard]] std::uint64_t identity() const { return identity_; }
    [[nodiscard]] virtual Filter filter() const { return Filter::linear; }

    /// Whether it shapes each script by rules of its own, so that a run must keep to one.
    [[nodiscard]] virtual bool knows_scripts() const { return false; }

    [[nodiscard]] virtual bool has(char32_t character) const = 0;

    /// Appends the run's glyphs, from left to right.
    virtual void shape(const TextRun& run, std::vector<ShapedGlyph>& glyphs) const = 0;

    /// Has no area for a glyph that shows nothing.
    [[nodiscard]] virtual Rect bounds(std::uint32_t glyph) const = 0;

    /// A scalable glyph at `scale` pixels to a unit, moved `shift` of a pixel to the right, within a clear
    /// border and with its corner on a whole pixel. Any other glyph as it is.
    [[nodiscard]] virtual GlyphPicture picture(std::uint32_t glyph, double scale, double shift) const = 0;

protected:
    FontInfo info_; // NOLINT(readability-identifier-naming): info() has the plain name

private:
    std::uint64_t identity_;
};

/// A clear picture of the whole pixels around `pixels`, and one more on every side.
GlyphPicture picture_around(const Rect& pixels);

std::shared_ptr<const Typeface> bitmap_typeface(BitmapFont font);
std::shared_ptr<const Typeface> outline_typeface(std::string bytes);
const std::shared_ptr<const Typeface>& built_in_typeface();

/// Stands in for what no font has: a gap for white space, nothing for what is never seen, else a box.
const Typeface& missing_typeface();

/// What a Font refers to: one typeface, or the fonts that were joined, none of which has parts of its own.
struct FontData {
    std::shared_ptr<const Typeface> face;
    std::vector<Font> parts;

    static std::size_t count(const Font& font);
    static const std::shared_ptr<const Typeface>& face_of(const Font& font, std::size_t part);
};

} // namespace diorama::internal::content
