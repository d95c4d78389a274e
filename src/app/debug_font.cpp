#include <diorama/app/debug_font.hpp>

#include "content/text/built_in_font.hpp"

#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>

#include <algorithm>
#include <cmath>

namespace diorama {

using namespace internal;

namespace {

using content::built_in_bitmaps;

Vec2 cell() {
    return {built_in_bitmaps().glyphs.front().advance, built_in_bitmaps().line_height};
}

/// Calls visit(glyph, column, row) for each character, and returns the columns and rows taken.
template <class Visit>
Size lay_out(std::string_view text, Visit visit) {
    const std::vector<BitmapGlyph>& glyphs = built_in_bitmaps().glyphs;
    Size taken{0, 1};
    int column = 0;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool continues_a_character = (byte & 0xc0) == 0x80;
        if (letter == '\n') {
            column = 0;
            ++taken.height;
        } else if (letter != '\r' && !continues_a_character) {
            visit(byte >= ' ' && byte <= '~' ? glyphs[byte - ' '] : glyphs.back(), column, taken.height - 1);
            taken.width = std::max(taken.width, ++column);
        }
    }
    return taken;
}

} // namespace

DebugFont::DebugFont(Resources& resources)
    : resources_(resources),
      glyphs_(resources.add_texture(built_in_bitmaps().pages.front(), Filter::nearest)) {}

DebugFont::~DebugFont() {
    resources_.destroy(glyphs_);
}

int DebugFont::scale(const Output& output) {
    return output.scale >= 1 ? static_cast<int>(std::round(std::min(output.scale, 64.0))) : 1;
}

Vec2 DebugFont::measure(std::string_view text, const Output& output) {
    return lay_out(text, [](const BitmapGlyph&, int, int) {}).vec() * cell() * scale(output);
}

void DebugFont::draw(Frame& frame, std::string_view text, Vec2 corner, Color color,
                     std::int32_t layer) const {
    const int times = scale(frame.output());
    const Vec2 start{std::round(corner.x), std::round(corner.y)};
    Sprite sprite{.texture = glyphs_,
                  .scale = {times, times},
                  .pivot = {0, 0},
                  .color = color,
                  .layer = layer,
                  .space = Space::screen};
    lay_out(text, [&](const BitmapGlyph& glyph, int column, int row) {
        if (!glyph.frame.empty()) {
            sprite.frame = glyph.frame;
            sprite.position = start + (Vec2(column, row) * cell() + glyph.offset) * times;
            frame.draw(sprite);
        }
    });
}

} // namespace diorama
