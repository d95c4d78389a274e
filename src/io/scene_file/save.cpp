#include <diorama/io/scene_file.hpp>
#include <diorama/scene/scene_tile_map.hpp>

#include "core/place.hpp"
#include "io/scene_file/document.hpp"
#include "io/scene_file/fields.hpp"
#include "io/scene_file/layout.hpp"
#include "io/scene_file/references.hpp"
#include "io/scene_file/shading.hpp"
#include "io/scene_file/source.hpp"
#include "scene/checks.hpp"
#include "scene/sprite_fit.hpp"
#include "scene/tables.hpp"
#include "scene/world.hpp"

#include <diorama/content/text.hpp>
#include <diorama/core/file.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace diorama {

using namespace internal;

namespace {

using namespace io;

void refuse_unless(bool sayable, const char* field, std::string_view advice) {
    if (!sayable) {
        throw Error({}, field, fmt::format("a scene file cannot say this; {}", advice));
    }
}

class Writer {
public:
    Writer(const Scene& scene, const std::filesystem::path& path, const Assets& assets)
        : scene_(scene), world_(scene::World::of(scene)), references_(scene, path, assets) {}

    Json write() {
        Json entities = write_children({});
        Json view = Json::object();
        View defaults;
        core::at("view", [&] { write_fields(view, view_table(), &scene_.view(), &defaults); });
        Json root = Json::object();
        if (const auto source = SceneSource::of(scene_); source && !source->schema.empty()) {
            root["$schema"] = is_relative_schema(source->schema)
                                  ? references_.path(source->schema_folder / source->schema)
                                  : source->schema;
        }
        root["diorama"] = scene_format;
        put(root, "view", std::move(view));
        put(root, "layers", core::at("layers", [&] { return references_.layers(); }));
        Json materials = core::at("materials", [&] { return references_.materials(); });
        Json post = core::at("post", [&] { return write_passes(scene_.post(), references_); });
        put(root, "textures", core::at("textures", [&] { return references_.textures(); }));
        put(root, "materials", std::move(materials));
        if (scene_.ambient() != colors::white) {
            root["ambient"] = core::at("ambient", [&] {
                const Field field{.type = FieldType::color};
                field.check(scene_.ambient());
                return write_plain(field, scene_.ambient());
            });
        }
        put(root, "post", std::move(post));
        put(root, "entities", std::move(entities));
        return root;
    }

private:
    static void put(Json& object, const char* key, Json value) {
        if (!value.empty()) {
            object[key] = std::move(value);
        }
    }

    Json write_children(Entity parent) {
        Json list = Json::array();
        for (const Entity child : scene_.children(parent)) {
            const auto* copy = scene_.find<PrefabCopy>(child);
            if (copy != nullptr && copy->host == parent) {
                check_only_copies(child);
                continue;
            }
            try {
                list.push_back(write_entity(child));
            } catch (const Error& error) {
                throw world_.blame(child.index, error);
            }
            put(list.back(), "children", write_children(child));
        }
        return list;
    }

    void check_only_copies(Entity root) const {
        for (scene::Index index = root.index; index != 0; index = world_.tree.after(index, root.index)) {
            if (scene_.find<PrefabCopy>(world_.tree.entity(index)) == nullptr) {
                throw world_.blame(
                    index, Error("it is inside a prefab's copy, of which only the reference is saved"));
            }
        }
    }

    Json write_entity(Entity entity) {
        Json object = Json::object();
        if (!scene_.name(entity).empty()) {
            object["name"] = scene_.name(entity);
        }
        if (!scene_.enabled(entity)) {
            object["enabled"] = false;
        }
        if (const auto* prefab = scene_.find<PrefabFile>(entity)) {
            object["prefab"] = references_.path(prefab->path);
        }
        for (const auto& table : scene_.types().all()) {
            core::at(table->name, [&] { write_component(object, entity, *table); });
        }
        check_driven(scene_, entity);
        if (!scene_.data(entity).empty()) {
            object["data"] = core::at("data", [&] { return parse_json(scene_.data(entity), {}); });
        }
        return object;
    }

