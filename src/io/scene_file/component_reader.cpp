#include "io/scene_file/component_reader.hpp"

#include "core/place.hpp"
#include "io/assets/cache.hpp"
#include "io/scene_file/fields.hpp"
#include "scene/nearest.hpp"
#include "scene/sprite_fit.hpp"
#include "scene/tables.hpp"
#include "scene/world.hpp"

#include <diorama/content/sheet_sprite.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/scene/scene_tile_map.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace diorama::internal::io {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

FieldValue read_tween_value(const Field& field, const Json& json) {
    if (field.name != "ease") {
        return read_plain(field, json);
    }
    const std::optional<Ease> ease = parse_ease(read_text(json));
    if (!ease) {
        throw Error(scene::unknown("easing", read_text(json), field.choices));
    }
    return static_cast<double>(*ease);
}

std::vector<Tween> read_tweens(const Json& list) {
    std::vector<Tween> tweens;
    for_each_item(list, [&](const Json& entry) {
        Tween& tween = tweens.emplace_back();
        read_fields(entry, tween_table(), &tween, std::array{"keys"sv}, read_tween_value);
        if_member(entry, "keys", [&](const Json& keys) { tween.keys = read_keys(keys); });
    });
    return tweens;
}

} // namespace

void fit_sprite(const Json& object, Scene& scene, Entity entity) {
    const Json* json = member(object, "sprite");
    if (json == nullptr || scene.find<Sprite>(entity) == nullptr) {
        return;
    }
    const content::OwnFit own{json->contains("pivot"), json->contains("slice")};
    auto& sprite = scene.get<Sprite>(entity);
    const auto* animation = scene.find<Animation>(entity);
    if (!sprite.frame && (animation == nullptr || !animation->clip.empty())) {
        content::fit_frame(sprite, sprite.texture, scene.resources(),
                           scene::points_up(scene::World::of(scene), sprite), own);
    }
    if (animation != nullptr && (own.pivot || own.slice)) {
        scene.add(entity, own);
    }
}

void ComponentReader::aim(Entity entity, const Source& source) {
    source_ = &source;
    entity_ = entity;
}

void ComponentReader::read(const Json& object, Entity entity, const Source& source) {
    aim(entity, source);
    for (const auto& table : scene_.types().all()) {
        if (const Json* json = member(object, table->name)) {
            read_component(*json, *table);
        }
    }
    fit_sprite(object, scene_, entity);
    check_driven(scene_, entity);
}

void ComponentReader::find_cameras(const Source& source) {
    for (const FilmedTexture& filmed : source.document.filmed) {
        const Entity camera = core::at(filmed.key + ".camera", [&] {
            const Entity entity =
                (names_ ? *names_ : names_.emplace(scene_)).find(filmed.camera, source.host);
            if (scene_.find<SceneCamera>(entity) == nullptr) {
                throw Error("the entity \"" + filmed.camera + "\" has no camera");
            }
            return entity;
        });
        // The copies of a prefab share its textures, which the first of them that is still there fills.
        const TextureId texture = source.settings.texture(filmed.key);
        std::vector<CameraTexture>& list = scene_.camera_textures();
        std::erase_if(list, [&](const CameraTexture& old) { return !scene_.contains(old.camera); });
        if (std::ranges::count(list, texture, &CameraTexture::texture) == 0) {
            list.push_back({texture, camera});
        }
    }
}

template <class T>
ComponentReader::Finisher ComponentReader::finisher() {
    return {&detail::kind_of<T>, [](ComponentReader& reader, const Json& object, void* component) {
                reader.finish(object, *static_cast<T*>(component));
            }};
}

void ComponentReader::read_component(const Json& object, const ComponentType& table) {
    static const std::array finishers{finisher<Sprite>(), finisher<Animation>(), finisher<Particles>(),
                                      finisher<SceneTileMap>(), finisher<SceneCamera>()};
    const std::shared_ptr<void> component = make_default(table, scene_.layers());
    bool enabled = true;
    core::at(table.name, [&] {
        if (table.kind == &detail::kind_of<Tweens> && !(object.is_object() && object.contains("list"))) {
            static_cast<Tweens*>(component.get())->list = read_tweens(object);
            return;
        }
        read_fields(object, table, component.get(), std::array{"enabled"sv},
                    [&](const Field& field, const Json& json) {
                        // How long a prewarm of true is depends on other fields.
                        const bool later = table.kind == &detail::kind_of<Particles> &&
                                           field.name == "prewarm" && json.is_boolean();
                        return later ? FieldValue(0.0) : read_value(field, json);
                    });
        if_member(object, "enabled", [&](const Json& json) { enabled = read_boolean(json); });
        if (const auto found = std::ranges::find(finishers, table.kind, &Finisher::kind);
            found != finishers.end()) {
            found->finish(*this, object, component.get());
        }
    });
    scene::World& world = scene::World::of(scene_);
    world.add(scene_, entity_.index, *table.kind, component.get());
    scene::Pool& pool = world.pool(*table.kind);
    pool.set_enabled(pool.slot_of(entity_.index), enabled);
}

/// The region that `frame` names, or else the texture itself.
TextureId ComponentReader::find_region(const Json& object, TextureId texture) {
    if_member(object, "frame", [&](const Json& frame) {
        if (!frame.is_string()) {
            return;
        }
        if (!texture) {
            throw Error("a region needs a texture to be in");
        }
        texture = frame_named(assets_.resources(), texture, read_text(frame));
    });
    return texture;
}

void ComponentReader::finish(const Json& object, Sprite& sprite) {
    if (const TextureId region = find_region(object, sprite.texture); region != sprite.texture) {
        scene_.add(entity_, Atlas{std::exchange(sprite.texture, region)});
    }
}

