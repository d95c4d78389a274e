#pragma once

#include <diorama/scene/scene.hpp>

#include <filesystem>
#include <map>
#include <string>

/// What loading leaves on entities so that saving can write references again, and the rules that both share.
namespace diorama::internal::io {

/// The entity's first children came from this file.
struct PrefabFile {
    std::filesystem::path path;
};

/// The entity is a copy, made for the prefab of `host`.
struct PrefabCopy {
    Entity host;
};

/// The entity's sprite shows a region of this texture.
struct Atlas {
    TextureId texture;
};

/// Finds the entity that a name in a file means: the one in the same file, or else in the nearest file that
/// includes it, or else in any prefab.
class EntityNames {
public:
    explicit EntityNames(const Scene& scene);

    /// `host` is the entity whose prefab has the name; none for the scene's own file. Throws Error when
    /// there is no such entity, or more than one.
    [[nodiscard]] Entity find(const std::string& name, Entity host = {}) const;

private:
    struct Found {
        Entity entity;
        std::size_t count = 0;
    };

    [[nodiscard]] Entity host_of(Entity entity) const;

    const Scene& scene_;
    std::map<std::pair<std::uint32_t, std::string>, Found> in_file_; ///< By the host's index.
    std::map<std::string, Found> anywhere_;
};

/// A component with its defaults. Its layer goes by name, so it follows a file that renumbers "entities".
std::shared_ptr<void> make_default(const ComponentType& table, const Layers& layers);

/// Throws Error when an animation or a tween has nothing on its entity to drive. In C++ that may be added
/// later; in a file it is a mistake.
void check_driven(const Scene& scene, Entity entity);

} // namespace diorama::internal::io
