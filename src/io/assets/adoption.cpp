#include "io/assets/adoption.hpp"

#include "content/map_move.hpp"
#include "io/assets/kinds.hpp"

namespace diorama::internal::io {
namespace {

namespace fs = std::filesystem;

class Adoption {
public:
    Adoption(AssetCache& from, AssetCache& to, Holder& holder) : from_(from), to_(to), holder_(holder) {}

    void adopt(const fs::path& identity, const std::shared_ptr<Asset>& asset) {
        switch (asset->kind) {
        case Asset::Kind::texture:
            return adopt(identity, static_cast<const TextureAsset&>(*asset));
        case Asset::Kind::font:
            return share(identity, std::static_pointer_cast<FontAsset>(asset));
        case Asset::Kind::shader:
            return share(identity, std::static_pointer_cast<ShaderAsset>(asset));
        case Asset::Kind::map:
            return adopt(identity, std::static_pointer_cast<MapAsset>(asset));
        case Asset::Kind::scene:
            return;
        }
    }

private:
    /// For what needs no change to be in another Resources.
    template <class T>
    void share(const fs::path& identity, const std::shared_ptr<T>& asset) {
        const std::shared_ptr<T> known = to_.cached<T>(identity, asset->options);
        if (!known) {
            to_.add(identity, asset);
        }
        holder_.assets.insert(known ? known : asset);
    }

    [[nodiscard]] TextureId moved(TextureId texture) const {
        return texture ? textures_.at(texture.index)->sheet.texture : texture;
    }

    [[nodiscard]] TextureMaps moved(TextureMaps maps) const {
        return {moved(maps.normal), moved(maps.emission)};
    }

    void adopt(const fs::path& identity, const TextureAsset& fresh) {
        TextureAsset::Options options = fresh.options;
        options.sheet.maps = moved(options.sheet.maps);
        std::shared_ptr<TextureAsset> asset = to_.cached<TextureAsset>(identity, options);
        if (!asset) {
            asset = std::make_shared<TextureAsset>(options);
            asset->file = fresh.file;
            asset->files = fresh.files;
            asset->take(to_, from_.resources, fresh.sheet, fresh.plain);
            to_.add(identity, asset);
            asset->link_maps(to_);
        }
        textures_[fresh.sheet.texture.index] = asset;
        holder_.assets.insert(asset);
    }

    void adopt(const fs::path& identity, const std::shared_ptr<MapAsset>& asset) {
        for (auto& [image, maps] : asset->options.lent) {
            maps = moved(maps);
        }
        for (std::shared_ptr<TextureAsset>& texture : asset->textures) {
            texture = textures_.at(texture->sheet.texture.index);
        }
        // Its image has changed since the cache read it, so it is left to be loaded for the one that is
        // there.
        if (!asset->resized(to_)) {
            content::MapMove{to_.resources, [&](TextureId texture) { return moved(texture); }}.apply(
                asset->map);
            share(identity, asset);
        }
    }

    AssetCache& from_;
    AssetCache& to_;
    Holder& holder_;
    std::map<std::uint32_t, std::shared_ptr<TextureAsset>> textures_; ///< By the index that each had.
};

} // namespace

void adopt(AssetCache& from, AssetCache& to, Holder& holder) {
    Adoption adoption(from, to, holder);
    for (const auto& [identity, asset] : from.all()) {
        adoption.adopt(identity, asset);
    }
}

} // namespace diorama::internal::io