void ComponentReader::finish(const Json& object, Particles& particles) {
    particles.texture = find_region(object, particles.texture);
    if (const Json* prewarm = member(object, "prewarm"); prewarm != nullptr && *prewarm == true) {
        // Whole cycles, for long enough that it is as full as it will get.
        const double life = std::max(particles.lifetime.min, particles.lifetime.max);
        particles.prewarm = particles.loop ? std::ceil(life / particles.duration) * particles.duration
                                           : std::min(life, particles.duration);
    }
}

/// A clip puts its regions in the place of the sprite's texture.
void ComponentReader::finish(const Json& object, const Animation& /*animation*/) {
    const auto* sprite = scene_.find<Sprite>(entity_);
    if (object.contains("clip") && sprite != nullptr && sprite->texture &&
        scene_.find<Atlas>(entity_) == nullptr) {
        scene_.add(entity_, Atlas{sprite->texture});
    }
}

/// One that fills a texture does not also fill the view, unless it says so.
void ComponentReader::finish(const Json& object, SceneCamera& camera) {
    if (!object.contains("active")) {
        camera.active =
            std::ranges::count(source_->document.filmed, scene_.name(entity_), &FilmedTexture::camera) == 0;
    }
}

void ComponentReader::finish(const Json& /*object*/, SceneTileMap& tilemap) {
    if (tilemap.file.empty()) {
        throw Error("a tilemap needs a \"file\"");
    }
    std::vector<TextureId> named;
    for (const Scene* keeper : {&source_->settings, &std::as_const(scene_)}) {
        std::ranges::transform(keeper->textures(), std::back_inserter(named), &Named<TextureId>::id);
    }
    tilemap.map = core::at(
        "file", [&] { return assets_.tile_map(tilemap.file, {.level = tilemap.level, .textures = named}); });
}

FieldValue ComponentReader::read_value(const Field& field, const Json& json) {
    switch (field.type) {
    case FieldType::frame:
        // A region's name is looked up once the texture is known.
        return json.is_string() && field.optional ? FieldValue() : read_plain(field, json);
    case FieldType::layer:
        return static_cast<double>(read_layer(json));
    case FieldType::layer_range:
        return read_layer_range(json);
    case FieldType::mask_end:
        return read_mask_end(json);
    case FieldType::path:
        return read_path(json);
    case FieldType::texture:
        return json.is_null() ? TextureId() : read_texture(json);
    case FieldType::font:
        return read_font(json);
    case FieldType::material:
        return source_->settings.material(read_text(json));
    case FieldType::entity:
        return json.is_null()
                   ? Entity()
                   : (names_ ? *names_ : names_.emplace(scene_)).find(read_text(json), source_->host);
    case FieldType::layer_routes: {
        std::vector<LayerRoute> routes;
        for_each_member(json, [&](const std::string& name, const Json& layer) {
            routes.push_back({name, read_layer(layer)});
        });
        return routes;
    }
    case FieldType::tweens:
        return read_tweens(json);
    default:
        return read_plain(field, json);
    }
}

fs::path ComponentReader::read_path(const Json& json) {
    const std::string& text = read_text(json);
    fs::path& path = paths_[{&source_->document, text}];
    if (path.empty() && !text.empty()) {
        path = AssetCache::of(assets_).find(source_->document.folder, text);
    }
    return path;
}

TextureId ComponentReader::read_texture(const Json& json) {
    const std::string& text = read_text(json);
    if (scene::World::of(source_->settings).textures.find(text) != nullptr) {
        return source_->settings.texture(text);
    }
    const fs::path path = read_path(json);
    TextureId& texture = textures_[path];
    if (!texture) {
        texture =
            AssetCache::of(assets_).is_a_path(path) ? assets_.texture(path) : source_->settings.texture(text);
    }
    return texture;
}

Font ComponentReader::read_font(const Json& json) {
    const auto read_one = [&](const Json& path) {
        return path.is_null() || read_text(path).empty() ? Font() : assets_.font(read_path(path));
    };
    if (!json.is_array()) {
        return read_one(json);
    }
    std::optional<Font> font;
    for_each_item(
        json, [&](const Json& path) { font = font ? font->with_fallback(read_one(path)) : read_one(path); });
    return font.value_or(Font());
}

std::int32_t ComponentReader::read_layer(const Json& json) const {
    if (json.is_number()) {
        return read_integer(json);
    }
    if (!json.is_string()) {
        expected("a layer's name or number", json);
    }
    const std::string& name = read_text(json);
    const std::optional<std::int32_t> own = source_->settings.layers().find(name);
    return own && !scene_.layers().find(name) ? *own : scene_.layers().index(name);
}

LayerRange ComponentReader::read_layer_range(const Json& json) const {
    if (!json.is_array() || json.size() != 2) {
        expected("[from, to]", json);
    }
    std::vector<std::int32_t> ends;
    for_each_item(json, [&](const Json& layer) { ends.push_back(read_layer(layer)); });
    return {ends[0], ends[1]};
}

MaskEnd ComponentReader::read_mask_end(const Json& json) const {
    check_keys(json, nullptr, std::array{"layer"sv, "order"sv});
    MaskEnd end;
    if_member(json, "order", [&](const Json& order) {
        using Order = std::numeric_limits<std::int16_t>;
        end.order = static_cast<std::int16_t>(read_integer(order, Order::min(), Order::max()));
        const auto* sprite = scene_.find<Sprite>(entity_);
        end.layer = sprite != nullptr ? sprite->layer : end.layer;
    });
    if_member(json, "layer", [&](const Json& layer) { end.layer = read_layer(layer); });
    return end;
}

} // namespace diorama::internal::io
