#include <diorama/io/assets.hpp>

#include "core/text.hpp"
#include "io/font_file.hpp"
#include "io/map_file.hpp"
#include "io/sheets/import.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/file.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/image/codec.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>
#include <vector>

namespace diorama {
namespace {

namespace fs = std::filesystem;

/// The same for every path to one file.
fs::path identity(const fs::path& path) {
    std::error_code error;
    fs::path real = fs::canonical(path, error);
    return error ? path : real;
}

} // namespace

struct Assets::State {
    struct Texture {
        SheetOptions options;
        std::optional<Pixel> key;
        SheetFile sheet;
        bool plain = true;            ///< It is an image, and its own only page.
        std::vector<fs::path> others; ///< The images and related packs that it names.
    };

    using MapsByImage = std::map<fs::path, TextureMaps>;

    struct Map {
        TileMap map;
        std::vector<TextureId> textures;
        MapsByImage lent; ///< What its tilesets were offered.
    };

    struct LoadedFont {
        Font font;
        fs::path file;
        std::vector<fs::path> pages;
    };

    Resources& resources;
    Log log;
    std::map<std::pair<fs::path, Filter>, LoadedFont> fonts;
    std::map<fs::path, std::vector<Texture>> textures;
    std::map<std::uint32_t, std::pair<TextureId, fs::path>> files; ///< By the texture's index.
    std::map<std::tuple<fs::path, std::string, Filter>, Map> maps;
    std::map<fs::path, Shader> shaders;

    TextureId add_keyed(Image image, Sampler sampler, std::optional<Pixel> key) {
        if (key) {
            std::ranges::replace(image.pixels(), *key, Pixel{});
        }
        return resources.add_texture(image, sampler);
    }

    /// The one way by which a map reaches its files.
    Map load_map(const fs::path& path, std::string_view level, Filter filter, MapsByImage lent) {
        Map loaded{.lent = std::move(lent)};
        std::vector<fs::path> named;
        std::set<fs::path> seen;
        const auto noted = [&](const fs::path& file) {
            if (const fs::path whole = file.empty() ? file : fs::absolute(file).lexically_normal();
                seen.insert(whole).second) {
                named.push_back(whole);
            }
            return file;
        };
        const io::MapContext context{
            .resources = resources,
            .log = log,
            .find = [&](const fs::path& folder,
                        std::string_view name) { return resolve_path(folder, name, log); },
            .read = [&](const fs::path& file) { return read_file(noted(file)); },
            .texture =
                [&](const fs::path& file, std::optional<Pixel> key) {
                    const auto own = loaded.lent.find(identity(file));
                    return loaded.textures.emplace_back(texture(
                        noted(file), filter, key, own != loaded.lent.end() ? own->second : TextureMaps()));
                },
            .embedded_texture =
                [&](std::string_view bytes, std::optional<Pixel> key) {
                    return loaded.textures.emplace_back(add_keyed(decode_image(bytes), filter, key));
                }};
        loaded.map = io::import_map(context.read(path), path, level, context);
        loaded.map.info().files = std::move(named);
        return loaded;
    }

    /// The one way by which a sheet, or a plain image, reaches its files.
    void load(const fs::path& path, Texture& loaded) {
        const SheetOptions& options = loaded.options;
        const std::optional<Pixel> key = loaded.key;
        const std::string bytes = read_file(path);
        const std::optional<io::SheetFormat> format = io::sheet_format(bytes, path);
        loaded.plain = !format;
        if (!format) {
            loaded.sheet.texture = add_keyed(decode_image(bytes, path.string()), options.sampler, key);
            loaded.sheet.pages = {loaded.sheet.texture};
            return;
        }
        const io::SheetContext context{
            .log = log,
            .find = [&](const fs::path& folder,
                        std::string_view name) { return resolve_path(folder, name, log); },
            .read =
                [&](const fs::path& file) {
                    std::string other = read_file(file);
                    loaded.others.push_back(identity(file));
                    return other;
                }};
        io::SheetDraft draft = io::import_sheet(bytes, path, *format, options, context);
        for (Image& page : key ? std::span(draft.pages) : std::span<Image>()) {
            std::ranges::replace(page.pixels(), *key, Pixel{});
        }
        loaded.sheet = std::move(draft).install(resources, options.sampler);
    }

    /// A map for each of `count` pages: the pages of the sheet that `map` is the first of.
    [[nodiscard]] std::vector<TextureId> map_pages(TextureId map, std::size_t count) const {
        std::vector<TextureId> pages(map ? 1 : count, map);
        if (const auto file = files.find(map.index); map && count > 1 && file != files.end()) {
            const auto entry = textures.find(identity(file->second.second));
            for (const Texture& other :
                 entry != textures.end() ? std::span(entry->second) : std::span<const Texture>()) {
                pages = other.sheet.texture == map ? other.sheet.pages : pages;
            }
        }
        if (pages.size() != count) {
            throw Error(
                fmt::format("the texture has {} pages or frames, and so must its maps, but one has {}", count,
                            pages.size()));
        }
        return pages;
    }

    void destroy(const SheetFile& sheet) {
        for (const TextureId page : sheet.pages) {
            if (resources.contains(page)) {
                resources.destroy(page);
            }
        }
    }

