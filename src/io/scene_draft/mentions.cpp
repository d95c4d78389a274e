#include "io/scene_draft/mentions.hpp"

#include "io/scene_file/references.hpp"
#include "io/scene_file/shading.hpp"
#include "io/scene_file/values.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace diorama::internal::io {
namespace {

namespace fs = std::filesystem;

/// Visits all the text in a value, however it is nested.
void visit_texts(Json* json, Mention kind, const VisitMention& visit) {
    if (json != nullptr && json->is_string()) {
        visit(kind, json->get_ref<std::string&>());
    } else if (json != nullptr && json->is_structured()) {
        for (Json& item : *json) {
            visit_texts(&item, kind, visit);
        }
    }
}

template <class Visit>
void each_in(Json* json, Visit visit) {
    if (json != nullptr && json->is_structured()) {
        std::for_each(json->begin(), json->end(), visit);
    }
}

std::optional<Mention> mention_in(FieldType type) {
    switch (type) {
    case FieldType::path:
    case FieldType::font:
        return Mention::file;
    case FieldType::texture:
        return Mention::texture;
    case FieldType::material:
        return Mention::material;
    case FieldType::layer:
    case FieldType::layer_range:
    case FieldType::layer_routes:
    case FieldType::mask_end:
        return Mention::layer;
    case FieldType::entity:
        return Mention::entity;
    default:
        return std::nullopt;
    }
}

} // namespace

const Json* find_member(const Json& object, std::string_view key) {
    return object.is_object() ? member(object, key) : nullptr;
}

Json* find_member(Json& object, std::string_view key) {
    return const_cast<Json*>(find_member(std::as_const(object), key));
}

void visit_component(Json& component, const ComponentType& table, const VisitMention& visit) {
    for (const Field& field : table.fields) {
        if (const std::optional<Mention> kind = mention_in(field.type)) {
            visit_texts(find_member(component, field.name), *kind, visit);
        }
    }
}

void visit_entity(Json& entity, const ComponentTypes& types, const VisitMention& visit) {
    for (auto item = entity.begin(); entity.is_object() && item != entity.end(); ++item) {
        if (const ComponentType* table = types.find(item.key())) {
            visit_component(*item, *table, visit);
        }
    }
    visit_texts(find_member(entity, "prefab"), Mention::file, visit);
    each_in(find_member(entity, "children"), [&](Json& child) { visit_entity(child, types, visit); });
}

void visit_texture(Json& entry, const VisitMention& visit) {
    visit_texts(entry.is_string() ? &entry : find_member(entry, "file"), Mention::file, visit);
    visit_texts(find_member(entry, "normal"), Mention::file, visit);
    visit_texts(find_member(entry, "emission"), Mention::file, visit);
    visit_texts(find_member(entry, "camera"), Mention::entity, visit);
}

void visit_shading(Json& json, const VisitMention& visit) {
    visit_texts(json.is_string() ? &json : find_member(json, "shader"), Mention::shader, visit);
    visit_texts(find_member(json, "uniforms"), Mention::texture, [&](Mention kind, std::string& text) {
        if (!text.starts_with('#')) {
            visit(kind, text);
        }
    });
    each_in(json.is_array() ? &json : find_member(json, "passes"),
            [&](Json& pass) { visit_shading(pass, visit); });
}

void visit_file(Json& root, const ComponentTypes& types, const VisitMention& visit) {
    visit_texts(find_member(root, "$schema"), Mention::file, [&](Mention kind, std::string& text) {
        if (is_relative_schema(text)) {
            visit(kind, text);
        }
    });
    each_in(find_member(root, "layers"), [&](Json& layer) {
        visit_texts(find_member(layer, "name"), Mention::layer, visit);
        if (Json* effect = find_member(layer, "effect")) {
            visit_shading(*effect, visit);
        }
    });
    each_in(find_member(root, "textures"), [&](Json& entry) { visit_texture(entry, visit); });
    for (const char* key : {"materials", "post"}) {
        each_in(find_member(root, key), [&](Json& entry) { visit_shading(entry, visit); });
    }
    each_in(find_member(root, "entities"), [&](Json& entity) { visit_entity(entity, types, visit); });
}

void rebase(Json& root, const ComponentTypes& types, const fs::path& from, const fs::path& to) {
    const Json* textures = find_member(root, "textures");
    const auto is_word = [&](Mention kind, const std::string& text) {
        return kind == Mention::texture ? textures != nullptr && find_member(*textures, text) != nullptr
                                        : kind == Mention::shader && names_a_built_in(text);
    };
    const auto moved = [&](Mention kind, std::string text) {
        std::string slashed = text;
        std::ranges::replace(slashed, '\\', '/');
        const fs::path file = from / slashed;
        std::error_code ignored;
        if (is_word(kind, text) ||
            (kind != Mention::file && !file.has_extension() && !fs::is_regular_file(file, ignored))) {
            return text;
        }
        const fs::path whole = real_folder(file) / file.filename();
        text = (to.empty() ? whole : whole.lexically_proximate(to)).generic_string();
        return is_word(kind, text) ? "./" + text : text;
    };
    std::map<std::pair<Mention, std::string>, std::string> known;
    visit_file(root, types, [&](Mention kind, std::string& text) {
        if (!text.empty() && (kind == Mention::file || kind == Mention::texture || kind == Mention::shader)) {
            std::string& result = known[{kind, text}];
            text = result = result.empty() ? moved(kind, text) : result;
        }
    });
}

} // namespace diorama::internal::io
