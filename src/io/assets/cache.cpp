#include "io/assets/cache.hpp"

#include "io/assets/kinds.hpp"

#include <algorithm>
#include <utility>

namespace diorama::internal::io {

namespace fs = std::filesystem;

std::string AssetCache::read(const fs::path& path) {
    const fs::path whole = files->whole(path);
    const std::string name = files->name(whole);
    const Stamp stamp = files->stamp(whole, name);
    if (reading_ != nullptr) {
        reading_->files.emplace(name, SeenFile{whole, stamp, stamp});
    }
    const auto ahead = read_ahead.extract(name);
    std::string bytes =
        ahead && ahead.mapped().first == stamp ? std::move(ahead.mapped().second) : files->read(path);
    if (on_read) {
        on_read(name, stamp, bytes);
    }
    return bytes;
}

void AssetCache::record(Asset& asset, const std::function<void()>& load) {
    Reading reading{asset.kind};
    SeenFiles& seen = reading.files;
    Reading* const outer = std::exchange(reading_, &reading);
    try {
        load();
    } catch (...) {
        reading_ = outer;
        if (outer != nullptr) {
            outer->files.insert(seen.begin(), seen.end());
        }
        seen.merge(asset.files);
        asset.files = std::move(seen);
        throw;
    }
    reading_ = outer;
    asset.files = std::move(seen);
}

std::vector<std::shared_ptr<Asset>>& AssetCache::loaded_from(const fs::path& identity) {
    std::vector<std::shared_ptr<Asset>>& loaded = assets_[identity];
    std::erase_if(loaded, [&](const std::shared_ptr<Asset>& asset) {
        const bool lost = !asset->intact(*this);
        if (lost) {
            asset->forget(*this);
        }
        return lost;
    });
    return loaded;
}

void AssetCache::add(const fs::path& identity, const std::shared_ptr<Asset>& asset) {
    assets_[identity].push_back(asset);
    watch_files_of(asset);
    if (asset->kind == Asset::Kind::texture) {
        const auto texture = std::static_pointer_cast<TextureAsset>(asset);
        by_texture_[texture->sheet.texture.index] = texture;
    } else if (asset->kind == Asset::Kind::font) {
        fonts_.push_back(std::static_pointer_cast<FontAsset>(asset));
    }
}

std::shared_ptr<TextureAsset> AssetCache::asset_of(TextureId texture) const {
    const auto found = by_texture_.find(texture.index);
    std::shared_ptr<TextureAsset> asset = found != by_texture_.end() ? found->second.lock() : nullptr;
    return asset && asset->sheet.texture == texture ? asset : nullptr;
}

std::shared_ptr<FontAsset> AssetCache::asset_of(const Font& font) const {
    for (const std::weak_ptr<FontAsset>& known : fonts_) {
        if (std::shared_ptr<FontAsset> asset = known.lock(); asset && asset->font == font) {
            return asset;
        }
    }
    return nullptr;
}

std::vector<std::pair<fs::path, std::shared_ptr<Asset>>> AssetCache::all() const {
    std::vector<std::pair<fs::path, std::shared_ptr<Asset>>> list;
    for (const auto& [identity, loaded] : assets_) {
        for (const std::shared_ptr<Asset>& asset : loaded) {
            list.emplace_back(identity, asset);
        }
    }
    std::ranges::stable_sort(list, {}, [](const auto& entry) {
        const Asset& asset = *entry.second;
        return std::pair(asset.kind, asset.kind == Asset::Kind::texture &&
                                         !static_cast<const TextureAsset&>(asset).maps.empty());
    });
    return list;
}

std::size_t AssetCache::release_unused() {
    read_ahead.clear();
    const auto release = [&](const std::shared_ptr<Asset>& asset) {
        if (asset.use_count() == 1) {
            asset->forget(*this);
        }
        return asset.use_count() == 1;
    };
    // A map lets go of its textures, and they of their maps.
    std::size_t released = 0;
    for (std::size_t before = 1; std::exchange(before, released) != released;) {
        for (auto& [identity, loaded] : assets_) {
            released += std::erase_if(loaded, release);
        }
    }
    std::erase_if(assets_, [](const auto& entry) { return entry.second.empty(); });
    std::erase_if(by_texture_, [](const auto& entry) { return entry.second.expired(); });
    std::erase_if(fonts_, [](const auto& font) { return font.expired(); });
    return released;
}

} // namespace diorama::internal::io
