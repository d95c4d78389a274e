#pragma once

#include <diorama/core/checked_pointer.hpp>
#include <diorama/io/assets.hpp>
#include <diorama/scene/scene.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace diorama {

namespace internal::io {
struct SceneDocument;
class SceneSource;
} // namespace internal::io

namespace limits {
/// Entities that the prefabs of one scene file may come to.
inline constexpr std::int64_t prefab_entities = 1 << 20;
} // namespace limits

/// The newest format of the scene file that is read, and the one that is written.
inline constexpr int scene_format = 1;

/// Reads a scene file, and what it names through `assets`. Throws Error with the file, place and cause.
/// The materials and camera textures that the file defines are destroyed with the scene. The scene may
/// outlive `assets`, but not their Resources.
Scene load_scene(const std::filesystem::path& path, Assets& assets, const ComponentTypes& types = {});

/// Reads `text` as if it were the file at `path`, which need not exist.
Scene parse_scene(std::string_view text, const std::filesystem::path& path, Assets& assets,
                  const ComponentTypes& types = {});

/// The same two, returning the Error in place of throwing it.
Result<Scene> try_load_scene(const std::filesystem::path& path, Assets& assets,
                             const ComponentTypes& types = {});
Result<Scene> try_parse_scene(std::string_view text, const std::filesystem::path& path, Assets& assets,
                              const ComponentTypes& types = {});

/// Gives any scene's components the maps, and the pivots and nine-slices of sheets, that `assets` has loaded
/// again. Its entities stay. It costs nothing until Assets::revision() changes, and App calls it.
void refresh_assets(Scene& scene, Assets& assets);

/// Whether Assets has seen a change to the file that a scene was loaded from, or to one of its prefabs.
[[nodiscard]] bool outdated(const Scene& scene);

/// Replaces an outdated() scene that load_scene() gave with what its file says now, and returns true. Its
/// systems carry over, its time starts again, and no Entity or component of it lasts. A broken file leaves it
/// as it is, and is among Assets::errors() until it is mended.
bool reload_scene(Scene& scene);

/// Writes a scene file whole or not at all. Throws Error, naming the entity, for what a file cannot say,
/// such as a texture that `assets` did not load.
void save_scene(const Scene& scene, const std::filesystem::path& path, const Assets& assets);

/// The text that save_scene() would write to `path`.
std::string scene_text(const Scene& scene, const std::filesystem::path& path, const Assets& assets);

/// A scene file that is read once, to be put into scenes any number of times. Copies share it. It may
/// outlive its Assets, but not their Resources.
class Prefab {
public:
    /// Throws Error as load_scene() does, but entities are checked only when made.
    Prefab(const std::filesystem::path& path, Assets& assets);
    static Result<Prefab> try_load(const std::filesystem::path& path, Assets& assets);

    /// Adds an entity whose children are the file's entities. It is saved as a reference to the file.
    /// After an Error the scene is as it was.
    Entity instantiate(Scene& scene, std::string name = {}, Entity parent = {}) const;

private:
    detail::CheckedShared<internal::io::SceneSource> source_;
    detail::CheckedShared<const internal::io::SceneDocument> document_;
};

} // namespace diorama
