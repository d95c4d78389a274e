#pragma once

#include <diorama/content/font.hpp>
#include <diorama/content/tile_map.hpp>
#include <diorama/core/log.hpp>
#include <diorama/draw/texture.hpp>
#include <diorama/io/sheet_file.hpp>
#include <diorama/shader/shader.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace diorama {

class Resources;

/// Loads files into a Resources, which must outlive it, and remembers them: asking again, by any path to the
/// same file, reads nothing. It belongs to the thread that owns the Resources. Loading throws Error.
class Assets {
public:
    /// `log` is warned of what a file has that is not drawn, and of names that match only in case.
    explicit Assets(Resources& resources, Log log = log_to_stderr);
    ~Assets();
    Assets(Assets&&) noexcept;
    Assets& operator=(Assets&&) noexcept;

    /// A PNG, JPEG or WebP file, an atlas's first page, or an Aseprite file's first frame. A sampler and maps
    /// belong to a texture, so each choice of them gets a texture of its own.
    TextureId texture(const std::filesystem::path& path, Sampler sampler = {}, TextureMaps maps = {});

    /// An Aseprite file or an atlas. An image stands for the JSON sheet of the same name beside it.
    SheetFile sheet(const std::filesystem::path& path, const SheetOptions& options = {});

    /// A Tiled map, as TMX or JSON, or the first level of an LDtk project. The result is the caller's own to
    /// change.
    TileMap tile_map(const std::filesystem::path& path, Filter filter = Filter::automatic);

    /// The level of an LDtk project that has that name or iid. An empty name is as above. A tileset gets the
    /// normal and emission maps of the first of `mapped` that has any and was loaded from its image.
    TileMap tile_map(const std::filesystem::path& path, std::string_view level,
                     Filter filter = Filter::automatic, std::span<const TextureId> mapped = {});

    /// A BMFont in any of its forms, with its pages, or a TrueType or OpenType font. `filter` is for glyphs
    /// that are pictures.
    Font font(const std::filesystem::path& path, Filter filter = Filter::automatic);

    /// The absolute path that a font with no fallbacks was loaded from, if it came from here.
    [[nodiscard]] std::optional<std::filesystem::path> file(const Font& font) const;

    /// GLSL, or what `diorama compile` made of it.
    Shader shader(const std::filesystem::path& path);

    /// The absolute path that a texture was loaded from; none for one that did not come from here.
    [[nodiscard]] std::optional<std::filesystem::path> file(TextureId texture) const;

    /// Every image that has been loaded, those of maps, sheets and fonts too, as absolute paths.
    [[nodiscard]] std::vector<std::filesystem::path> image_files() const;

    [[nodiscard]] Resources& resources() const;
    [[nodiscard]] const Log& log() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace diorama
