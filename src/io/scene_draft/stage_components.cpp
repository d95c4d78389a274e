#include "io/scene_draft/stage.hpp"

#include "content/frame_fit.hpp"
#include "scene/world.hpp"

#include <diorama/scene/any_component.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace diorama::internal::io {
namespace {

template <class T>
bool is(const ComponentType& table) {
    return table.kind == &detail::kind_of<T>;
}

bool has_field(const ComponentType& table, FieldType type) {
    return std::ranges::count(table.fields, type, &Field::type) != 0;
}

/// Whether reading a field does no more than set it.
bool stands_alone(FieldType type) {
    constexpr std::array types{FieldType::boolean,  FieldType::integer,     FieldType::number,
                               FieldType::angle,    FieldType::choice,      FieldType::layer,
                               FieldType::pair,     FieldType::position,    FieldType::vector,
                               FieldType::color,    FieldType::rect,        FieldType::points,
                               FieldType::interval, FieldType::number_keys, FieldType::color_keys};
    return std::ranges::count(types, type) != 0;
}

/// Leaves out the tweens of components that the entity has in its file, and not in the scene.
Json playable_tweens(const Json& tweens, const Json& object, const Scene& scene, Entity entity) {
    Json result = tweens;
    auto* list = const_cast<Json*>(tween_list(result));
    if (list != nullptr) {
        std::erase_if(list->get_ref<Json::array_t&>(), [&](const Json& tween) {
            const Json* property = find_member(tween, "property");
            const std::string text =
                property != nullptr && property->is_string() ? property->get<std::string>() : "";
            const std::string name = text.substr(0, text.find('.'));
            const ComponentType* table = scene.types().find(name);
            return object.contains(name) &&
                   (table == nullptr || find_component(scene, entity, *table) == nullptr);
        });
    }
    return result;
}

} // namespace

const Json* tween_list(const Json& tweens) {
    const Json* list = tweens.is_object() ? find_member(tweens, "list") : &tweens;
    return list != nullptr && list->is_array() ? list : nullptr;
}

FieldValue Stage::default_of(const ComponentType& table, const Field& field) {
    std::shared_ptr<void>& component = defaults_[&table];
    if (!component) {
        component = make_default(table, scene_.layers());
    }
    return field.get(component.get());
}

FieldValue Stage::read(Entity entity, const ComponentType& table, const Field& field) {
    const Json* object = json(entity);
    const Json* component = object != nullptr ? find_member(*object, table.name) : nullptr;
    const Json* value = component == nullptr ? nullptr
                        : is<Tweens>(table)  ? tween_list(*component)
                                             : find_member(*component, field.name);
    if (value == nullptr) {
        return default_of(table, field);
    }
    try {
        const Source source = source_of(shown_[entity.index]);
        reader_->aim(entity, source);
        FieldValue result =
            field.optional && value->is_null() ? FieldValue() : reader_->read_value(field, *value);
        field.check(result);
        return result;
    } catch (const Error&) {
        return default_of(table, field);
    }
}

void Stage::show_components(Entity entity) {
    Shown& shown = shown_[entity.index];
    const Json& object = *json(entity);
    for (const auto& table : scene_.types().all()) {
        if (!is<Transform>(*table) && find_component(scene_, entity, *table) != nullptr) {
            remove_component(scene_, entity, *table);
        }
    }
    scene_.remove<Atlas>(entity);
    scene_.remove<content::OwnFit>(entity);
    scene_.transform(entity) = {};
    scene_.set_enabled<Transform>(entity, true);
    shown.timed = false;
    const Source source = source_of(shown);
    reader_->aim(entity, source);
    for (const auto& table : scene_.types().all()) {
        if (const Json* component = find_member(object, table->name);
            component != nullptr && !is<Tweens>(*table)) {
            show_component(entity, *table, *component);
        }
    }
    if (const Json* tweens = find_member(object, "tweens")) {
        show_component(entity, *scene_.types().find("tweens"),
                       playable_tweens(*tweens, object, scene_, entity));
    }
    drop_undriven(entity);
    fit_sprite(object, scene_, entity);
    catch_up(entity);
    mark(entity);
}

void Stage::show_component(Entity entity, const ComponentType& table, const Json& json) {
    Shown& shown = shown_[entity.index];
    shown.timed = shown.timed || is<Tweens>(table) || is<Animation>(table) || is<SceneCamera>(table) ||
                  is<Trail>(table) || is<Particles>(table);
    if (has_field(table, FieldType::entity)) {
        linked_.insert(entity.index);
    }
    if (!attempt(entity, table.name, [&] { reader_->read_component(json, table); })) {
        explain(entity, table, json);
    }
}

