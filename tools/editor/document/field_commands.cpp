#include "document/document.hpp"

#include "document/keys.hpp"

#include <diorama/content/sheet.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/scene/any_component.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama::editor {
namespace {

constexpr std::string_view triangle = "[[0, -50], [50, 50], [-50, 50]]";

bool drives(const Tween& tween, const ComponentType& type, const Field& field) {
    const std::string_view name = tween.property;
    return name.size() == type.name.size() + 1 + field.name.size() && name.starts_with(type.name) &&
           name.ends_with(field.name);
}

bool is_driven(const Scene& scene, Entity entity, const ComponentType& type, const Field& field) {
    const auto* tweens = scene.find<Tweens>(entity);
    return tweens != nullptr && scene.enabled<Tweens>(entity) &&
           find_component(scene, entity, type) != nullptr &&
           std::ranges::any_of(tweens->list, [&](const Tween& tween) { return drives(tween, type, field); });
}

/// The first clip of the sprite's texture, or else its cells: the sprite's frame, or squares.
std::string first_animation(const Scene& scene, Entity entity, const SceneDraft& draft) {
    const auto* sprite = scene.find<Sprite>(entity);
    if (sprite == nullptr || !sprite->texture || !draft.has(entity, {"sprite", "texture"})) {
        return R"({"frame_size": [16, 16]})";
    }
    if (const auto sheet = sheet_of(scene.resources(), sprite->texture); !sheet->clips.empty()) {
        return fmt::format(R"({{"clip": {}}})",
                           draft.spell({.type = FieldType::text}, sheet->clips.front().name));
    }
    const Size whole = scene.resources().size(sprite->texture);
    const int side = std::min(whole.width, whole.height);
    const Size cell = sprite->frame ? sprite->frame->size() : Size{side, side};
    const int frames = whole.width / cell.width;
    return fmt::format(R"({{"frame_size": [{}, {}]{}}})", cell.width, cell.height,
                       frames > 1 ? fmt::format(", \"frames\": {}", frames) : "");
}

std::string first_json(const SceneDraft& draft, Entity entity, std::string_view component) {
    if (component == "animation") {
        return first_animation(draft.scene(), entity, draft);
    }
    return component == "mesh"     ? fmt::format(R"({{"points": {}}})", triangle)
           : component == "text"   ? R"({"text": "Text"})"
           : component == "tweens" ? "[]"
           : component == "prefab" ? R"("")"
                                   : "{}";
}

} // namespace

/// Those of the file's own that have the component. Every entity has a transform, written or not.
std::vector<Entity> Document::having(Entities entities, std::string_view component) const {
    std::vector<Entity> result;
    std::ranges::copy_if(entities, std::back_inserter(result), [&](Entity entity) {
        return draft_.id(entity) != 0 && (component == "transform" || draft_.has(entity, {component}));
    });
    return result;
}

void Document::add_component(Entities entities, std::string_view component) {
    if (scene().types().find(component) == nullptr && component != "data" && component != "prefab") {
        throw Error(fmt::format("there is no component \"{}\"", component));
    }
    step(fmt::format("Add {}", component), [&] {
        for (const Entity entity : having(entities, "transform")) {
            if (component != "transform" && !draft_.has(entity, {component})) {
                draft_.set_json(entity, {component}, first_json(draft_, entity, component));
            }
        }
    });
}

void Document::remove_component(Entities entities, std::string_view component) {
    step(fmt::format("Remove {}", component), [&] {
        for (const Entity entity : having(entities, component)) {
            draft_.set_json(entity, {component}, {});
            std::vector<Tween> tweens = tweens_of(*this, entity);
            const std::string prefix = std::string(component) + '.';
            if (std::erase_if(tweens,
                              [&](const Tween& tween) { return tween.property.starts_with(prefix); }) != 0) {
                set_tweens(*this, entity, tweens);
            }
        }
    });
}

