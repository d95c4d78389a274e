#pragma once

#include <diorama/draw/texture.hpp>
#include <diorama/image/image.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace diorama {

/// One character of a BitmapFont. Its measures are in texels.
struct BitmapGlyph {
    char32_t character = 0;
    std::size_t page = 0;
    PixelRect frame{};  ///< On that page; empty for a space.
    Vec2 offset{};      ///< To the frame's top-left, from the pen at the top of the line.
    double advance = 0; ///< How far the pen then moves.
};

/// Added to the advance of `first` when `second` follows it.
struct Kerning {
    char32_t first = 0;
    char32_t second = 0;
    double amount = 0;
};

/// What a font's pages hold. A distance is 127.5 on the outline, and more inside.
enum class GlyphEncoding : std::uint8_t {
    picture,
    distance,        ///< In alpha.
    median_distance, ///< The median of red, green and blue.
};

/// The parts of a font made of pictures, from which a game can make a Font of its own art.
struct BitmapFont {
    std::string name{};
    double size = 0; ///< The em; 0 is the line's height.
    double line_height = 0;
    double baseline = 0; ///< Down from the top of a line.
    std::vector<Image> pages{};
    std::vector<BitmapGlyph> glyphs{}; ///< Of two for one character, or one pair, the later counts.
    std::vector<Kerning> kernings{};
    Filter filter = Filter::automatic; ///< For pictures.
    GlyphEncoding encoding = GlyphEncoding::picture;
    double distance_range = 4; ///< The texels over which a distance runs from 0 to 255.
};

} // namespace diorama
