#include <diorama/image/codec.hpp>

#include "image/decoders.hpp"
#include "image/size_limit.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/file.hpp>

#include <array>

namespace diorama {

using namespace internal;

namespace {

/// `readers` are in the order of ImageFormat.
template <class Result>
Result by_format(std::string_view bytes, std::string_view name,
                 const std::array<Result (*)(std::string_view), 3>& readers) try {
    const std::optional<ImageFormat> format = image_format(bytes);
    if (!format) {
        throw Error(bytes.empty() ? "the file is empty" : "not a PNG, JPEG or WebP image");
    }
    return readers[static_cast<std::size_t>(*format)](bytes);
} catch (const Error& error) {
    throw Error(std::string(name), {}, error.cause());
}

} // namespace

std::optional<ImageFormat> image_format(std::string_view bytes) {
    // Part of a signature is enough to call the file a PNG, so that damage to the rest is reported as such.
    if (bytes.size() >= 4 && (bytes.starts_with('\x89') || bytes.substr(1, 3) == "PNG")) {
        return ImageFormat::png;
    }
    if (bytes.starts_with("\xff\xd8\xff")) {
        return ImageFormat::jpeg;
    }
    if (bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP") {
        return ImageFormat::webp;
    }
    return std::nullopt;
}

Image load_image(const std::filesystem::path& path) {
    return decode_image(read_file(path), path.string());
}

Image decode_image(std::string_view bytes, std::string_view name) {
    return by_format<Image>(bytes, name, {image::decode_png, image::decode_jpeg, image::decode_webp});
}

Size image::decoded_size(std::string_view bytes, std::string_view name) {
    return by_format<Size>(bytes, name, {png_size, jpeg_size, webp_size});
}

void save_png(const Image& image, const std::filesystem::path& path) {
    write_file(path, encode_png(image));
}

} // namespace diorama
