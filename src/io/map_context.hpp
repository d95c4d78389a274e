#pragma once

#include <diorama/core/log.hpp>
#include <diorama/draw/texture.hpp>
#include <diorama/image/image.hpp>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace diorama {
class Resources;
}

namespace diorama::internal::io {

/// All that the importers of maps know of the outside: they open no file themselves. Each call throws Error.
struct MapContext {
    const Resources& resources;
    Log log;
    /// The file that a reference means when it is written in a file in `folder`.
    std::function<std::filesystem::path(const std::filesystem::path& folder, std::string_view reference)>
        find;
    std::function<std::string(const std::filesystem::path&)> read;
    /// Loads a picture in which the pixels equal to `key` are clear.
    std::function<TextureId(const std::filesystem::path&, std::optional<Pixel> key)> texture;
    /// The same for a picture that is inside a map's file.
    std::function<TextureId(std::string_view bytes, std::optional<Pixel> key)> embedded_texture;

    void warn(std::string_view line) const {
        if (log) {
            log(Severity::warning, line);
        }
    }
};

} // namespace diorama::internal::io
