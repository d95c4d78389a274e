#include <diorama/app/debug_font.hpp>
#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>

#include <algorithm>
#include <cmath>

namespace diorama {

namespace {

constexpr std::string_view sheet_text =
#include "debug_font.txt.inc"
    ;

constexpr Size glyph{5, 11};
constexpr Size cell{7, 15};
constexpr Vec2 glyph_in_cell{1, 3};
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

/// Calls visit(glyph number, column, row) for each character, and returns the columns and rows taken.
template <class Visit>
Size lay_out(std::string_view text, Visit visit) {
    Size taken{0, 1};
    int column = 0;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool continues_a_character = (byte & 0xc0) == 0x80;
        if (letter == '\n') {
            column = 0;
            ++taken.height;
        } else if (letter != '\r' && !continues_a_character) {
            visit(byte >= ' ' && byte <= '~' ? byte - ' ' : glyph_count - 1, column, taken.height - 1);
            taken.width = std::max(taken.width, ++column);
        }
    }
    return taken;
}

} // namespace

DebugFont::DebugFont(Resources& resources)
    : resources_(resources), glyphs_(resources.add_texture(read_sheet(), Filter::nearest)) {}

DebugFont::~DebugFont() {
    resources_.destroy(glyphs_);
}

int DebugFont::scale(const Output& output) {
    return output.scale >= 1 ? static_cast<int>(std::round(std::min(output.scale, 64.0))) : 1;
}

Vec2 DebugFont::measure(std::string_view text, const Output& output) {
    return lay_out(text, [](int, int, int) {}).vec() * cell.vec() * scale(output);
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
    lay_out(text, [&](int number, int column, int row) {
        if (number != 0) {
            sprite.frame = PixelRect{number % glyphs_across * glyph_pitch,
                                     number / glyphs_across * glyph.height, glyph.width, glyph.height};
            sprite.position = start + (Vec2(column, row) * cell.vec() + glyph_in_cell) * times;
            frame.draw(sprite);
        }
    });
}

} // namespace diorama
