#include <diorama/image/codec.hpp>

#include "image/decoders.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/file.hpp>

namespace diorama {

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
    try {
        const std::optional<ImageFormat> format = image_format(bytes);
        if (!format) {
            throw Error(bytes.empty() ? "the file is empty" : "not a PNG, JPEG or WebP image");
        }
        return format == ImageFormat::png    ? image::decode_png(bytes)
               : format == ImageFormat::jpeg ? image::decode_jpeg(bytes)
                                             : image::decode_webp(bytes);
    } catch (const Error& error) {
        throw Error(std::string(name), {}, error.cause());
    }
}

void save_png(const Image& image, const std::filesystem::path& path) {
    write_file(path, encode_png(image));
}

} // namespace diorama
