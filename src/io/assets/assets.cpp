#include <diorama/io/assets.hpp>

#include "core/text.hpp"
#include "io/assets/cache.hpp"
#include "io/assets/kinds.hpp"

#include <diorama/draw/resources.hpp>

#include <algorithm>
#include <array>

namespace diorama {

using namespace internal;

namespace {

using namespace io;
namespace fs = std::filesystem;

template <class T>
std::shared_ptr<T> use(Assets& assets, const fs::path& path, const typename T::Options& options) {
    std::shared_ptr<T> asset = AssetCache::of(assets).get<T>(path, options);
    AssetCache::holder(assets).assets.insert(asset);
    return asset;
}

} // namespace

void detail::raise(const Error& error) {
    throw Error(error);
}

Assets::Assets(Resources& resources, Log log) : Assets(resources, FileReader(), std::move(log)) {}

Assets::Assets(Resources& resources, FileReader reader, Log log)
    : Assets(std::make_shared<AssetCache>(resources, std::make_shared<Files>(std::move(reader)),
                                          std::move(log))) {}

Assets::Assets(std::shared_ptr<AssetCache> cache)
    : cache_(std::move(cache)), holder_(std::make_unique<Holder>()) {}

Assets::~Assets() = default;
Assets::Assets(Assets&&) noexcept = default;
Assets& Assets::operator=(Assets&&) noexcept = default;

TextureId Assets::texture(const fs::path& path, Sampler sampler, TextureMaps maps) {
    return use<TextureAsset>(*this, path, {{sampler, maps}})->sheet.texture;
}

SheetFile Assets::sheet(const fs::path& path, const SheetOptions& options) {
    const auto is = [&](std::string_view extension) {
        return core::equal_ignoring_case(path.extension().string(), extension);
    };
    const fs::path file = std::ranges::any_of(std::array{".png", ".jpg", ".jpeg", ".webp"}, is)
                              ? cache_->find(path.parent_path(), path.stem().string() + ".json")
                              : path;
    const std::shared_ptr<TextureAsset> loaded = cache_->get<TextureAsset>(file, {options});
    if (loaded->plain) {
        throw Error(file.string(), {}, "it is an image, not an Aseprite file or an atlas");
    }
    holder_->assets.insert(loaded);
    return loaded->sheet;
}

TileMap Assets::tile_map(const fs::path& path, const MapOptions& options) {
    MapAsset::Options key{options.level, options.filter};
    for (const TextureId texture : options.textures) {
        const auto image = file(texture);
        if (!image || !resources().contains(texture)) {
            continue;
        }
        if (resources().maps(texture) != TextureMaps()) {
            key.lent.emplace(cache_->files->identity(*image), resources().maps(texture));
        }
        const Sampler own = resources().sampler(texture);
        const Sampler filters(own.min_filter, own.mag_filter, Wrap::clamp, Wrap::clamp);
        if (options.filter == Filter::automatic && filters != Sampler()) {
            key.samplers.emplace(cache_->files->identity(*image), filters);
        }
    }
    return MapAsset::hand_out(use<MapAsset>(*this, path, key));
}

Font Assets::font(const fs::path& path, Filter filter) {
    return use<FontAsset>(*this, path, filter)->font;
}

Shader Assets::shader(const fs::path& path) {
    return use<ShaderAsset>(*this, path, {})->shader;
}

std::string Assets::read(const fs::path& path) {
    return cache_->files->read(path);
}

Result<TextureId> Assets::try_texture(const fs::path& path, Sampler sampler, TextureMaps maps) {
    return attempt(path, [&] { return texture(path, sampler, maps); });
}

Result<SheetFile> Assets::try_sheet(const fs::path& path, const SheetOptions& options) {
    return attempt(path, [&] { return sheet(path, options); });
}

Result<TileMap> Assets::try_tile_map(const fs::path& path, const MapOptions& options) {
    return attempt(path, [&] { return tile_map(path, options); });
}

Result<Font> Assets::try_font(const fs::path& path, Filter filter) {
    return attempt(path, [&] { return font(path, filter); });
}

Result<Shader> Assets::try_shader(const fs::path& path) {
    return attempt(path, [&] { return shader(path); });
}

Result<std::string> Assets::try_read(const fs::path& path) {
    return attempt(path, [&] { return read(path); });
}

void Assets::add_file(const fs::path& path, std::string bytes) {
    cache_->files->add(path, std::move(bytes));
}

void Assets::remove_file(const fs::path& path) {
    cache_->files->remove(path);
}

Assets Assets::scope() const {
    return Assets(cache_);
}

void Assets::release(const fs::path& path) {
    for (const std::shared_ptr<Asset>& asset : cache_->loaded_from(cache_->files->identity(path))) {
        holder_->assets.erase(asset);
    }
}

std::size_t Assets::release_unused() {
    std::erase_if(holder_->assets, [&](const auto& asset) { return !asset->intact(*cache_); });
    return cache_->release_unused();
}

bool Assets::reload() {
    return cache_->reload();
}

bool Assets::watch() {
    return cache_->watch(AssetCache::Clock::now());
}

bool Assets::refresh(TileMap& map) const {
    const MapSource* source = map.info().source.get();
    if (source == nullptr || source->version == source->asset->version) {
        return false;
    }
    map = MapAsset::hand_out(source->asset);
    return true;
}

std::uint64_t Assets::revision() const {
    return cache_->revision;
}

std::vector<Error> Assets::errors() const {
    return cache_->errors();
}

std::optional<fs::path> Assets::file(TextureId texture) const {
    const std::shared_ptr<TextureAsset> asset = cache_->asset_of(texture);
    return asset && !asset->file.empty() ? std::optional(asset->file) : std::nullopt;
}

std::optional<fs::path> Assets::file(const Font& font) const {
    const std::shared_ptr<FontAsset> asset = cache_->asset_of(font);
    return asset ? std::optional(asset->file) : std::nullopt;
}

std::vector<fs::path> Assets::image_files() const {
    std::set<fs::path> images;
    for (const auto& [identity, asset] : cache_->all()) {
        for (const auto& [name, seen] : asset->files) {
            if (asset->kind == Asset::Kind::texture ||
                (asset->kind == Asset::Kind::font && seen.path != asset->file)) {
                images.insert(cache_->files->identity(seen.path));
            }
        }
    }
    return {images.begin(), images.end()};
}

Resources& Assets::resources() const {
    return cache_->resources;
}

const Log& Assets::log() const {
    return cache_->log;
}

} // namespace diorama
