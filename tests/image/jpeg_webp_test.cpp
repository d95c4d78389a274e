#include "support/errors.hpp"
#include "support/numbered.hpp"
#include "support/pictures.hpp"

#include <cstdio>

#include <jpeglib.h>
#include <webp/encode.h>

namespace diorama::test {
namespace {

/// The picture's four bytes a pixel are taken as `given`, and stored as `stored`.
std::string jpeg(Image image, J_COLOR_SPACE stored, bool progressive = false,
                 J_COLOR_SPACE given = JCS_EXT_RGBA) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct writer{.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&writer);
    unsigned char* bytes = nullptr;
    unsigned long length = 0;
    jpeg_mem_dest(&writer, &bytes, &length);
    writer.image_width = image.width();
    writer.image_height = image.height();
    writer.input_components = 4;
    writer.in_color_space = given;
    jpeg_set_defaults(&writer);
    jpeg_set_colorspace(&writer, stored);
    jpeg_set_quality(&writer, 100, TRUE);
    for (int i = 0; i < writer.num_components; ++i) {
        writer.comp_info[i].h_samp_factor = writer.comp_info[i].v_samp_factor = 1;
    }
    if (progressive) {
        jpeg_simple_progression(&writer);
    }
    jpeg_start_compress(&writer, TRUE);
    for (int y = 0; y < image.height(); ++y) {
        JSAMPROW row = &image(0, y).r;
        jpeg_write_scanlines(&writer, &row, 1);
    }
    jpeg_finish_compress(&writer);
    jpeg_destroy_compress(&writer);
    std::string file(bytes, bytes + length);
    std::free(bytes);
    return file;
}

std::string lossless_webp(const Image& image) {
    std::uint8_t* bytes = nullptr;
    const std::size_t length =
        WebPEncodeLosslessRGBA(&image(0, 0).r, image.width(), image.height(), image.width() * 4, &bytes);
    std::string file(bytes, bytes + length);
    WebPFree(bytes);
    return file;
}

/// At the best quality only rounding is lost: in the colour conversion each way, and in the transform.
constexpr Tolerance rounding{.levels = 4};

TEST(Jpeg, ReadsBaselineAndProgressiveFiles) {
    const Image image = numbered({30, 21});
    EXPECT_TRUE(same_picture(decode_image(jpeg(image, JCS_YCbCr)), image, rounding));
    EXPECT_TRUE(same_picture(decode_image(jpeg(image, JCS_YCbCr, true)), image, rounding));
}

TEST(Jpeg, ReadsGrey) {
    const Image image({9, 9}, {70, 70, 70, 255});
    EXPECT_EQ(decode_image(jpeg(image, JCS_GRAYSCALE)), image);
}

TEST(Jpeg, TurnsInksIntoLight) {
    const Image inks({9, 9}, {255, 100, 0, 51});
    for (const J_COLOR_SPACE stored : {JCS_CMYK, JCS_YCCK}) {
        EXPECT_TRUE(same_picture(decode_image(jpeg(inks, stored, false, JCS_CMYK)),
                                 Image({9, 9}, {51, 20, 0, 255}), {.levels = 1}));
    }
}

TEST(Jpeg, RefusesAFileCutAtAnyLength) {
    for (const bool progressive : {false, true}) {
        const std::string file = jpeg(numbered({16, 16}), JCS_YCbCr, progressive);
        for (std::size_t length = 3; length < file.size(); ++length) {
            EXPECT_TRUE(fails_with([&] { decode_image(file.substr(0, length), "cut.jpg"); },
                                   {"cut.jpg", "cut short"}));
        }
    }
}

TEST(Jpeg, RefusesAFileWithAHoleInItsData) {
    std::string file = jpeg(numbered({32, 32}), JCS_YCbCr);
    file.erase(file.size() - 102, 100);
    EXPECT_TRUE(fails_with([&] { decode_image(file); }, {"JPEG", "Corrupt"}));
}

TEST(Jpeg, NamesTheLimitForAHugePicture) {
    std::string file = jpeg(numbered({8, 8}), JCS_YCbCr);
    file.replace(file.find("\xff\xc0") + 5, 4, "\xf0\x01\xf0\x01");
    EXPECT_TRUE(fails_with([&] { decode_image(file); }, {"61441 x 61441", "limit of 16384"}));
}

TEST(Jpeg, RefusesAShortFileThatClaimsALargePicture) {
    std::string file = jpeg(numbered({8, 8}), JCS_YCbCr);
    file.replace(file.find("\xff\xc0") + 5, 4, "\x3f\xff\x3f\xff");
    EXPECT_TRUE(fails_with([&] { decode_image(file); }, {"cut short"}));
}

TEST(Webp, ReadsStraightAlphaExactly) {
    Image image = numbered({13, 7});
    image(3, 2).a = 9;
    EXPECT_EQ(decode_image(lossless_webp(image)), image);
}

TEST(Webp, RefusesAFileCutAtAnyLength) {
    const std::string file = lossless_webp(numbered({13, 7}));
    for (std::size_t length = 12; length < file.size(); ++length) {
        EXPECT_TRUE(
            fails_with([&] { decode_image(file.substr(0, length), "cut.webp"); }, {"cut.webp", "cut short"}));
    }
}

} // namespace
} // namespace diorama::test
