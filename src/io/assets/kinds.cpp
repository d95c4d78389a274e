#include "io/assets/kinds.hpp"

#include "io/assets/cache.hpp"
#include "io/font_file.hpp"
#include "io/map_file.hpp"
#include "shader/program.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/image/codec.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama::internal::io {
namespace {

namespace fs = std::filesystem;

/// An image inside a map's file goes by its bytes, so that saving the map again does not make another.
std::shared_ptr<TextureAsset> embedded(AssetCache& cache, std::string_view bytes,
                                       const TextureAsset::Options& options) {
    const fs::path identity = fmt::format("\n{} {}", bytes.size(), std::hash<std::string_view>()(bytes));
    std::shared_ptr<TextureAsset> asset = cache.cached<TextureAsset>(identity, options);
    if (!asset) {
        asset = std::make_shared<TextureAsset>(options);
        asset->embed(cache, bytes);
        cache.add(identity, asset);
    }
    return asset;
}

} // namespace

void FontAsset::load(AssetCache& cache, const fs::path& path) {
    const Font fresh = read_font(cache.read(path), path, options, [&](std::string_view reference) {
        const fs::path page = cache.find(path.parent_path(), reference);
        return PageFile{page, cache.read(page)};
    });
    if (font == Font()) {
        font = fresh;
    } else {
        font.replace(fresh);
    }
}

void ShaderAsset::load(AssetCache& cache, const fs::path& /*path*/) {
    const auto include = [&](const fs::path& folder, std::string_view name) {
        const fs::path included = cache.find(folder, name);
        return ShaderOrigin::Included{included, cache.read(included)};
    };
    const Shader fresh = Shader::compile(cache.read(file), {file, include, cache.log});
    if (shader) {
        earlier.push_back(shader::Slot::apart(shader));
        shader.replace(fresh);
    } else {
        shader = fresh;
    }
}

void MapAsset::load(AssetCache& cache, const fs::path& path) {
    std::set<std::shared_ptr<TextureAsset>> used;
    std::vector<fs::path> named;
    std::set<std::string> seen;
    const auto noted = [&](const fs::path& other) {
        if (const auto [name, first] = seen.insert(cache.files->name(other)); first) {
            named.emplace_back(*name);
        }
        return other;
    };
    const auto use = [&](const std::shared_ptr<TextureAsset>& texture) {
        used.insert(texture);
        return texture->sheet.texture;
    };
    const MapContext context{
        .resources = cache.resources,
        .log = cache.log,
        .find = [&](const fs::path& folder, std::string_view name) { return cache.find(folder, name); },
        .read = [&](const fs::path& other) { return cache.read(noted(other)); },
        .texture =
            [&](const fs::path& image, std::optional<Pixel> key) {
                const auto offered = [&](const auto& lent, auto usual) {
                    const auto own = lent.empty() ? lent.end() : lent.find(cache.files->identity(image));
                    return own != lent.end() ? own->second : usual;
                };
                const Sampler sampler = offered(options.samplers, Sampler(options.filter));
                return use(cache.get<TextureAsset>(noted(image),
                                                   {{sampler, offered(options.lent, TextureMaps())}, key}));
            },
        .embedded_texture =
            [&](std::string_view bytes, std::optional<Pixel> key) {
                return use(embedded(cache, bytes, {{options.filter}, key}));
            }};
    map = import_map(context.read(path), path, options.level, context);
    map.info().files = std::move(named);
    textures.assign(used.begin(), used.end());
    sizes.clear();
    for (const std::shared_ptr<TextureAsset>& texture : textures) {
        sizes.push_back(cache.resources.size(texture->sheet.texture));
    }
    ++version;
}

bool MapAsset::resized(const AssetCache& cache) const {
    return !std::ranges::equal(textures, sizes, {}, [&](const std::shared_ptr<TextureAsset>& texture) {
        return cache.resources.size(texture->sheet.texture);
    });
}

/// A tileset's size decides how its tiles are numbered, and so also whether a map that failed can load.
bool MapAsset::follow(AssetCache& cache) {
    return error || resized(cache);
}

bool MapAsset::intact(const AssetCache& cache) const {
    return std::ranges::all_of(textures, [&](const auto& texture) { return texture->intact(cache); });
}

TileMap MapAsset::hand_out(const std::shared_ptr<MapAsset>& asset) {
    TileMap copy = asset->map;
    copy.info().source = std::make_shared<MapSource>(MapSource{asset, asset->textures, asset->version});
    return copy;
}

} // namespace diorama::internal::io
