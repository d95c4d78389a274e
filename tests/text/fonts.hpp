#pragma once

#include "support/primaries.hpp"

#include <diorama/content/bitmap_font.hpp>
#include <diorama/content/text.hpp>
#include <diorama/core/file.hpp>
#include <diorama/image/codec.hpp>

#include <map>
#include <string>

/// Fonts whose every measure is known, so that a test can work out its picture.
namespace diorama::test {

struct Block {
    PixelRect part;
    Pixel pixel = white;
};

/// A clear picture with solid rectangles on it, the later over the earlier.
inline Image blocks(Size size, std::initializer_list<Block> list) {
    Image image(size);
    for (const Block& block : list) {
        const PixelRect part = intersection(block.part, {0, 0, size.width, size.height});
        for (int y = part.y; y < part.bottom(); ++y) {
            for (int x = part.x; x < part.right(); ++x) {
                image(x, y) = block.pixel;
            }
        }
    }
    return image;
}

/// Lines of 10. 'A' is red, 'V' green, 'é' blue and U+1F600 white, the last two on a second page.
inline BitmapFont block_font() {
    return {.name = "Blocks",
            .size = 8,
            .line_height = 10,
            .baseline = 8,
            .pages = {blocks({8, 8}, {{{0, 0, 4, 6}, red}, {{4, 0, 3, 5}, green}}),
                      blocks({8, 8}, {{{0, 0, 2, 3}, blue}, {{2, 0, 5, 5}, white}})},
            .glyphs = {{U'A', 0, {0, 0, 4, 6}, {1, 2}, 7},
                       {U'V', 0, {4, 0, 3, 5}, {0, 3}, 4},
                       {U'é', 1, {0, 0, 2, 3}, {-1, -2}, 3},
                       {U'\U0001F600', 1, {2, 0, 5, 5}, {0, 1}, 6},
                       {U' ', 0, {}, {}, 5}},
            .kernings = {{U'A', U'V', -2}, {U'V', U'é', 1}}};
}

inline Font dejavu() {
    static const Font font =
        Font::from_opentype(read_file("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"));
    return font;
}

/// Big-endian 16-bit numbers.
inline std::string words(std::initializer_list<int> numbers) {
    std::string bytes;
    for (const int number : numbers) {
        bytes += {static_cast<char>(number >> 8), static_cast<char>(number)};
    }
    return bytes;
}

/// A TrueType file with 64 design units to a unit at size 16, where its lines are 16 with the baseline at 12.
///     'A': 8 by 10, from 1 past the pen, on the baseline; advance 10, and 2 less before 'V'
///     'V': 4 by 10, from the pen, 2 below the baseline; advance 5
///     'C': the shape of 'A' in red; advance 10
/// As `bitmaps` it has no outlines, and 'A' is a green square, half an em wide, at the pen on the baseline.
inline std::string box_font(bool bitmaps = false) {
    const auto box = [](int left, int bottom, int right, int top) {
        return words({1, left, bottom, right, top, 3, 0, 0x101, 0x101, left, 0, right - left, 0, bottom,
                      top - bottom, 0, bottom - top});
    };
    std::map<std::string, std::string> tables{
        {"head", words({1, 0, 1, 0, 0, 0,    0x5f0f, 0x3cf5, 3, 1024, 0, 0, 0, 0,
                        0, 0, 0, 0, 0, -128, 576,    640,    0, 8,    2, 0, 0})},
        {"hhea", words({1, 0, 768, -256, 0, 640, 0, 0, 576, 1, 0, 0, 0, 0, 0, 0, 0, 4})},
        {"maxp", words({1, 0, 4, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0})},
        {"hmtx", words({512, 0, 640, 64, 320, 0, 640, 0})},
        {"cmap", words({0, 1,   3, 10, 0, 12,  12, 0,   0, 52, 0, 0,   0, 3,   0, 'A',
                        0, 'A', 0, 1,  0, 'C', 0,  'C', 0, 3,  0, 'V', 0, 'V', 0, 2})},
        {"kern", words({0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -128})}};
    if (bitmaps) {
        const std::string glyph = words({0, 0}) + "png " + encode_png(Image({32, 32}, green));
        const int end = 24 + static_cast<int>(glyph.size());
        tables["sbix"] = words({1, 1, 0, 1, 0, 12, 64, 72, 0, 24, 0, 24, 0, end, 0, end, 0, end}) + glyph;
    } else {
        tables["glyf"] = box(64, 0, 576, 640) + box(0, -128, 256, 512);
        tables["loca"] = words({0, 0, 17, 34, 34});
        tables["COLR"] = words({0, 1, 0, 14, 0, 20, 1, 3, 0, 1, 1, 0});
        tables["CPAL"] = words({0, 1, 1, 1, 0, 14, 0, 0, 0xffff});
    }
    const auto count = static_cast<int>(tables.size());
    std::string directory = words({1, 0, count, 0, 0, 0});
    std::string body;
    for (const auto& [tag, table] : tables) {
        directory += tag + words({0, 0, 0, 12 + 16 * count + static_cast<int>(body.size()), 0,
                                  static_cast<int>(table.size())});
        body += table + std::string(-table.size() % 4, '\0');
    }
    return directory + body;
}

} // namespace diorama::test
