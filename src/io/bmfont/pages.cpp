#include "io/bmfont/description.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>

namespace diorama::internal::io::bmfont {
namespace {

/// In the order of the bits of a glyph's "chnl".
constexpr std::array channel_members{&Pixel::b, &Pixel::g, &Pixel::r, &Pixel::a};

bool opaque(const Image& page) {
    return std::ranges::all_of(page.pixels(), [](Pixel pixel) { return pixel.a == 255; });
}

/// What an 8-bit page decodes to.
bool grey_on_black(const Image& page) {
    return opaque(page) &&
           std::ranges::all_of(page.pixels(),
                               [](Pixel pixel) { return pixel.r == pixel.g && pixel.g == pixel.b; }) &&
           std::ranges::count(page.pixels(), 0, &Pixel::r) > 0;
}

/// White, with one channel as its alpha; or white within a black outline.
Image from_channel(Image page, std::uint8_t Pixel::* channel, bool outlined) {
    for (Pixel& pixel : page.pixels()) {
        const int value = pixel.*channel;
        const auto grey = static_cast<std::uint8_t>(outlined ? std::max(0, 2 * value - 255) : 255);
        pixel = {grey, grey, grey, static_cast<std::uint8_t>(outlined ? std::min(255, 2 * value) : value)};
    }
    return page;
}

/// The first msdf-bmfont wrote no "distanceField", distances that fall toward the inside over 3 texels, and
/// offsets from the baseline. Its pages are known by the pure colours at the corners of the glyphs.
void adopt_unmarked_distances(BitmapFont& font) {
    std::bitset<8> colors;
    for (const BitmapGlyph& glyph : font.glyphs) {
        if (glyph.frame.empty() || !glyph.frame.fits(font.pages[glyph.page].size())) {
            continue;
        }
        const Pixel corner = font.pages[glyph.page](glyph.frame.x, glyph.frame.y);
        const std::array full{corner.r == 255, corner.g == 255, corner.b == 255};
        if (std::ranges::count(full, true) < 2 ||
            glyph.offset.y + glyph.frame.height / 2.0 > font.baseline / 2) {
            return;
        }
        colors.set((full[0] ? 1 : 0) + (full[1] ? 2 : 0) + (full[2] ? 4 : 0));
    }
    if (colors.count() < 3 || !std::ranges::all_of(font.pages, opaque)) {
        return;
    }
    font.encoding = GlyphEncoding::median_distance;
    font.distance_range = 3;
    const auto opposite = [](std::uint8_t value) { return static_cast<std::uint8_t>(255 - value); };
    for (Image& page : font.pages) {
        for (Pixel& pixel : page.pixels()) {
            pixel = {opposite(pixel.r), opposite(pixel.g), opposite(pixel.b), 255};
        }
    }
    for (BitmapGlyph& glyph : font.glyphs) {
        glyph.offset.y += font.baseline;
    }
}

/// `channel` is one bit, or 0 for the page as a whole.
Image converted(const Image& page, unsigned channel, const Description& description) {
    const GlyphEncoding encoding = description.font.encoding;
    const bool outlined = description.outlined && encoding == GlyphEncoding::picture;
    if (encoding == GlyphEncoding::median_distance) {
        return page;
    }
    if (channel != 0) {
        return from_channel(page, channel_members[std::countr_zero(channel)], outlined);
    }
    const bool in_red = encoding == GlyphEncoding::distance ? opaque(page) : grey_on_black(page);
    return in_red ? from_channel(page, &Pixel::r, outlined) : page;
}

} // namespace

BitmapFont with_pages(Description description, const std::map<int, Image>& images) {
    BitmapFont& font = description.font;
    std::map<std::pair<int, unsigned>, std::size_t> made; // By id and channel.
    for (std::size_t i = 0; i < font.glyphs.size(); ++i) {
        BitmapGlyph& glyph = font.glyphs[i];
        if (glyph.frame.empty()) {
            continue;
        }
        const auto bits = static_cast<unsigned>(description.channels[i]);
        const std::pair key(static_cast<int>(glyph.page),
                            description.packed && bits <= 8 && std::has_single_bit(bits) ? bits : 0);
        const auto [page, added] = made.try_emplace(key, font.pages.size());
        if (added) {
            font.pages.push_back(converted(images.at(key.first), key.second, description));
        }
        glyph.page = page->second;
    }
    if (font.encoding == GlyphEncoding::picture) {
        adopt_unmarked_distances(font);
    }
    return std::move(font);
}

} // namespace diorama::internal::io::bmfont
