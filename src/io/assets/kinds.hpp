#pragma once

#include "io/assets/asset.hpp"

#include <diorama/content/font.hpp>
#include <diorama/content/tile_map.hpp>
#include <diorama/image/image.hpp>
#include <diorama/io/sheet_file.hpp>
#include <diorama/shader/shader.hpp>

/// What the cache keeps of each kind of file. One file has an asset for each `options` it was asked for with.
namespace diorama::internal::io {

/// An image, an Aseprite file or an atlas.
struct TextureAsset final : Asset {
    static constexpr Kind own_kind = Kind::texture;

    struct Options {
        SheetOptions sheet;
        std::optional<Pixel> key; ///< Pixels of this colour are clear.

        friend bool operator==(const Options&, const Options&) = default;
    };

    explicit TextureAsset(Options with) : Asset(own_kind), options(std::move(with)) {}

    void load(AssetCache& cache, const std::filesystem::path& path) override;
    bool follow(AssetCache& cache) override;
    [[nodiscard]] bool intact(const AssetCache& cache) const override;
    void forget(AssetCache& cache) override;

    /// Becomes the image that is inside another file.
    void embed(AssetCache& cache, std::string_view bytes);

    /// Becomes what was loaded into a Resources that is about to be thrown away. It keeps the handles that it
    /// has; frames and clips that `fresh` lacks stay as they were.
    void take(AssetCache& cache, Resources& from, const SheetFile& fresh, bool is_plain);

    /// Gives each page its normal and emission maps. Throws Error when they are not laid out like it.
    void link_maps(AssetCache& cache);

    Options options;
    SheetFile sheet;
    bool plain = true;                               ///< It is an image, and its own only page.
    std::vector<TextureId> pages;                    ///< Those of `sheet`, then any that it used to have.
    std::vector<std::shared_ptr<TextureAsset>> maps; ///< Those of its maps that are assets.
};

using TextureAssets = std::vector<std::shared_ptr<TextureAsset>>;

struct FontAsset final : Asset {
    static constexpr Kind own_kind = Kind::font;
    using Options = Filter;

    explicit FontAsset(Options with) : Asset(own_kind), options(with) {}

    void load(AssetCache& cache, const std::filesystem::path& path) override;

    Options options;
    Font font;
};

struct ShaderAsset final : Asset {
    static constexpr Kind own_kind = Kind::shader;
    using Options = std::monostate;

    explicit ShaderAsset(Options /*with*/) : Asset(own_kind) {}

    void load(AssetCache& cache, const std::filesystem::path& path) override;

    Options options;
    Shader shader;
    std::vector<Shader> earlier; ///< What it was before each reload, for when one fails only once it runs.
};

struct MapAsset final : Asset {
    static constexpr Kind own_kind = Kind::map;

    struct Options {
        std::string level;
        Filter filter = Filter::automatic;
        std::map<std::filesystem::path, TextureMaps> lent; ///< What its tilesets are offered, by their image.
        std::map<std::filesystem::path, Sampler> samplers; ///< Likewise, in place of `filter`.

        friend bool operator==(const Options&, const Options&) = default;
    };

    explicit MapAsset(Options with) : Asset(own_kind), options(std::move(with)) {}

    void load(AssetCache& cache, const std::filesystem::path& path) override;
    bool follow(AssetCache& cache) override;
    [[nodiscard]] bool intact(const AssetCache& cache) const override;

    /// Whether a texture has another size than the map was made for.
    [[nodiscard]] bool resized(const AssetCache& cache) const;

    /// A copy for the game, which keeps the asset in use.
    static TileMap hand_out(const std::shared_ptr<MapAsset>& asset);

    Options options;
    TileMap map;
    TextureAssets textures;
    std::vector<Size> sizes; ///< Of `textures`.
    std::uint64_t version = 0;
};

/// Where a TileMap came from.
struct MapSource {
    std::shared_ptr<MapAsset> asset;
    TextureAssets textures;
    std::uint64_t version = 0;
};

} // namespace diorama::internal::io
