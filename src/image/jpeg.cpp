#include "image/decoders.hpp"
#include "image/premultiply.hpp"
#include "image/size_limit.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <array>
#include <cstdio>

// These need FILE declared first, and each other in this order.
#include <jpeglib.h>

#include <jerror.h>

namespace diorama::internal::image {
namespace {

/// Each scan of a progressive file walks the whole picture. Encoders write about ten.
constexpr int most_scans = 500;

[[noreturn]] void fail(j_common_ptr jpeg) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    jpeg->err->format_message(jpeg, message.data());
    const bool cut = jpeg->err->msg_code == JWRN_JPEG_EOF;
    throw Error(fmt::format("not a valid JPEG: {}", cut ? "the file is cut short" : message.data()));
}

/// The library only warns of lost data, and paints grey in its place.
void warn(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    const bool harmless =
        code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL ||
        // Padding between header segments; after a scan it means that decoding lost its way.
        (code == JWRN_EXTRANEOUS_DATA && reinterpret_cast<j_decompress_ptr>(jpeg)->input_scan_number == 0);
    if (level < 0 && !harmless) {
        fail(jpeg);
    }
}

void count_scans(j_common_ptr jpeg) {
    if (reinterpret_cast<j_decompress_ptr>(jpeg)->input_scan_number > most_scans) {
        throw Error(fmt::format("the JPEG is past the limit of {} scans", most_scans));
    }
}

/// One use of libjpeg. Its errors leave it as exceptions.
struct Decompressor {
    jpeg_error_mgr errors{};
    jpeg_progress_mgr progress{};
    jpeg_decompress_struct jpeg{};

    Decompressor() {
        jpeg.err = jpeg_std_error(&errors);
        errors.error_exit = fail;
        errors.emit_message = warn;
        jpeg_create_decompress(&jpeg);
        progress.progress_monitor = count_scans;
        jpeg.progress = &progress;
    }
    ~Decompressor() { jpeg_destroy_decompress(&jpeg); }
    Decompressor(const Decompressor&) = delete;
    Decompressor& operator=(const Decompressor&) = delete;
};

/// CMYK files follow Photoshop in storing 255 for no ink.
void inks_to_rgb(Image& picture) {
    for (Pixel& pixel : picture.pixels()) {
        const auto light = [black = pixel.a](std::uint8_t ink) {
            return static_cast<std::uint8_t>(multiply_bytes(ink, black));
        };
        pixel = {light(pixel.r), light(pixel.g), light(pixel.b), 255};
    }
}

Size read_header(jpeg_decompress_struct& jpeg, std::string_view bytes) {
    jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_read_header(&jpeg, TRUE);
    const Size size{static_cast<int>(jpeg.image_width), static_cast<int>(jpeg.image_height)};
    check_size(size);
    // Huffman coding spends at least a bit on each block of 8 x 8, so a short file cannot claim much memory.
    const bool too_short = jpeg.arith_code == 0 && size.area() / 64 / 8 > std::ssize(bytes);
    // Coded data never holds the marker that ends the picture.
    if (too_short ||
        bytes.find("\xff\xd9", bytes.size() - jpeg.src->bytes_in_buffer) == std::string_view::npos) {
        throw Error("not a valid JPEG: the file is cut short");
    }
    return size;
}

} // namespace

Size jpeg_size(std::string_view bytes) {
    Decompressor decompressor;
    return read_header(decompressor.jpeg, bytes);
}

Image decode_jpeg(std::string_view bytes) {
    Decompressor decompressor;
    jpeg_decompress_struct& jpeg = decompressor.jpeg;
    Image picture(read_header(jpeg, bytes));

    const bool inks = jpeg.out_color_space == JCS_CMYK;
    jpeg.out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(&jpeg);
    for (int y = 0; y < picture.height(); ++y) {
        JSAMPROW row = &picture(0, y).r;
        jpeg_read_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_decompress(&jpeg);
    if (inks) {
        inks_to_rgb(picture);
    }
    return picture;
}

} // namespace diorama::internal::image
