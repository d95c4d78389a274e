#include "io/map_file.hpp"

#include "io/ldtk/import.hpp"
#include "io/tiled/import.hpp"

#include <diorama/core/error.hpp>

#include <algorithm>

namespace diorama::internal::io {

TileMap import_map(std::string_view bytes, const std::filesystem::path& path, std::string_view level,
                   const MapContext& context) {
    tiled::Element root = tiled::root_element(path, "map");
    if (looks_like_json(bytes)) {
        ldtk::Document document(bytes, path);
        if (ldtk::is_ldtk(document)) {
            return ldtk::import_level(document, level, context);
        }
        tiled::read_json(document.json(), root);
    } else {
        tiled::read_xml(bytes, root);
    }
    tiled::require_root(root, "map");
    if (!level.empty()) {
        root.fail("a Tiled map has no levels, and so no \"" + std::string(level) + '"');
    }
    return tiled::import_map(root, context);
}

std::filesystem::path property_path(const std::filesystem::path& folder, std::string_view reference) {
    std::string slashed(reference);
    std::ranges::replace(slashed, '\\', '/');
    return (folder / slashed).lexically_normal();
}

} // namespace diorama::internal::io
