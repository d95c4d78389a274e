#pragma once

#include <diorama/content/font.hpp>
#include <diorama/content/tile_map.hpp>
#include <diorama/core/checked_pointer.hpp>
#include <diorama/core/log.hpp>
#include <diorama/draw/texture.hpp>
#include <diorama/io/file_reader.hpp>
#include <diorama/io/result.hpp>
#include <diorama/io/sheet_file.hpp>
#include <diorama/shader/shader.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace diorama {

class Resources;

namespace internal::io {
class AssetCache;
struct Holder;
} // namespace internal::io

/// How to load a map.
struct MapOptions {
    std::string level{}; ///< Of an LDtk project, by its name or iid; the first by default.
    Filter filter = Filter::automatic;
    /// Textures loaded from the tilesets' own images. A tileset gets the normal and emission maps, and the
    /// filters if `filter` is automatic, of the first of these from its image that has any.
    std::vector<TextureId> textures{};
};

/// Loads files into a Resources, which must outlive it, and remembers them: asking again, by any path to the
/// same file, reads nothing. It belongs to the thread that owns the Resources. Loading throws Error.
class Assets {
public:
    /// `log` is warned of what a file has that is not drawn, and of names that match only in case.
    explicit Assets(Resources& resources, Log log = log_to_stderr);

    /// Every file, and all that they refer to, comes from `reader` and not from the disk.
    Assets(Resources& resources, FileReader reader, Log log = log_to_stderr);

    ~Assets();
    Assets(Assets&&) noexcept;
    Assets& operator=(Assets&&) noexcept;

    // Loading

    /// A PNG, JPEG or WebP file, an atlas's first page, or an Aseprite file's first frame. A sampler and maps
    /// belong to a texture, so each choice of them gets a texture of its own.
    TextureId texture(const std::filesystem::path& path, Sampler sampler = {}, TextureMaps maps = {});

    /// An Aseprite file or an atlas. An image stands for the JSON sheet of the same name beside it.
    SheetFile sheet(const std::filesystem::path& path, const SheetOptions& options = {});

    /// A Tiled map, as TMX or JSON, or a level of an LDtk project. The result is the caller's own to change.
    TileMap tile_map(const std::filesystem::path& path, const MapOptions& options = {});

    /// A BMFont in any of its forms, with its pages, or a TrueType or OpenType font. `filter` is for glyphs
    /// that are pictures.
    Font font(const std::filesystem::path& path, Filter filter = Filter::automatic);

    /// GLSL, or what `diorama compile` made of it.
    Shader shader(const std::filesystem::path& path);

    /// A file's bytes, such as the game's own data, from wherever the rest come. They are not kept.
    std::string read(const std::filesystem::path& path);

    // The same, returning the Error in place of throwing it

    Result<TextureId> try_texture(const std::filesystem::path& path, Sampler sampler = {},
                                  TextureMaps maps = {});
    Result<SheetFile> try_sheet(const std::filesystem::path& path, const SheetOptions& options = {});
    Result<TileMap> try_tile_map(const std::filesystem::path& path, const MapOptions& options = {});
    Result<Font> try_font(const std::filesystem::path& path, Filter filter = Filter::automatic);
    Result<Shader> try_shader(const std::filesystem::path& path);
    Result<std::string> try_read(const std::filesystem::path& path);

    // Memory

    /// Makes `bytes` the file at `path`, ahead of the disk or the reader. Doing so again is a change to it.
    void add_file(const std::filesystem::path& path, std::string bytes);
    void remove_file(const std::filesystem::path& path);

    // Release. An Assets uses all that it has returned; a Scene, Prefab, TileMap or Loading what it needs.

    /// Another Assets with the same cache, which uses nothing yet, such as for one level.
    [[nodiscard]] Assets scope() const;

    /// Stops this Assets using what it has loaded from a file.
    void release(const std::filesystem::path& path);

    /// Forgets all that nothing uses, and destroys its textures. Returns how many things that was.
    std::size_t release_unused();

    // Live reload. Textures, sheets, fonts and shaders change under the handles that they have. Make these
    // calls between frames. They throw nothing for a broken file: see errors().

    /// Loads again all whose files have changed. Returns whether revision() did.
    bool reload();

    /// As reload(), to be called every frame, as App does. It looks at a few files a call and at each a few
    /// times a second, and waits until a file has stopped changing.
    bool watch();

    /// Makes a map that came from here the latest that its file has loaded as, dropping any edits to it.
    /// Returns false, at no cost, when it is that already.
    bool refresh(TileMap& map) const;

    /// Rises whenever something has been loaded again, or a scene has become outdated().
    [[nodiscard]] std::uint64_t revision() const;

    /// Why each thing that could not be loaded again is still as it was. Each was logged once.
    [[nodiscard]] std::vector<Error> errors() const;

    // What has been loaded. Paths are absolute, or with a reader its names.

    /// The path that a texture, or a font with no fallbacks, was loaded from, if it came from here.
    [[nodiscard]] std::optional<std::filesystem::path> file(TextureId texture) const;
    [[nodiscard]] std::optional<std::filesystem::path> file(const Font& font) const;

    /// Every image, those of maps, sheets and fonts too.
    [[nodiscard]] std::vector<std::filesystem::path> image_files() const;

    [[nodiscard]] Resources& resources() const;
    [[nodiscard]] const Log& log() const;

private:
    friend class internal::io::AssetCache;
    explicit Assets(std::shared_ptr<internal::io::AssetCache> cache);

    detail::CheckedShared<internal::io::AssetCache> cache_;
    detail::CheckedUnique<internal::io::Holder> holder_;
};

} // namespace diorama
