#pragma once

#include "io/assets/asset.hpp"

#include <diorama/draw/sprite.hpp>
#include <diorama/io/assets.hpp>

#include <chrono>

namespace diorama::internal::io {

struct FontAsset;
struct TextureAsset;

/// The pivot and nine-slice that a sheet's frame had until a reload changed either.
struct FormerFit {
    std::uint64_t revision = 0; ///< The cache's, before that.
    TextureId frame;
    std::optional<Vec2> pivot;
    std::optional<Slice> slice;
};

/// All that an Assets shares with its scopes.
class AssetCache {
public:
    using Clock = std::chrono::steady_clock;

    AssetCache(Resources& into, std::shared_ptr<Files> from, Log to)
        : resources(into), files(std::move(from)), log(std::move(to)) {}

    static AssetCache& of(const Assets& assets) { return *assets.cache_; }
    static Holder& holder(Assets& assets) { return *assets.holder_; }
    static Assets open(std::shared_ptr<AssetCache> cache) { return Assets(std::move(cache)); }

    // Files

    /// The file that a reference means when it is written in a file in `folder`.
    [[nodiscard]] std::filesystem::path find(const std::filesystem::path& folder,
                                             std::string_view reference) const {
        return files->find(folder, reference, log);
    }

    /// A word with no extension that names no file is most likely a name or a key, misspelt.
    [[nodiscard]] bool is_a_path(const std::filesystem::path& path) const {
        return path.has_extension() || files->exists(path);
    }

    /// Reads a file on behalf of the asset that is being loaded, if any.
    std::string read(const std::filesystem::path& path);

    /// Makes the files that `load` reads those of `asset`. If it throws, they are added to the asset's and to
    /// those of the asset that needed it, since a change to any of them may mend both.
    void record(Asset& asset, const std::function<void()>& load);

    /// Whether the innermost record() is for an asset of this kind.
    [[nodiscard]] bool is_reading(Asset::Kind kind) const {
        return reading_ != nullptr && reading_->kind == kind;
    }

    // Assets

    /// Those loaded from the file of this Files::identity().
    std::vector<std::shared_ptr<Asset>>& loaded_from(const std::filesystem::path& identity);

    template <class T>
    std::shared_ptr<T> cached(const std::filesystem::path& identity, const typename T::Options& options) {
        for (const std::shared_ptr<Asset>& asset : loaded_from(identity)) {
            if (asset->kind == T::own_kind && static_cast<const T&>(*asset).options == options) {
                return std::static_pointer_cast<T>(asset);
            }
        }
        return nullptr;
    }

    /// The cached one, or else a new one.
    template <class T>
    std::shared_ptr<T> get(const std::filesystem::path& path, const typename T::Options& options) {
        const std::filesystem::path identity = files->identity(path);
        std::shared_ptr<T> asset = cached<T>(identity, options);
        if (!asset) {
            asset = std::make_shared<T>(options);
            asset->file = files->whole(path);
            record(*asset, [&] { asset->load(*this, path); });
            add(identity, asset);
        }
        return asset;
    }

    void add(const std::filesystem::path& identity, const std::shared_ptr<Asset>& asset);

    /// The asset whose first page this is, or null.
    [[nodiscard]] std::shared_ptr<TextureAsset> asset_of(TextureId texture) const;
    [[nodiscard]] std::shared_ptr<FontAsset> asset_of(const Font& font) const;

    /// With their identities, each after those that it needs.
    [[nodiscard]] std::vector<std::pair<std::filesystem::path, std::shared_ptr<Asset>>> all() const;

    std::size_t release_unused();

    // Live reload

    /// Watches the files of an asset for as long as it lasts.
    void watch_files_of(const std::shared_ptr<Asset>& asset);

    bool reload();
    bool watch(Clock::time_point now);

    /// If drawing failed in a shader that was loaded again, goes back to the one before and reports that.
    bool take_back(const Error& failure);

    /// Sets the `error` or `misfit` of an asset, and logs one that is new.
    void report(const std::shared_ptr<Asset>& asset, std::optional<Error> Asset::* which,
                std::optional<Error> error);

    [[nodiscard]] std::vector<Error> errors() const;

    Resources& resources;
    const std::shared_ptr<Files> files;
    const Log log;
    std::uint64_t revision = 0;
    std::vector<FormerFit> former_fits;

    /// Scene files that were read in the background, by name, until they are read here.
    std::map<std::string, std::pair<Stamp, std::string>> read_ahead;

    /// Called after each file is read, with its name.
    std::function<void(const std::string& name, Stamp stamp, const std::string& bytes)> on_read;

private:
    enum class Change : std::uint8_t { none, under_way, settled };

    struct Reading {
        Asset::Kind kind;
        SeenFiles files;
    };

    Change poll(Asset& asset) const;
    bool load_again(const std::shared_ptr<Asset>& asset);
    bool reload(std::vector<std::shared_ptr<Asset>> changed);

    std::map<std::filesystem::path, std::vector<std::shared_ptr<Asset>>> assets_;
    std::map<std::uint32_t, std::weak_ptr<TextureAsset>> by_texture_; ///< By the first page's index.
    std::vector<std::weak_ptr<FontAsset>> fonts_;
    Reading* reading_ = nullptr;

    std::vector<std::weak_ptr<Asset>> watched_;
    std::vector<std::weak_ptr<Asset>> troubled_;
    std::vector<std::weak_ptr<Asset>> settled_; ///< Found so far in this round of watch().
    std::size_t next_watched_ = 0;
    Clock::time_point next_round_;
    Clock::time_point last_watch_;
};

} // namespace diorama::internal::io