    void write_component(Json& into, Entity entity, const ComponentType& table) {
        const scene::Pool& pool = world_.pool(*table.kind);
        const void* component = pool.find(entity.index);
        if (component == nullptr) {
            return;
        }
        Json object = Json::object();
        const bool enabled = pool.in_use(entity.index) != nullptr;
        if (!enabled) {
            object["enabled"] = false;
        }
        const auto kind = std::ranges::find(world_.drawables, &pool, &scene::Drawable::pool);
        if (const Style* style = kind != world_.drawables.end() ? kind->style(component) : nullptr) {
            refuse_unless(!style->clip_rect, "clip_rect", "use a mask");
        }
        if (&pool == &world_.sprites) {
            write_sprite(object, entity, table);
        } else if (&pool == &world_.particles) {
            write_particles(object, entity, table);
        } else {
            write_table(object, table, component, entity);
        }
        if (pool.table()->kind == &detail::kind_of<SceneTileMap>) {
            const auto& tilemap = scene_.get<SceneTileMap>(entity);
            refuse_unless(!tilemap.file.empty(), "map", "give the file that it came from");
        } else if (table.kind == &detail::kind_of<Caster>) {
            refuse_unless(!scene_.get<Caster>(entity).sprite, "sprite", "leave it to the entity's sprite");
        } else if (table.kind == &detail::kind_of<Text>) {
            refuse_unless(scene_.get<Text>(entity).spans.empty(), "spans", "use a text for each colour");
        } else if (&pool == &world_.cameras && scene_.get<SceneCamera>(entity).active &&
                   std::ranges::count(scene_.camera_textures(), entity, &CameraTexture::camera) != 0) {
            object["active"] = true;
        } else if (&pool == &world_.tweens) {
            Json list = object.value("list", Json::array());
            (enabled ? object : object["list"]) = std::move(list);
        }
        if (&pool != &world_.transforms || !object.empty()) {
            into[table.name] = std::move(object);
        }
    }

    void write_table(Json& object, const ComponentType& table, const void* component, Entity entity) {
        scene::check_fields(table, component);
        if (table.check) {
            table.check(world_.pool(*table.kind).find(entity.index), scene_, entity);
        }
        write_fields(
            object, table, component, make_default(table, scene_.layers()).get(),
            [this](const Field& field, const FieldValue& value) { return references_.value(field, value); });
        // What refers to an entity that is gone refers to none.
        for (const Field& field : table.fields) {
            if (field.type == FieldType::entity && object.value(field.name, Json()).is_null()) {
                object.erase(field.name);
            }
        }
    }

    void write_sprite(Json& object, Entity entity, const ComponentType& table) {
        Sprite sprite = scene_.get<Sprite>(entity);
        constexpr std::string_view advice = "put it in the entity's transform";
        refuse_unless(sprite.position == Vec3(), "position", advice);
        refuse_unless(sprite.rotation == Angle(), "rotation", advice);
        refuse_unless(sprite.scale == Vec2(1, 1), "scale", advice);
        refuse_unless(!sprite.clip_rect, "clip_rect", "use a mask");
        auto region = references_.region(sprite.texture, entity);
        if (const auto* animation = world_.animations.in_use<Animation>(entity.index)) {
            sprite.frame.reset();
            if (!animation->clip.empty()) {
                const auto* atlas = scene_.find<Atlas>(entity);
                sprite.texture = region ? region->id : atlas != nullptr ? atlas->texture : sprite.texture;
                region.reset();
            }
        }
        write_with_region(object, table, sprite, region, entity);
        write_fit(object, entity);
    }

    /// Says a pivot or a nine-slice only where the sprite's frame would not give it.
    void write_fit(Json& object, Entity entity) const {
        const auto& sprite = scene_.get<Sprite>(entity);
        const auto* animation = world_.animations.in_use<Animation>(entity.index);
        const bool follows = animation != nullptr && !animation->clip.empty();
        if (!follows && (sprite.frame || animation != nullptr)) {
            return;
        }
        const content::Fit given =
            content::fit_of(scene_.resources(), sprite.texture, scene::points_up(world_, sprite));
        const auto* own = scene_.find<content::OwnFit>(entity);
        if ((own != nullptr && own->pivot) ||
            (sprite.pivot != given.pivot && !(follows && !object.contains("pivot")))) {
            object.emplace("pivot", Json{sprite.pivot.x, sprite.pivot.y});
        } else {
            object.erase("pivot");
        }
        if ((own != nullptr && own->slice) || (sprite.slice != given.slice && !(follows && !sprite.slice))) {
            object.emplace("slice", Json());
        } else {
            object.erase("slice");
        }
    }

    void write_particles(Json& object, Entity entity, const ComponentType& table) {
        Particles particles = scene_.get<Particles>(entity);
        write_with_region(object, table, particles, references_.region(particles.texture, entity), entity);
    }

    /// A region is written as its atlas, with its name for the frame. `copy` is changed to match.
    template <class T>
    void write_with_region(Json& object, const ComponentType& table, T& copy,
                           const std::optional<Named<TextureId>>& region, Entity entity) {
        if (region) {
            refuse_unless(!copy.frame, "frame", "a frame is a rectangle or a region, not both");
            copy.texture = region->id;
        }
        write_table(object, table, &copy, entity);
        if (region) {
            object["frame"] = region->name;
        }
    }

    const Scene& scene_;
    scene::World& world_;
    References references_;
};

} // namespace

std::string scene_text(const Scene& scene, const std::filesystem::path& path, const Assets& assets) {
    std::string text;
    in_file(path, [&] { text = lay_out(Writer(scene, path, assets).write()); });
    return text;
}

void save_scene(const Scene& scene, const std::filesystem::path& path, const Assets& assets) {
    write_file(path, scene_text(scene, path, assets));
}

} // namespace diorama
