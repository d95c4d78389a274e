#pragma once

#include <diorama/content/font.hpp>
#include <diorama/core/transform.hpp>
#include <diorama/draw/sprite.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace diorama {

class Frame;

namespace internal::content {
struct TextLayout;
}

/// Which point of each line is at the text's position.
enum class TextAlign : std::uint8_t { left, center, right };

/// Colours the characters that start in the bytes from `begin` up to `end`.
struct TextSpan {
    std::size_t begin = 0;
    std::size_t end = 0;
    Color color{}; ///< Multiplies the style's.
};

/// The room that a text takes up, in units from its position, with y running down the lines.
struct TextMetrics {
    Rect box{}; ///< Around the lines, each as wide as its advances and as tall as the font's line.
    Rect ink{}; ///< Around the glyphs, which may overhang the box.
    int lines = 1;
};

/// What a Text keeps between calls.
class TextCache {
    friend struct internal::content::TextLayout;

    mutable std::shared_ptr<internal::content::TextLayout> layout_;
};

/// Lines of text, hanging from the top of the first. It sorts as one thing, at its position. Keep one from
/// frame to frame: it is laid out again only when a field from `text` to `wrap_width` has changed.
struct Text {
    std::string text{}; ///< UTF-8.
    Font font{};
    std::optional<double> font_size{}; ///< The em, in units; the font's own by default.
    double scale = 1;                  ///< Multiplies that, but not the three lengths below.
    TextAlign align = TextAlign::left;
    double spacing = 0;      ///< Added between characters.
    double line_spacing = 0; ///< Added between lines.
    double wrap_width = 0;   ///< No line is wider, unless it is one character. 0 does not wrap.

    std::vector<TextSpan> spans{}; ///< Where they overlap, the later counts.
    Facing facing = Facing::plane;
    Style style{};

    /// Throws Error for bytes that are not UTF-8, or a number that is out of range; so does draw().
    [[nodiscard]] TextMetrics measure() const;

    /// Glyphs are made for the size at which the frame shows them, so set its view and cameras first.
    void draw(Frame& frame, const Affine& place = {}) const;

    TextCache cache{}; ///< measure() and draw() write to it, so they are for one thread at a time.
};

} // namespace diorama
