#include <diorama/io/assets.hpp>

#include "io/font_file.hpp"
#include "io/map_file.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/file.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/image/codec.hpp>

#include <algorithm>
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
        Sampler sampler;
        std::optional<Pixel> key;
        TextureMaps maps;
        TextureId id;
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

    TextureId texture(const fs::path& path, Sampler sampler, std::optional<Pixel> key,
                      TextureMaps own_maps = {}) {
        std::vector<Texture>& loaded = textures[identity(path)];
        std::erase_if(loaded, [&](const Texture& old) { return !resources.contains(old.id); });
        for (const Texture& old : loaded) {
            if (old.sampler == sampler && old.key == key && old.maps == own_maps) {
                return old.id;
            }
        }
        // Keeping every decoded image for the rare second sampler would double the memory of all textures.
        const TextureId id = add_keyed(load_image(path), sampler, key);
        try {
            resources.set_maps(id, own_maps);
        } catch (const Error&) {
            resources.destroy(id);
            throw;
        }
        loaded.push_back({sampler, key, own_maps, id});
        files[id.index] = {id, fs::absolute(path)};
        return id;
    }
};

Assets::Assets(Resources& resources, Log log) : state_(new State{resources, std::move(log)}) {}
Assets::~Assets() = default;
Assets::Assets(Assets&&) noexcept = default;
Assets& Assets::operator=(Assets&&) noexcept = default;

TextureId Assets::texture(const fs::path& path, Sampler sampler, TextureMaps maps) {
    return state_->texture(path, sampler, std::nullopt, maps);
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
