#include "io/scene_schema/sections.hpp"

#include "io/scene_file/origins.hpp"
#include "io/scene_file/values.hpp"
#include "scene/table_parts.hpp"

#include <diorama/content/particles.hpp>
#include <diorama/core/limits.hpp>
#include <diorama/io/scene_file.hpp>
#include <diorama/scene/scene_tile_map.hpp>
#include <diorama/scene/settings_tables.hpp>
#include <diorama/scene/tween_fields.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::internal::io {
namespace {

using enum FieldType;

/// Null for a value that is nothing, or that no file could say.
Json initial_value(const Field& field, const FieldValue& value) {
    try {
        field.check(value);
    } catch (const Error&) {
        return {};
    }
    if (value.index() == 0) {
        return {};
    }
    switch (field.type) {
    case FieldType::layer: {
        const auto index = static_cast<std::int32_t>(std::get<double>(value));
        const std::string name(Layers().name(index));
        return name.empty() ? Json(index) : Json(name);
    }
    case material:
        return material_table().find("blend")->choices.at(std::get<MaterialId>(value).index);
    case number: {
        const double exact = std::get<double>(value);
        const bool is_float = std::abs(exact) < 1e30 && static_cast<float>(exact) == exact;
        return write_plain(field, is_float ? shortest(static_cast<float>(exact)) : exact);
    }
    case layer_range:
    case mask_end:
    case path:
    case texture:
    case font:
    case entity:
    case layer_routes:
    case tweens:
        return {};
    default:
        return write_plain(field, value);
    }
}

/// `own` go ahead of the table's keys.
Section section_of(const ComponentType& table, std::vector<SectionKey> own = {}) {
    Section section{table.name, table.help, std::move(own)};
    const std::shared_ptr<void> defaults = make_default(table, Layers());
    for (const Field& field : table.fields) {
        section.keys.push_back(
            {field.name, field.help, form_of(field), initial_value(field, field.get(defaults.get()))});
    }
    return section;
}

SectionKey& key_of(Section& section, std::string_view name) {
    return *std::ranges::find(section.keys, name, &SectionKey::name);
}

/// Requires `how` ("anyOf" or "oneOf") two keys.
void require(Section& section, const char* how, const char* first, const char* second) {
    for (const char* key : {first, second}) {
        section.rules[how].push_back(Json::object({{"required", Json::array({key})}}));
    }
}

void depend(Section& section, const char* key, const char* needed) {
    section.rules["dependencies"][key].push_back(needed);
}

Form whole(FieldRange range) {
    return form_of(Field{.type = integer, .range = range});
}

SectionKey uniforms_key(const char* help) {
    return {"uniforms", help, {"names, each with a value", Json::object({{"type", "object"}})}};
}

Form passes_form() {
    return list_of(either(shader_form(), section_form("pass")));
}

Section layer_section() {
    Section section =
        section_of(layer_table(), {{"name", "A name that it has, or with an index a new one.", form_of(text)},
                                   {"index", "Lower draws first. An entry needs a name, an index or both.",
                                    whole(detail::capacity<int>())}});
    section.keys.push_back({"effect", "Runs after lighting.", or_null(section_form("effect"))});
    require(section, "anyOf", "name", "index");
    return section;
}

Section texture_section() {
    Section section = section_of(
        sampler_table(), {{"file", "A PNG, JPEG or WebP image, an Aseprite file or an atlas.", form_of(path)},
                          {"normal", "Its normal map: an image of the same size.", form_of(path)},
                          {"emission", "Its emission map: an image of the same size.", form_of(path)},
                          {"camera",
                           "In place of a file: the entity whose camera it shows.",
                           {form_of(entity).words, form_of(text).schema}},
                          {"size", "Of a camera's picture, in texels.",
                           form_of(Field{.type = size, .range = {1, limits::picture_side}})}});
    require(section, "oneOf", "file", "camera");
    depend(section, "normal", "file");
    depend(section, "emission", "file");
    depend(section, "camera", "size");
    depend(section, "size", "camera");
    return section;
}

Section material_section() {
    return section_of(material_table(),
                      {{"shader", "None shows the texture times the colour.", or_null(shader_form())},
                       uniforms_key("For its shader; the rest keep their initialisers.")});
}

Section effect_section() {
    return section_of(effect_table(),
                      {{"passes", "Each reads the picture that the one before made.", passes_form()},
                       uniforms_key("For each pass that declares them and has no value of its own.")});
}

Section pass_section() {
    return {"pass",
            "A shader run over a whole picture.",
            {{"shader", "What it runs.", shader_form(), {}, true},
             uniforms_key("For its shader; the rest keep their initialisers."),
             {"enabled", "False leaves it out.", form_of(boolean), true}}};
}

Section entity_section() {
    Section section{
        "entity",
        "A place in the hierarchy, with any of the components as further keys.",
        {{"name", "Need not be unique, unless something refers to it.", form_of(text)},
         {"enabled", "False switches off the entity and its descendants.", form_of(boolean), true},
         {"prefab", "Another scene file, whose entities become its first children.", form_of(path)},
         {"data", "The game's own, which is kept as it is.", {"any JSON", Json::object()}},
         {"children", "Placed by its transform, and drawn after it.", list_of(section_form("entity"))}}};
    depend(section, "animation", "sprite");
    return section;
}

Section tween_section(const ComponentTypes& types) {
    Json properties = Json::array();
    for (const auto& type : types.all()) {
        for (const Field& field : type->fields) {
            if (can_be_keyed(field.type)) {
                properties.push_back(type->name + '.' + field.name);
            }
        }
    }
    Section section = section_of(tween_table());
    SectionKey& property = key_of(section, "property");
    property = {property.name, property.help, {"text", Json::object({{"enum", properties}})}, {}, true};
    key_of(section, "ease").form = ease_form(tween_table().find("ease")->choices);
    section.keys.insert(section.keys.begin() + 1,
                        {"keys", "In order of time; two at one time make a jump.", keys_form(), {}, true});
    return section;
}

Section until_section() {
    return {"until",
            "The last layer and order that a mask reaches.",
            {{"layer", "With only an order, the layer of the mask's sprite.", form_of(FieldType::layer)},
             {"order", "All of the layer by default.", whole(detail::capacity<std::int16_t>())}}};
}

} // namespace

