#include "support/errors.hpp"
#include "support/folder.hpp"
#include "support/numbered.hpp"
#include "support/pictures.hpp"

#include <zlib.h>

#include <bit>
#include <random>

namespace diorama::test {
namespace {

using namespace std::string_literals;

enum ColorType : char { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

std::string big_endian(std::uint64_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

std::string chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return big_endian(data.size()) + body +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

/// A file put together by hand. Each of its rows starts with a filter byte.
std::string png(Size size, ColorType type, char depth, const std::string& rows,
                const std::string& chunks = {}, char interlace = 0) {
    uLongf length = compressBound(rows.size());
    std::string packed(length, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &length, reinterpret_cast<const Bytef*>(rows.data()),
             rows.size());
    packed.resize(length);
    const std::string header =
        big_endian(size.width) + big_endian(size.height) + std::string{depth, type, 0, 0, interlace};
    return "\x89PNG\r\n\x1a\n" + chunk("IHDR", header) + chunks + chunk("IDAT", packed) + chunk("IEND", "");
}

std::vector<Pixel> pixels_of(const std::string& file) {
    const Image image = decode_image(file);
    return {image.pixels().begin(), image.pixels().end()};
}

using Pixels = std::vector<Pixel>;

TEST(Png, KeepsEveryByteOfWhatItWrites) {
    std::mt19937 random(1);
    Image image({37, 11});
    for (Pixel& pixel : image.pixels()) {
        pixel = std::bit_cast<Pixel>(static_cast<std::uint32_t>(random()));
    }
    EXPECT_EQ(decode_image(encode_png(image)), image);
    EXPECT_EQ(decode_image(encode_png(numbered({37, 11}))), numbered({37, 11}));
}

TEST(Png, StretchesSmallGreysToTheWholeRange) {
    EXPECT_EQ(pixels_of(png({3, 1}, grey, 2, "\0\x1c"s)),
              (Pixels{{0, 0, 0, 255}, {85, 85, 85, 255}, {255, 255, 255, 255}}));
}

TEST(Png, TakesTheHighByteOfSixteenBitSamples) {
    EXPECT_EQ(pixels_of(png({1, 1}, rgba, 16, "\0\x10\xff\x20\x01\x30\x80\x40\x40"s)),
              (Pixels{{16, 32, 48, 64}}));
    EXPECT_EQ(pixels_of(png({1, 1}, grey_alpha, 16, "\0\x10\xff\x20\x01"s)), (Pixels{{16, 16, 16, 32}}));
}

TEST(Png, ReadsPalettesWithTheirAlpha) {
    const std::string chunks = chunk("PLTE", "\1\2\3\4\5\6") + chunk("tRNS", "\x80");
    EXPECT_EQ(pixels_of(png({2, 1}, palette, 1, "\0\x40"s, chunks)),
              (Pixels{{1, 2, 3, 128}, {4, 5, 6, 255}}));
}

TEST(Png, ClearsItsColourKey) {
    EXPECT_EQ(pixels_of(png({2, 1}, rgb, 8, "\0\1\2\3\1\2\4"s, chunk("tRNS", "\0\1\0\2\0\3"s))),
              (Pixels{{1, 2, 3, 0}, {1, 2, 4, 255}}));
}

TEST(Png, PutsInterlacedPassesTogether) {
    // Of a 2 x 2 picture, Adam7 stores the first pixel, the second, then the lower row.
    EXPECT_EQ(pixels_of(png({2, 2}, grey, 8, "\0\1\0\2\0\3\4"s, {}, 1)),
              (Pixels{{1, 1, 1, 255}, {2, 2, 2, 255}, {3, 3, 3, 255}, {4, 4, 4, 255}}));
}

TEST(Png, IgnoresGammaAndProfilesEvenWhenTheyAreBroken) {
    const std::string chunks = chunk("gAMA", big_endian(100000)) + chunk("iCCP", "rubbish");
    EXPECT_EQ(pixels_of(png({1, 1}, grey, 8, "\0\x40"s, chunks)), (Pixels{{64, 64, 64, 255}}));
}

TEST(Png, RefusesAFileCutAtAnyLength) {
    const std::string file = encode_png(numbered({5, 5}));
    for (std::size_t length = 4; length < file.size(); ++length) {
        EXPECT_TRUE(
            fails_with([&] { decode_image(file.substr(0, length), "cut.png"); }, {"cut.png", "cut short"}));
    }
}

TEST(Png, RefusesAFileWithAnyByteChanged) {
    const std::string file = encode_png(numbered({5, 5}));
    for (std::size_t at = 0; at < file.size(); ++at) {
        std::string changed = file;
        changed[at] ^= 4;
        EXPECT_TRUE(fails_with([&] { decode_image(changed, "bad.png"); }, {"bad.png", "PNG"})) << at;
    }
}

TEST(Png, SaysWhatIsWrongWithAHeader) {
    EXPECT_TRUE(fails_with([] { decode_image(png({1, 1}, rgb, 3, "\0\0"s)); }, {"bit depth"}));
}

TEST(Png, RefusesRowsThatAreMissing) {
    EXPECT_TRUE(fails_with([] { decode_image(png({1, 2}, grey, 8, "\0\0"s)); }, {"Not enough image data"}));
    EXPECT_TRUE(fails_with([] { decode_image(png({16384, 16384}, rgba, 8, "\0\0"s)); }, {"cut short"}));
}

TEST(Png, NamesTheLimitForAHugePicture) {
    for (const Size size : {Size{16385, 1}, Size{1, 16385}, Size{2'000'000'000, 2'000'000'000}}) {
        EXPECT_TRUE(fails_with([&] { decode_image(png(size, grey, 8, "\0\0"s), "huge.png"); },
                               {"huge.png", "limit of 16384"}));
    }
}

TEST(ImageFiles, AreRecognisedByContent) {
    const Folder folder;
    save_png(numbered({3, 2}), folder / "really a png.JPG");
    EXPECT_EQ(load_image(folder / "really a png.JPG"), numbered({3, 2}));
    EXPECT_TRUE(fails_with([&] { load_image(folder.write("a.png", "GIF89a")); },
                           {"a.png", "not a PNG, JPEG or WebP"}));
    EXPECT_TRUE(fails_with([&] { load_image(folder.write("b.png", "")); }, {"b.png", "empty"}));
    EXPECT_TRUE(fails_with([&] { load_image(folder / "c.png"); }, {"c.png", "No such file"}));
}

} // namespace
} // namespace diorama::test
