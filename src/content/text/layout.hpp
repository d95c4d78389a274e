#pragma once

#include "content/text/typeface.hpp"

#include <diorama/content/text.hpp>

namespace diorama::internal::content {

/// A glyph that shows something, in units from the text's position.
struct PlacedGlyph {
    const Typeface* face = nullptr;
    std::uint32_t id = 0;
    std::uint32_t byte = 0; ///< Where its characters start in the text.
    Vec2 pen;
    Rect ink;
};

/// Where a text's glyphs go, and all that this was worked out from.
struct TextLayout {
    struct Settings {
        double em = 0;
        TextAlign align = TextAlign::left;
        double spacing = 0;
        double line_spacing = 0;
        double wrap_width = 0;

        friend bool operator==(const Settings&, const Settings&) = default;
    };

    std::optional<Settings> settings; ///< None when laying it out failed.
    std::string text;
    std::vector<std::shared_ptr<const Typeface>> faces;

    std::vector<PlacedGlyph> glyphs;
    TextMetrics metrics;

    static std::shared_ptr<TextLayout>& kept_by(const Text& text) { return text.cache.layout_; }
};

/// What the text has kept, made again first if that is out of date.
const TextLayout& layout_of(const Text& text);

} // namespace diorama::internal::content
