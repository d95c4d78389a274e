#include "image/decoders.hpp"
#include "image/size_limit.hpp"

#include <diorama/core/error.hpp>
#include <diorama/image/codec.hpp>

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace diorama {

using namespace internal;

namespace {

/// One use of libpng. Its errors leave it as exceptions, which unwind its frames as its own longjmp would.
class Session {
public:
    enum class Mode { read, write };

    explicit Session(Mode mode) : mode_(mode) {
        const auto create = mode == Mode::read ? png_create_read_struct : png_create_write_struct;
        png = create(PNG_LIBPNG_VER_STRING, this, fail, warn);
        info = png_create_info_struct(png);
        if (info == nullptr) {
            release();
            throw std::bad_alloc();
        }
    }
    ~Session() { release(); }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    png_structp png = nullptr;
    png_infop info = nullptr;

private:
    void release() {
        if (mode_ == Mode::read) {
            png_destroy_read_struct(&png, &info, nullptr);
        } else {
            png_destroy_write_struct(&png, &info);
        }
    }

    static Session& of(png_structp png) { return *static_cast<Session*>(png_get_error_ptr(png)); }

    static void warn(png_structp png, png_const_charp message) { of(png).warning_ = message; }

    [[noreturn]] static void fail(png_structp png, png_const_charp message) {
        // What is wrong with a header is said in a warning, just before this general error.
        const bool general = std::string_view(message) == "Invalid IHDR data";
        throw Error(fmt::format("not a valid PNG: {}", general ? of(png).warning_.c_str() : message));
    }

    Mode mode_;
    std::string warning_;
};

void take_bytes(png_structp png, png_bytep into, std::size_t count) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > rest.size()) {
        png_error(png, "the file is cut short");
    }
    std::copy_n(rest.begin(), count, into);
    rest.remove_prefix(count);
}

void append_bytes(png_structp png, png_bytep bytes, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(bytes), count);
}

/// Whether the chunks after the signature lead to the end of an IEND.
bool reaches_end(std::string_view file) {
    constexpr std::size_t framing = 12; // A length, a type and a checksum.
    for (std::size_t at = 8; at + framing <= file.size();) {
        if (file.substr(at + 4, 4) == "IEND") {
            return true;
        }
        at += framing + png_get_uint_32(reinterpret_cast<png_const_bytep>(&file[at]));
    }
    return false;
}

/// Deflate shrinks nothing by more than 1032 to 1, so a short file cannot claim much memory.
void check_length(const Session& session, std::string_view file) {
    const std::uint64_t data = std::uint64_t{png_get_rowbytes(session.png, session.info)} *
                               png_get_image_height(session.png, session.info);
    if (data / 1032 > file.size() || !reaches_end(file)) {
        png_error(session.png, "the file is cut short");
    }
}

/// Whether a sample of the pixels has few colours, as tile maps do. Those deflate better, and sooner, with no
/// filter; smooth pictures are a fifth smaller with one.
bool looks_flat(const Image& image) {
    std::array<std::uint32_t, 1024> sample{};
    const std::span<const Pixel> pixels = image.pixels();
    for (std::size_t i = 0; i < sample.size(); ++i) {
        constexpr std::uint64_t scattering_prime = 2654435761;
        sample[i] = std::bit_cast<std::uint32_t>(pixels[i * scattering_prime % pixels.size()]);
    }
    std::ranges::sort(sample);
    return std::unique(sample.begin(), sample.end()) - sample.begin() <= 256;
}

/// The session goes on reading from `bytes`.
Size read_header(const Session& session, std::string_view& bytes) {
    png_structp png = session.png;
    const std::string_view file = bytes;
    if (png_sig_cmp(reinterpret_cast<png_const_bytep>(bytes.data()), 0, bytes.size()) != 0) {
        png_error(png, "its signature is damaged");
    }
    png_set_read_fn(png, &bytes, take_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Skips every chunk but those that make the pixels: gamma, profiles and text are not even inflated.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_QUIET_USE);
    png_read_info(png, session.info);

    const Size size{static_cast<int>(png_get_image_width(png, session.info)),
                    static_cast<int>(png_get_image_height(png, session.info))};
    image::check_size(size);
    check_length(session, file);
    return size;
}

} // namespace

Size image::png_size(std::string_view bytes) {
    return read_header(Session(Session::Mode::read), bytes);
}

Image image::decode_png(std::string_view bytes) {
    const Session session(Session::Mode::read);
    png_structp png = session.png;
    const Size size = read_header(session, bytes);
    Image picture(size);

    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, session.info);
    for (int pass = 0; pass < passes; ++pass) {
        for (int y = 0; y < size.height; ++y) {
            png_read_row(png, &picture(0, y).r, nullptr);
        }
    }
    png_read_end(png, nullptr);
    return picture;
}

std::string encode_png(const Image& image) {
    image::check_size(image.size());
    const Session session(Session::Mode::write);
    png_structp png = session.png;
    std::string bytes;
    png_set_write_fn(png, &bytes, append_bytes, [](png_structp) {});
    png_set_IHDR(png, session.info, image.width(), image.height(), 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // On maps and scenes this is four times as fast as libpng's defaults, for files about a third larger.
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, looks_flat(image) ? PNG_FILTER_NONE : PNG_FILTER_UP);
    png_set_compression_level(png, 3);
    png_write_info(png, session.info);
    for (int y = 0; y < image.height(); ++y) {
        png_write_row(png, &image(0, y).r);
    }
    png_write_end(png, nullptr);
    return bytes;
}

} // namespace diorama
