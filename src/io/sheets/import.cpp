#include "io/sheets/import.hpp"

#include "core/text.hpp"
#include "io/json.hpp"
#include "io/text_place.hpp"

#include <diorama/image/codec.hpp>

#include <algorithm>

namespace diorama::internal::io {
namespace {

bool has_extension(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions) {
    const std::string own = path.extension().string();
    return std::ranges::any_of(extensions,
                               [&](std::string_view one) { return core::equal_ignoring_case(own, one); });
}

} // namespace

std::optional<SheetFormat> sheet_format(std::string_view bytes, const std::filesystem::path& path) {
    if (image_format(bytes)) {
        return std::nullopt;
    }
    if ((bytes.size() >= 6 && bytes.substr(4, 2) == "\xe0\xa5" && bytes.find('\0') < 16) ||
        has_extension(path, {".ase", ".aseprite"})) {
        return SheetFormat::aseprite;
    }
    if (looks_like_json(bytes)) {
        return is_json_atlas(bytes, path) ? std::optional(SheetFormat::json) : std::nullopt;
    }
    // Without its zeros, the markup of UTF-16 reads as that of UTF-8.
    std::string head(without_bom(bytes).substr(0, 4096));
    std::erase(head, '\0');
    if (head.find("<TextureAtlas") != std::string::npos && head.find("<map") == std::string::npos) {
        return SheetFormat::starling;
    }
    head.erase(0, head.find_first_not_of(" \t\r\n"));
    head.erase(std::min(head.find_first_of("\r\n"), head.size()));
    head.erase(head.find_last_not_of(" \t") + 1);
    return has_extension(path, {".atlas"}) || has_extension(head, {".png", ".jpg", ".jpeg", ".webp"})
               ? std::optional(SheetFormat::libgdx)
               : std::nullopt;
}

SheetDraft import_sheet(std::string_view bytes, const std::filesystem::path& path, SheetFormat format,
                        const SheetOptions& options, const SheetContext& context) {
    SheetDraft draft(path, context);
    if (format != SheetFormat::aseprite && !(options.only_layers.empty() && options.layers.empty())) {
        draft.fail({}, "an atlas has no layers, and so no \"" +
                           (options.layers.empty() ? options.only_layers[0] : options.layers[0].name) + '"');
    }
    switch (format) {
    case SheetFormat::aseprite:
        import_aseprite(bytes, options, draft);
        break;
    case SheetFormat::json:
        import_json_atlas(bytes, context, draft);
        break;
    case SheetFormat::libgdx:
        import_libgdx_atlas(bytes, draft);
        break;
    case SheetFormat::starling:
        import_starling_atlas(bytes, draft);
        break;
    }
    if (draft.pages.empty()) {
        draft.fail({}, "the atlas names no image");
    }
    for (std::size_t page = 0; page < draft.pages.size(); ++page) {
        draft.decoded(page);
    }
    return draft;
}

} // namespace diorama::internal::io
