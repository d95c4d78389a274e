#include <diorama/io/file_kind.hpp>

#include "core/text.hpp"
#include "io/font_file.hpp"
#include "io/json.hpp"
#include "io/sheets/import.hpp"
#include "io/text_place.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/file.hpp>
#include <diorama/image/codec.hpp>

#include <nlohmann/json.hpp>

namespace diorama {

using namespace internal;

FileKind file_kind(const std::filesystem::path& path) {
    return file_kind(read_file(path), path);
}

FileKind file_kind(std::string_view bytes, const std::filesystem::path& path) {
    if (image_format(bytes)) {
        return FileKind::image;
    }
    if (const std::optional<io::SheetFormat> format = io::sheet_format(bytes, path)) {
        return format == io::SheetFormat::aseprite ? FileKind::aseprite : FileKind::atlas;
    }
    if (io::looks_like_font(bytes, path)) {
        return FileKind::font;
    }
    if (io::looks_like_json(bytes)) {
        // A map can be large, so it is parsed here only when it has the words of both kinds.
        const auto mentions = [&](std::string_view key) { return bytes.find(key) != std::string::npos; };
        const bool map =
            (mentions("\"tilewidth\"") || mentions("\"jsonVersion\"") || mentions("\"layerInstances\"")) &&
            !(mentions("\"diorama\"") && io::parse_json(bytes, path.string()).contains("diorama"));
        return map ? FileKind::map : FileKind::scene;
    }
    if (io::first_letter(bytes) == '<' || core::equal_ignoring_case(path.extension().string(), ".tmx")) {
        return FileKind::map;
    }
    throw Error(path.string(), {},
                bytes.empty()
                    ? "the file is empty"
                    : "not a scene or map in UTF-8, nor a font or a sheet, nor a PNG, JPEG or WebP image");
}

} // namespace diorama
