#include "io/scene_draft/draft.hpp"

#include "core/text.hpp"
#include "io/scene_file/fields.hpp"
#include "io/scene_file/layout.hpp"
#include "scene/tables.hpp"

#include <diorama/core/error.hpp>
#include <diorama/scene/any_component.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama {

using namespace internal;

using namespace io;

namespace {

std::vector<std::string_view> keys_of(const ComponentType* table) {
    std::vector<std::string_view> keys{"enabled"};
    for (const Field& field : table != nullptr ? std::span(table->fields) : std::span<const Field>()) {
        keys.emplace_back(field.name);
    }
    return keys;
}

const Json* find_value(const Draft& draft, Entity entity, SceneDraft::Keys keys) {
    const Json* json = entity ? draft.stage.json(entity) : &draft.outline.json(0);
    for (const std::string_view key : keys) {
        json = json != nullptr ? find_member(*json, key) : nullptr;
    }
    return json;
}

/// Sets a member of a component, or with no value removes it. A transform that says nothing is left out.
void put_field(Json& owner, std::span<const std::string_view> order, std::string_view name,
               const ComponentType* table, std::string_view key, std::optional<Json> value) {
    if (const Json* old = find_member(owner, name); old == nullptr || !old->is_object()) {
        // Tweens are a bare list until they need another key.
        const bool bare = old != nullptr && old->is_array() && name == "tweens";
        put_member(owner, name, bare ? Json{{"list", *old}} : Json::object(), order);
    }
    Json& component = *find_member(owner, name);
    if (Json* old = find_member(component, key); old != nullptr && value) {
        *old = std::move(*value);
    } else if (value) {
        put_member(component, key, std::move(*value), keys_of(table));
    } else {
        component.erase(std::string(key));
    }
    if (name == "tweens" && component.size() == 1 && component.contains("list")) {
        component = Json(std::move(component.front()));
    } else if (component.empty() && (name == "transform" || name == "view")) {
        owner.erase(std::string(name));
    }
}

/// Whether a field that the file leaves out may get its value from elsewhere than its table.
bool is_implied(const ComponentType& type, const Field& field) {
    return (type.kind == &detail::kind_of<SceneCamera> && field.name == "active") ||
           (type.kind == &detail::kind_of<Sprite> && (field.name == "pivot" || field.name == "slice"));
}

/// Its key, or the key of another texture of the same file, or else its path.
Json spell_texture(Draft& draft, TextureId texture) {
    const auto named = draft.stage.scene().textures();
    const std::optional<std::filesystem::path> file = draft.assets.file(texture);
    auto found = std::ranges::find(named, texture, &Named<TextureId>::id);
    if (found == named.end() && !file) {
        throw Error("the texture was not loaded from a file, so a scene file cannot name it");
    }
    const std::string path = file ? draft.references->path(*file) : "";
    if (found == named.end()) {
        found = std::ranges::find_if(named, [&](const Named<TextureId>& other) {
            return draft.references->path(draft.assets.file(other.id).value_or("")) == path;
        });
    }
    if (found != named.end()) {
        return found->name;
    }
    return find_value(draft, {}, {"textures", path}) != nullptr ? "./" + path : path;
}

/// `old` is the list that the file has, and `was` what that says. What is the same keeps its spelling.
Json spell_tweens(const std::vector<Tween>& tweens, const Json& old, const std::vector<Tween>& was,
                  const ComponentTypes& types) {
    constexpr std::array<std::string_view, 4> order{"property", "keys", "ease", "loop"};
    Json list = Json::array();
    for (const Tween& tween : tweens) {
        auto found = std::ranges::find(was, tween);
        found = found != was.end() ? found : std::ranges::find(was, tween.property, &Tween::property);
        const Tween before = found != was.end() ? *found : Tween();
        Json object = found != was.end() ? old[found - was.begin()] : Json::object();
        const std::size_t dot = tween.property.find('.');
        const ComponentType* type = types.find(tween.property.substr(0, dot));
        const Field* driven = type != nullptr ? type->find(tween.property.substr(dot + 1)) : nullptr;
        Json keys = write_keys(tween.keys, driven != nullptr ? driven->type : FieldType::number);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            Field().check(tween.keys[i].time);
            std::ranges::for_each(tween.keys[i].value.parts, [](double part) { Field().check(part); });
            const auto same = std::ranges::find(before.keys, tween.keys[i].value, &TweenKey::value);
            keys[i][1] =
                same != before.keys.end() ? object["keys"][same - before.keys.begin()][1] : keys[i][1];
        }
        put_member(object, "keys", std::move(keys), order);
        const Tween defaults;
        for (const Field& field : tween_table().fields) {
            const FieldValue value = field.get(&tween);
            if (value != field.get(&before) && value == field.get(&defaults)) {
                object.erase(field.name);
            } else if (value != field.get(&before)) {
                put_member(object, field.name, write_plain(field, value), order);
            }
        }
        list.push_back(std::move(object));
    }
    return list;
}

