#pragma once

#include "io/scene_file/document.hpp"
#include "io/scene_file/origins.hpp"

#include <diorama/content/particles.hpp>

#include <optional>

namespace diorama {
struct SceneTileMap;
}

namespace diorama::internal::io {

/// One copy of one file: what the names in it are looked up in.
struct Source {
    const SceneDocument& document;
    const Scene& settings;
    Entity host; ///< None for the scene's own file.
};

/// Gives an entity's sprite the pivot and nine-slice of its frame, but for those that the file gives it.
void fit_sprite(const Json& object, Scene& scene, Entity entity);

/// Reads components onto entities that all exist already, so that any of them can be named.
class ComponentReader {
public:
    ComponentReader(Scene& scene, Assets& assets) : scene_(scene), assets_(assets) {}

    /// Reads the components among the members of an entity's object.
    void read(const Json& object, Entity entity, const Source& source);

    /// Joins a file's camera textures to their entities, which have been read.
    void find_cameras(const Source& source);

    /// Chooses the entity for the two calls below. `source` must last until they are done.
    void aim(Entity entity, const Source& source);
    void read_component(const Json& object, const ComponentType& table);
    FieldValue read_value(const Field& field, const Json& json);

    /// To be called once entities have been made, destroyed or renamed.
    void forget_names() { names_.reset(); }

private:
    /// What a kind of component needs besides its fields: the finish() for its type.
    struct Finisher {
        const detail::Kind* kind;
        void (*finish)(ComponentReader& reader, const Json& object, void* component);
    };

    template <class T>
    static Finisher finisher();

    TextureId find_region(const Json& object, TextureId texture);
    void finish(const Json& object, Sprite& sprite);
    void finish(const Json& object, const Animation& animation);
    void finish(const Json& object, Particles& particles);
    void finish(const Json& object, SceneTileMap& tilemap);
    void finish(const Json& object, SceneCamera& camera);
    std::filesystem::path read_path(const Json& json);
    TextureId read_texture(const Json& json);
    Font read_font(const Json& json);
    [[nodiscard]] std::int32_t read_layer(const Json& json) const;
    [[nodiscard]] LayerRange read_layer_range(const Json& json) const;
    [[nodiscard]] MaskEnd read_mask_end(const Json& json) const;

    Scene& scene_;
    Assets& assets_;
    const Source* source_ = nullptr;
    Entity entity_;
    std::optional<EntityNames> names_;
    /// So that a path in a thousand sprites is looked for, and warned of, once.
    std::map<std::pair<const SceneDocument*, std::string>, std::filesystem::path> paths_;
    std::map<std::filesystem::path, TextureId> textures_;
};

} // namespace diorama::internal::io