void Document::set_component_enabled(Entities entities, std::string_view component, bool enabled) {
    step(fmt::format("{} {}", enabled ? "Enable" : "Disable", component),
         [&] { set_json(having(entities, component), {component, "enabled"}, enabled ? "" : "false"); });
}

FieldValue Document::get(Entity entity, std::string_view property) const {
    const auto [type, field] = Property(scene().types(), property);
    return is_driven(scene(), entity, *type, *field) ? field->get(find_component(scene(), entity, *type))
                                                     : draft_.get(entity, *type, *field);
}

/// A file refers to an entity by a name that no other has.
void Document::name_for_reference(Entity entity) {
    const std::string stem = scene().name(entity).empty() ? "entity" : scene().name(entity);
    const std::function<int(Entity)> count = [&](Entity parent) {
        int found = 0;
        for (const Entity child : scene().children(parent)) {
            found += count(child) + (scene().name(child) == stem ? 1 : 0);
        }
        return found;
    };
    if (draft_.id(entity) == 0 || (!scene().name(entity).empty() && count({}) == 1)) {
        return;
    }
    std::string name = stem;
    for (int number = 2; scene().find(name); ++number) {
        name = fmt::format("{} {}", stem, number);
    }
    rename(entity, name);
}

void Document::set_field(Entity entity, const ComponentType& type, const Field& field,
                         const FieldValue& value) {
    const std::optional<TweenValue> key = key_value(value);
    if (!key || !is_driven(scene(), entity, type, field)) {
        draft_.set(entity, type, field, value);
        return;
    }
    field.check(value);
    mode_ = playing() ? Mode::paused : mode_;
    std::vector<Tween> tweens = tweens_of(*this, entity);
    const auto last = std::find_if(tweens.rbegin(), tweens.rend(),
                                   [&](const Tween& tween) { return drives(tween, type, field); });
    if (last != tweens.rend()) {
        put_key(*last, {time_, *key});
        const ComponentType& list = *scene().types().find("tweens");
        draft_.set(entity, list, list.fields.front(), tweens);
    }
}

void Document::set(Entities entities, std::string_view property, const FieldValue& value) {
    const Property target(scene().types(), property);
    const Field& field = *target.field;
    const ComponentType& type = *target.type;
    step(fmt::format("Set {}", property), [&] {
        const std::vector<Entity> owners = having(entities, type.name);
        if (const auto* other = std::get_if<Entity>(&value); other != nullptr && *other) {
            name_for_reference(*other);
        }
        const auto* choice = field.type == FieldType::choice ? std::get_if<double>(&value) : nullptr;
        for (const Entity entity : owners) {
            set_field(entity, type, field, value);
            // An outline with no points would be an error before any could be added.
            const std::string_view word =
                choice != nullptr ? field.choices.at(static_cast<std::size_t>(*choice)) : std::string_view();
            if ((word == "polygon" || word == "line") && type.find("points") != nullptr &&
                !draft_.has(entity, {type.name, "points"})) {
                draft_.set_json(entity, {type.name, "points"}, triangle);
            }
        }
    });
}

void Document::set_transform(Entity entity, const Transform& transform) {
    if (draft_.id(entity) == 0) {
        return;
    }
    const ComponentType& type = *scene().types().find("transform");
    const Transform old = scene().transform(entity);
    step("Transform", [&] {
        for (const Field& field : type.fields) {
            if (const FieldValue value = field.get(&transform); value != field.get(&old)) {
                set_field(entity, type, field, value);
            }
        }
    });
}

void Document::set_json(Entities entities, SceneDraft::Keys keys, std::string_view json) {
    step(fmt::format("Set {}", keys.size() == 0 ? "" : *std::rbegin(keys)), [&] {
        for (const Entity entity : entities) {
            if (!entity || draft_.id(entity) != 0) {
                draft_.set_json(entity, keys, json);
            }
        }
    });
}

void Document::rename_setting(FieldType kind, std::string_view from, std::string_view to) {
    step("Rename", [&] { draft_.rename(kind, from, to); });
}

} // namespace diorama::editor