Json spell_value(Draft& draft, const Field& field, const FieldValue& value) {
    field.check(value);
    if (value.index() == 0) {
        return nullptr;
    }
    if (const auto* tweens = std::get_if<std::vector<Tween>>(&value)) {
        return spell_tweens(*tweens, {}, {}, draft.stage.scene().types());
    }
    if (field.type == FieldType::position || field.type == FieldType::pair ||
        field.type == FieldType::angle) {
        return write_plain(field, value);
    }
    if (!draft.references) {
        draft.references.emplace(draft.stage.scene(), draft.path, draft.assets);
    }
    const auto* texture = std::get_if<TextureId>(&value);
    Json json = texture != nullptr && *texture ? spell_texture(draft, *texture)
                                               : draft.references->value(field, value);
    static_cast<void>(lay_out(json)); // Refuses what could never be saved.
    return json;
}

/// Makes what names an entity follow it to its new name, unless another entity has the old one too.
void follow_name(Draft& draft, Id id, const std::optional<Json>& name) {
    const Json* old = find_member(draft.outline.json(id), "name");
    if (old == nullptr || !old->is_string() || (name && *name == *old)) {
        return;
    }
    int holders = 0;
    draft.outline.walk(0, [&](Id other) {
        const Json* its = find_member(draft.outline.json(other), "name");
        holders += its != nullptr && *its == *old ? 1 : 0;
    });
    if (holders == 1) {
        draft.stage.settle();
        draft.respell(draft.stage.linked(), Mention::entity, old->get<std::string>(),
                      name && name->is_string() ? name->get<std::string>() : "");
    }
}

void check_settable(Id id, SceneDraft::Keys keys) {
    const std::string_view first = keys.size() == 0 ? "" : *keys.begin();
    const auto settings = std::span(file_keys).subspan(1, file_keys.size() - 2);
    if (keys.size() == 0 || keys.size() > 2) {
        throw Error("a value is set by one key, or by two");
    }
    if (id == 0 ? std::ranges::count(settings, first) == 0 : first == "children") {
        throw Error(fmt::format("\"{}\" cannot be set", first));
    }
}

} // namespace

void Draft::respell(std::span<const Id> ids, Mention kind, std::string_view from, std::string_view to) {
    const Layers layers = stage.scene().layers();
    bool found = false;
    const VisitMention visit = [&](Mention mention, std::string& text) {
        const bool by_case = kind == Mention::layer && core::equal_ignoring_case(text, from) &&
                             layers.find(text) == layers.find(from);
        if (mention == kind && (text == from || by_case)) {
            if (to.empty()) {
                throw Error(fmt::format("\"{}\" needs a name, since something refers to it", from));
            }
            text = to;
            found = true;
        }
    };
    Json settings = outline.json(0);
    visit_file(settings, stage.scene().types(), visit);
    if (std::exchange(found, false)) {
        change(0) = std::move(settings);
    }
    for (const Id id : ids) {
        Json entity = outline.json(id);
        visit_entity(entity, stage.scene().types(), visit);
        if (std::exchange(found, false)) {
            change(id) = std::move(entity);
        }
    }
}

std::vector<std::string> SceneDraft::keys(Entity entity) const {
    std::vector<std::string> result;
    if (const Json* object = find_value(*draft_, entity, {})) {
        for (auto item = object->begin(); item != object->end(); ++item) {
            if (item.key() != (entity ? "children" : "entities")) {
                result.push_back(item.key());
            }
        }
    }
    return result;
}

bool SceneDraft::has(Entity entity, Keys keys) const {
    return find_value(*draft_, entity, keys) != nullptr;
}

std::string SceneDraft::json(Entity entity, Keys keys) const {
    std::string text;
    if (const Json* value = find_value(*draft_, entity, keys)) {
        append_laid_out(*value, text, 0);
    }
    return text;
}