    const Texture& entry(const fs::path& path, const SheetOptions& options, std::optional<Pixel> key) {
        std::vector<Texture>& loaded = textures[identity(path)];
        std::erase_if(loaded, [&](const Texture& old) { return !resources.contains(old.sheet.texture); });
        for (const Texture& old : loaded) {
            if (old.options == options && old.key == key) {
                return old;
            }
        }
        // Keeping every decoded image for the rare second sampler would double the memory of all textures.
        Texture fresh{options, key};
        load(path, fresh);
        try {
            const std::vector<TextureId>& pages = fresh.sheet.pages;
            const std::vector<TextureId> normals = map_pages(options.maps.normal, pages.size());
            const std::vector<TextureId> emissions = map_pages(options.maps.emission, pages.size());
            for (std::size_t page = 0; page < pages.size(); ++page) {
                resources.set_maps(pages[page], {normals[page], emissions[page]});
            }
        } catch (const Error&) {
            destroy(fresh.sheet);
            throw;
        }
        files[fresh.sheet.texture.index] = {fresh.sheet.texture, fs::absolute(path)};
        return loaded.emplace_back(std::move(fresh));
    }

    TextureId texture(const fs::path& path, Sampler sampler, std::optional<Pixel> key,
                      TextureMaps own_maps = {}) {
        return entry(path, {sampler, own_maps}, key).sheet.texture;
    }
};

Assets::Assets(Resources& resources, Log log) : state_(new State{resources, std::move(log)}) {}
Assets::~Assets() = default;
Assets::Assets(Assets&&) noexcept = default;
Assets& Assets::operator=(Assets&&) noexcept = default;

TextureId Assets::texture(const fs::path& path, Sampler sampler, TextureMaps maps) {
    return state_->texture(path, sampler, std::nullopt, maps);
}

SheetFile Assets::sheet(const fs::path& path, const SheetOptions& options) {
    const auto is = [&](std::string_view extension) {
        return core::equal_ignoring_case(path.extension().string(), extension);
    };
    const fs::path file = std::ranges::any_of(std::array{".png", ".jpg", ".jpeg", ".webp"}, is)
                              ? resolve_path(path.parent_path(), path.stem().string() + ".json", log())
                              : path;
    const State::Texture& loaded = state_->entry(file, options, std::nullopt);
    if (loaded.plain) {
        throw Error(file.string(), {}, "it is an image, not an Aseprite file or an atlas");
    }
    return loaded.sheet;
}

TileMap Assets::tile_map(const fs::path& path, Filter filter) {
    return tile_map(path, {}, filter);
}

TileMap Assets::tile_map(const fs::path& path, std::string_view level, Filter filter,
                         std::span<const TextureId> mapped) {
    State::MapsByImage lent;
    for (const TextureId texture : mapped) {
        if (const auto image = file(texture);
            image && resources().contains(texture) && resources().maps(texture) != TextureMaps()) {
            lent.emplace(identity(*image), resources().maps(texture));
        }
    }
    const std::tuple key(identity(path), std::string(level), filter);
    const auto old = state_->maps.find(key);
    const auto alive = [&](TextureId texture) { return resources().contains(texture); };
    if (old != state_->maps.end() && old->second.lent == lent &&
        std::ranges::all_of(old->second.textures, alive)) {
        return old->second.map;
    }
    State::Map loaded = state_->load_map(path, level, filter, std::move(lent));
    return (state_->maps[key] = std::move(loaded)).map;
}

Font Assets::font(const fs::path& path, Filter filter) {
    const std::pair key(identity(path), filter);
    if (const auto old = state_->fonts.find(key); old != state_->fonts.end()) {
        return old->second.font;
    }
    State::LoadedFont loaded{.file = fs::absolute(path)};
    loaded.font = io::read_font(read_file(path), path, filter, [&](std::string_view reference) {
        const fs::path page = resolve_path(path.parent_path(), reference, log());
        loaded.pages.push_back(identity(page));
        return load_image(page);
    });
    return (state_->fonts[key] = std::move(loaded)).font;
}

std::optional<fs::path> Assets::file(const Font& font) const {
    const auto found =
        std::ranges::find(state_->fonts, font, [](const auto& entry) { return entry.second.font; });
    return found != state_->fonts.end() ? std::optional(found->second.file) : std::nullopt;
}

Shader Assets::shader(const fs::path& path) {
    Shader& shader = state_->shaders[identity(path)];
    if (!shader) {
        shader = Shader::load(fs::absolute(path), log());
    }
    return shader;
}

std::optional<fs::path> Assets::file(TextureId texture) const {
    const auto found = state_->files.find(texture.index);
    const bool known = found != state_->files.end() && found->second.first == texture;
    return known ? std::optional(found->second.second) : std::nullopt;
}

std::vector<fs::path> Assets::image_files() const {
    std::vector<fs::path> files;
    for (const auto& [file, loaded] : state_->textures) {
        if (!loaded.empty()) {
            files.push_back(file);
            files.insert(files.end(), loaded.back().others.begin(), loaded.back().others.end());
        }
    }
    for (const auto& [key, loaded] : state_->fonts) {
        files.insert(files.end(), loaded.pages.begin(), loaded.pages.end());
    }
    return files;
}

Resources& Assets::resources() const {
    return state_->resources;
}

const Log& Assets::log() const {
    return state_->log;
}

} // namespace diorama