Section file_section() {
    return {
        "file",
        "The object at the top.",
        {{"$schema", "Where a text editor finds this schema. Saving keeps it.", form_of(text)},
         {"diorama",
          "The version of the format.",
          {std::to_string(scene_format), whole({1, scene_format}).schema},
          {},
          true},
         {"view", view_table().help, section_form("view")},
         {"layers", "Names and settings of layers.", list_of(section_form("layer"))},
         {"textures", "Keys for textures, with their settings.",
          by_name(either(form_of(path), section_form("texture")))},
         {"materials", "Keys for materials. Each blend is a built-in one of its name.",
          by_name(section_form("material"))},
         {"ambient", "The light that every lit pixel gets.", form_of(color), write_color({})},
         {"post", "Run in order over the finished picture.", passes_form()},
         {"entities", "Those at the top of the hierarchy, back to front.", list_of(section_form("entity"))}}};
}

std::vector<Section> named_sections(const ComponentTypes& types) {
    return {section_of(view_table()), layer_section(),      texture_section(),
            material_section(),       effect_section(),     pass_section(),
            entity_section(),         tween_section(types), until_section()};
}

Section component_section(const ComponentType& table) {
    Section section = section_of(table);
    if (table.kind == &detail::kind_of<Animation>) {
        require(section, "anyOf", "frame_size", "clip");
        key_of(section, "frame_size").initial = {};
    } else if (table.kind == &detail::kind_of<SceneTileMap>) {
        key_of(section, "file").required = true;
    } else if (table.kind == &detail::kind_of<Tweens>) {
        key_of(section, "list").required = true;
    } else if (table.kind == &detail::kind_of<Particles>) {
        Form& prewarm = key_of(section, "prewarm").form;
        prewarm = either(prewarm, form_of(boolean));
    }
    return section;
}

Section drawable_section() {
    ComponentType table = ComponentType::of<Style>("Every drawable", "What all that is drawn has.", {});
    scene::add_style_fields(table, [](void* style) { return static_cast<Style*>(style); });
    return section_of(table);
}

SectionKey enabled_key() {
    return {"enabled", "False acts as if the component were not there.", form_of(boolean), true};
}

} // namespace diorama::internal::io
