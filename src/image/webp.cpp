#include "image/decoders.hpp"

#include "image/size_limit.hpp"

#include <diorama/core/error.hpp>

#include <webp/decode.h>

#include <new>

namespace diorama::internal::image {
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

Size webp_size(std::string_view bytes) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    WebPBitstreamFeatures features;
    check(WebPGetFeatures(data, bytes.size(), &features));
    if (features.has_animation != 0) {
        throw Error("an animated WebP cannot be read; save one frame of it");
    }
    check_size({features.width, features.height});
    // After "RIFF" comes the length of all that follows it.
    const std::size_t length = data[4] | data[5] << 8 | data[6] << 16 | std::size_t{data[7]} << 24;
    check(length + 8 > bytes.size() ? VP8_STATUS_NOT_ENOUGH_DATA : VP8_STATUS_OK);
    return {features.width, features.height};
}

Image decode_webp(std::string_view bytes) {
    Image picture(webp_size(bytes));
    WebPDecoderConfig config;
    WebPInitDecoderConfig(&config);
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = {&picture(0, 0).r, picture.width() * 4, picture.pixels().size_bytes()};
    check(WebPDecode(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), &config));
    return picture;
}

} // namespace diorama::internal::image
