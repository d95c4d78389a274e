#pragma once

#include "io/assets/cache.hpp"

#include <diorama/scene/scene.hpp>

namespace diorama::internal::draw {
class Store;
}

namespace diorama::internal::io {

/// What a scene or a prefab has of its file: the assets that it uses, and what the file made in Resources.
class SceneSource final : public Asset {
public:
    /// One whose files are watched from now on.
    static std::shared_ptr<SceneSource> make(const Assets& assets);

    /// Null for a scene that has had nothing to do with files.
    static std::shared_ptr<SceneSource> of(const Scene& scene);

    explicit SceneSource(const Assets& from);
    ~SceneSource() override;

    void load(AssetCache& /*cache*/, const std::filesystem::path& /*path*/) override { outdated = true; }

    /// What a scene that failed lacked may be in a sheet or a map that has been saved since.
    bool follow(AssetCache& /*cache*/) override { return error.has_value(); }

    Assets assets; ///< A scope of its own.
    std::vector<MaterialId> materials;
    std::vector<TextureId> camera_textures;
    std::string schema;                  ///< The file's "$schema".
    std::filesystem::path schema_folder; ///< What that is relative to, if it is.
    bool outdated = false;
    std::uint64_t refreshed = 0; ///< The revision of the cache that the scene's components are right for.

private:
    std::shared_ptr<draw::Store> store_;
};

} // namespace diorama::internal::io
