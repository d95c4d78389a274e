#include "image/frame_encoder.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>
#include <webp/encode.h>
#include <webp/mux_types.h>

#include <initializer_list>

namespace diorama::internal::image {
namespace {

/// "RIFF", the size of what follows, and "WEBP".
constexpr std::size_t riff_header = 12;

/// Numbers of `width` bytes each, lowest byte first.
std::string numbers(int width, std::initializer_list<std::int64_t> values) {
    std::string bytes;
    for (const std::int64_t value : values) {
        for (int i = 0; i < width; ++i) {
            bytes += static_cast<char>(value >> (8 * i) & 0xff);
        }
    }
    return bytes;
}

/// The payload must be of even length.
std::string chunk(const char* name, const std::string& payload) {
    return name + numbers(4, {std::ssize(payload)}) + payload;
}

/// The VP8L chunk of a still picture.
std::string lossless(const Image& image) {
    WebPConfig config;
    WebPPicture picture;
    WebPMemoryWriter output;
    WebPMemoryWriterInit(&output);
    const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> owner(&output,
                                                                               WebPMemoryWriterClear);
    bool encoded = WebPConfigInit(&config) != 0 && WebPPictureInit(&picture) != 0;
    if (encoded) {
        config.lossless = 1;
        config.exact = 1; // Otherwise the colour of clear pixels is made up.
        picture.use_argb = 1;
        picture.width = image.width();
        picture.height = image.height();
        picture.writer = WebPMemoryWrite;
        picture.custom_ptr = &output;
        encoded = WebPPictureImportRGBA(&picture, &image(0, 0).r, image.width() * 4) != 0 &&
                  WebPEncode(&config, &picture) != 0;
        WebPPictureFree(&picture);
    }
    if (!encoded) {
        throw std::bad_alloc();
    }
    return {output.mem + riff_header, output.mem + output.size};
}

/// libwebp's own animation encoder keeps the whole file in memory, so this lays out the container as it goes.
class WebpEncoder final : public FrameEncoder {
public:
    WebpEncoder(DraftFile& file, Size size, bool loop) : file_(file) {
        if (std::max(size.width, size.height) > WEBP_MAX_DIMENSION) {
            fail(fmt::format("{} x {} pixels is past a WebP's limit of {} a side", size.width, size.height,
                             WEBP_MAX_DIMENSION));
        }
        file_.write("RIFF....");
        append("WEBP");
        append(chunk("VP8X", numbers(4, {ANIMATION_FLAG | ALPHA_FLAG}) +
                                 numbers(3, {size.width - 1, size.height - 1})));
        append(chunk("ANIM", numbers(4, {0}) + numbers(2, {loop ? 0 : 1})));
    }

    void add(const Image& frame, int delay) override {
        const bool first = last_.size().empty();
        bool opaque = !first;
        PixelRect box = box_around(frame.size(), [&](int x, int y) {
            const bool changes = first || frame(x, y) != last_(x, y);
            opaque = opaque && (!changes || frame(x, y).a == 255);
            return changes;
        });
        // A frame starts on an even pixel.
        box = {box.x & ~1, box.y & ~1, box.width + (box.x & 1), box.height + (box.y & 1)};
        Image patch = frame.crop(box);
        // Blending is exact where all that changes is opaque, and then what stays can be left clear.
        for (int y = 0; opaque && y < box.height; ++y) {
            for (int x = 0; x < box.width; ++x) {
                patch(x, y) = patch(x, y) != last_(box.x + x, box.y + y) ? patch(x, y) : Pixel();
            }
        }
        constexpr int do_not_blend = 2;
        append(chunk("ANMF", numbers(3, {box.x / 2, box.y / 2, box.width - 1, box.height - 1, delay}) +
                                 numbers(1, {opaque ? 0 : do_not_blend}) + lossless(patch)));
        last_ = frame;
    }

    void finish() override { file_.overwrite(4, numbers(4, {size_})); }

private:
    [[noreturn]] void fail(std::string cause) const {
        throw Error(file_.path().string(), {}, std::move(cause));
    }

    void append(std::string_view bytes) {
        size_ += std::ssize(bytes);
        if (size_ > (std::int64_t{1} << 32) - 10) {
            fail("the animation is past a WebP's limit of 4 GiB");
        }
        file_.write(bytes);
    }

    DraftFile& file_;
    Image last_;
    std::int64_t size_ = 0;
};

} // namespace

std::unique_ptr<FrameEncoder> webp_encoder(DraftFile& file, Size size, bool loop) {
    return std::make_unique<WebpEncoder>(file, size, loop);
}

} // namespace diorama::internal::image
