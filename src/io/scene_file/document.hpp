#pragma once

#include "io/json.hpp"

#include <diorama/io/assets.hpp>
#include <diorama/scene/scene.hpp>

#include <map>
#include <memory>

namespace diorama::internal::io {

class SceneSource;

/// A texture that is to show a camera, once the entity of that name has been made.
struct FilmedTexture {
    std::string key;
    std::string camera;
};

/// A scene file that has been parsed, with its settings read and its prefabs opened, but no entity made.
struct SceneDocument {
    std::filesystem::path path;
    std::filesystem::path folder; ///< Absolute, so that the working folder may change before it is used.
    std::shared_ptr<const Json> json;
    Scene settings; ///< Its view, layers, textures and materials.
    std::map<const Json*, std::shared_ptr<const SceneDocument>> prefabs; ///< By the entity that names each.
    std::vector<FilmedTexture> filmed;

    bool tolerant = false; ///< A setting that cannot be read is left out, and noted below.
    std::map<std::string, std::string> faults; ///< By keys such as "post", "layers[0]" and "textures.hero".

    // What it comes to with every prefab copied in.
    std::int64_t own_entities = 0;
    std::int64_t copied_entities = 0;
    std::int64_t bytes = 0;
};

/// Throws Error for a file that is wrong, and before anything is copied, for prefabs that include each other
/// or multiply past the limits. `owner` is given the materials and camera textures that it makes.
std::shared_ptr<SceneDocument> open_document(std::string_view text, const std::filesystem::path& path,
                                             Assets& assets, const ComponentTypes& types = {},
                                             SceneSource* owner = nullptr);

/// The steps of opening one file. Each throws Error.
Json parse_scene_json(std::string_view text, const std::filesystem::path& path);
void check_format(const Json& root);
void read_settings(const Json& root, SceneDocument& document, Assets& assets, SceneSource* owner);

/// Runs `action`, and says of any Error that it is in the file at `path`.
void in_file(const std::filesystem::path& path, const std::function<void()>& action);

} // namespace diorama::internal::io
