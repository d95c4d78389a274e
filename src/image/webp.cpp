#include "image/decoders.hpp"

#include <diorama/core/error.hpp>

#include <webp/decode.h>

#include <new>

namespace diorama::image {
namespace {

void check(VP8StatusCode status) {
    if (status == VP8_STATUS_OUT_OF_MEMORY) {
        throw std::bad_alloc();
    }
    if (status != VP8_STATUS_OK) {
        throw Error(status == VP8_STATUS_NOT_ENOUGH_DATA ? "not a valid WebP: the file is cut short"
                                                         : "not a valid WebP: its data is damaged");
    }
}

} // namespace

Image decode_webp(std::string_view bytes) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    WebPDecoderConfig config;
    WebPInitDecoderConfig(&config);
    check(WebPGetFeatures(data, bytes.size(), &config.input));
    if (config.input.has_animation != 0) {
        throw Error("an animated WebP cannot be read; save one frame of it");
    }
    Image picture({config.input.width, config.input.height});
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = {&picture(0, 0).r, picture.width() * 4, picture.pixels().size_bytes()};
    check(WebPDecode(data, bytes.size(), &config));
    return picture;
}

} // namespace diorama::image
