#pragma once

#include <diorama/content/tile_map.hpp>
#include <diorama/core/log.hpp>
#include <diorama/image/image.hpp>

#include <filesystem>
#include <functional>
#include <optional>

namespace diorama::io::tiled {

/// What the importer needs from its caller.
struct Context {
    const Resources& resources;
    const Log& log;
    /// Loads an image in which the pixels equal to `key` are clear.
    std::function<TextureId(const std::filesystem::path&, std::optional<Pixel> key)> texture;

    void warn(std::string_view line) const {
        if (log) {
            log(Severity::warning, line);
        }
    }
};

/// Reads a TMX or JSON map.
TileMap import_map(const std::filesystem::path& path, const Context& context);

} // namespace diorama::io::tiled