/// A key of the settings that could not be read is not unknown: its own fault is the cause.
void Stage::explain(Entity entity, const ComponentType& table, Json json) {
    Shown& shown = shown_[entity.index];
    const SceneDocument& file = source_of(shown).document;
    visit_component(json, table, watcher(file.folder));
    visit_component(json, table, [&](Mention kind, const std::string& text) {
        const char* section = kind == Mention::texture    ? "textures."
                              : kind == Mention::material ? "materials."
                                                          : " ";
        if (const auto fault = file.faults.find(section + text); fault != file.faults.end()) {
            shown.problems.back().message = fault->second;
        }
    });
}

void Stage::drop_undriven(Entity entity) {
    Shown& shown = shown_[entity.index];
    if (std::ranges::count(shown.problems, "sprite", &Problem::key) != 0) {
        scene_.remove<Animation>(entity);
    }
    while (shown.timed && !attempt(entity, "tweens", [&] { check_driven(scene_, entity); })) {
        Problem& problem = shown.problems.back();
        problem.key = problem.message.starts_with("animation") ? "animation" : "tweens";
        remove_component(scene_, entity, *scene_.types().find(problem.key));
    }
}

/// What is read while the scene is playing joins in at the present moment.
void Stage::catch_up(Entity entity) {
    const double now = scene_.time();
    if (auto* tweens = scene_.find<Tweens>(entity)) {
        for (Tween& tween : tweens->list) {
            tween.time = tween.loop == Loop::once ? std::min(now, tween.keys.back().time) : now;
        }
    }
    if (auto* animation = scene_.find<Animation>(entity);
        animation != nullptr && animation->playing && now > 0) {
        animation->seek(now * animation->speed);
    }
}

/// Puts a chequered sprite where something should have been seen.
void Stage::mark(Entity entity) {
    const auto seen = [&](const Problem& problem) {
        const ComponentType* table = scene_.types().find(problem.key);
        return table == nullptr
                   ? problem.key == "prefab"
                   : has_field(*table, FieldType::material) || has_field(*table, FieldType::texture);
    };
    const std::vector<Problem>& problems = shown_[entity.index].problems;
    const auto missing = std::ranges::find_if(problems, seen);
    if (missing == problems.end() || scene_.find<Sprite>(entity) != nullptr) {
        return;
    }
    Sprite marker{.texture = marker_};
    const ComponentType& sprite = *scene_.types().find("sprite");
    const ComponentType* table = scene_.types().find(missing->key);
    for (const char* name : {"frame", "size", "pivot", "layer", "order", "space", "parallax"}) {
        const Field& field = *sprite.find(name);
        const Field* own = table != nullptr ? table->find(name) : nullptr;
        if (own != nullptr && own->type == field.type && (field.optional || !own->optional)) {
            field.set(&marker, read(entity, *table, *own));
        }
    }
    marker.size = marker.size.value_or(marker.frame && !marker.frame->empty() ? marker.frame->size().vec()
                                                                              : Vec2(32, 32));
    marker.frame.reset();
    marker.tile_size = Vec2(1, 1) * std::max(16.0, std::max(marker.size->x, marker.size->y) / 16);
    marker.lit = false;
    scene_.add(entity, marker);
}

bool Stage::set_in_place(Entity entity, const ComponentType& table, const Field& field,
                         const FieldValue& value) {
    const Shown* shown = find(entity);
    // A prewarm depends on every field, and shows only before time starts.
    if (shown == nullptr || shown->stale || !stands_alone(field.type) ||
        scene_.find<Tweens>(entity) != nullptr || (is<Particles>(table) && scene_.time() == 0)) {
        return false;
    }
    const auto matters = [&](const Problem& problem) {
        return !is<Transform>(table) || problem.key == table.name;
    };
    void* component = find_component(scene_, entity, table);
    if (component == nullptr || std::ranges::any_of(shown->problems, matters)) {
        return false;
    }
    try {
        field.set(component, value);
        if (is<Sprite>(table)) {
            fit_sprite(*json(entity), scene_, entity);
        }
        for (const auto& other :
             is<Transform>(table) ? scene_.types().all().first(0) : scene_.types().all()) {
            if (const void* checked = other->check ? find_component(scene_, entity, *other) : nullptr) {
                other->check(checked, scene_, entity);
            }
        }
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace diorama::internal::io