void SceneDraft::set_json(Entity entity, Keys keys, std::string_view json) {
    const Id id = draft_->id_or_top(entity);
    check_settable(id, keys);
    std::optional<Json> value;
    if (!json.empty()) {
        value.emplace(parse_json(json, {}));
    }
    const std::string first(*keys.begin());
    static_cast<void>(lay_out(Json::array({first, *std::rbegin(keys)})));
    const std::span<const std::string_view> order =
        id == 0 ? file_keys : std::span<const std::string_view>(draft_->entity_keys);
    if (!value && !has(entity, keys)) {
        return;
    }
    if (keys.size() == 2) {
        const ComponentType* table = id != 0           ? scene().types().find(first)
                                     : first == "view" ? &view_table()
                                                       : nullptr;
        put_field(draft_->change(id), order, first, table, *std::rbegin(keys), std::move(value));
        return;
    }
    if (id != 0 && first == "name") {
        follow_name(*draft_, id, value);
    }
    if (value) {
        put_member(draft_->change(id), first, std::move(*value), order);
    } else {
        draft_->change(id).erase(first);
    }
}

FieldValue SceneDraft::get(Entity entity, const ComponentType& type, const Field& field) const {
    const bool implied =
        is_implied(type, field) && !has(entity, {type.name, field.name}) && problems(entity).empty();
    const void* component = implied ? find_component(scene(), entity, type) : nullptr;
    return component != nullptr ? field.get(component) : draft_->stage.read(entity, type, field);
}

void SceneDraft::set(Entity entity, const ComponentType& type, const Field& field, const FieldValue& value) {
    const Id id = draft_->id(entity);
    const bool tweens = type.kind == &detail::kind_of<Tweens>;
    std::optional<Json> json;
    if (tweens || value != draft_->stage.default_of(type, field)) {
        const FieldValue was = draft_->stage.read(entity, type, field);
        const Json* old = tweens ? find_value(*draft_, entity, {type.name}) : nullptr;
        if (value == was && !tweens) {
            return;
        }
        json.emplace(old != nullptr && tween_list(*old) != nullptr
                         ? spell_tweens(std::get<std::vector<Tween>>(value), *tween_list(*old),
                                        std::get<std::vector<Tween>>(was), scene().types())
                         : spell_value(*draft_, field, value));
    }
    const bool left_out = !json;
    put_field(draft_->outline.change(id), draft_->entity_keys, type.name, &type, field.name, std::move(json));
    if (!left_out || !is_implied(type, field)) {
        draft_->stage.changed(id, type, field, value);
        return;
    }
    draft_->stage.changed(id);
    settle();
    if (get(entity, type, field) != value) {
        put_field(draft_->change(id), draft_->entity_keys, type.name, &type, field.name,
                  spell_value(*draft_, field, value));
    }
}

std::string SceneDraft::spell(const Field& field, const FieldValue& value) const {
    return spell_value(*draft_, field, value).dump();
}

void SceneDraft::rename(FieldType kind, std::string_view from, std::string_view to) {
    const bool layer = kind == FieldType::layer;
    const std::string section = kind == FieldType::texture ? "textures" : "materials";
    if (from == to) {
        return;
    }
    settle();
    static_cast<void>(lay_out(Json(to)));
    const Layers& layers = scene().layers();
    const std::optional<std::int32_t> index = layers.find(from);
    if (layer ? !index
              : !has({}, {section, from}) || (kind != FieldType::texture && kind != FieldType::material)) {
        throw Error(fmt::format("there is no \"{}\" to rename", from));
    }
    if (to.empty() || (layer ? layers.find(to).value_or(*index) != *index : has({}, {section, to}))) {
        throw Error(to.empty() ? "it needs a name" : fmt::format("the name \"{}\" is taken", to));
    }
    std::vector<Id> ids;
    draft_->outline.walk(0, [&](Id id) { ids.push_back(id); });
    const Mention mention = layer                        ? Mention::layer
                            : kind == FieldType::texture ? Mention::texture
                                                         : Mention::material;
    draft_->respell(std::span(ids).subspan(1), mention, from, to);
    Json& settings = draft_->change(0);
    if (!layer) {
        Json renamed = Json::object();
        for (auto& [key, entry] : settings[section].get_ref<Json::object_t&>()) {
            renamed[key == from ? std::string(to) : key] = std::move(entry);
        }
        settings[section] = std::move(renamed);
        return;
    }
    // A name that is not a standard one needs an entry that gives its index.
    Json list =
        settings.contains("layers") && settings["layers"].is_array() ? settings["layers"] : Json::array();
    const auto named = [&](const Json& entry) {
        return entry.is_object() && entry.value("name", Json()) == to;
    };
    if (std::none_of(list.begin(), list.end(), named)) {
        list.push_back({{"name", to}});
    }
    put_member(*std::find_if(list.begin(), list.end(), named), "index", *index,
               std::array<std::string_view, 8>{"index", "visible", "space", "lit", "parallax",
                                               "parallax_origin", "sort", "effect"});
    put_member(settings, "layers", std::move(list), file_keys);
}

} // namespace diorama
