#include <diorama/io/scene_schema.hpp>

#include "io/scene_file/layout.hpp"
#include "io/scene_schema/sections.hpp"

namespace diorama {

using namespace internal::io;

namespace {

Json described(const std::string& help, const Json& schema) {
    Json result = Json::object({{"description", help}});
    result.update(schema);
    return result;
}

Json object_schema(const Section& section) {
    Json schema = Json::object({{"description", section.help}, {"type", "object"}});
    for (const SectionKey& key : section.keys) {
        Json& property = schema["properties"][key.name] = described(key.help, key.form.schema);
        if (!key.initial.is_null()) {
            property["default"] = key.initial;
        }
        if (key.required) {
            schema["required"].push_back(key.name);
        }
    }
    schema["additionalProperties"] = false;
    schema.update(section.rules);
    return schema;
}

Json component_schema(const ComponentType& table) {
    Section section = component_section(table);
    section.keys.push_back(enabled_key());
    Json schema = object_schema(section);
    // Tweens are a bare list, unless they need their `enabled`.
    return table.kind == &detail::kind_of<Tweens>
               ? described(table.help, either(form_of(FieldType::tweens), {{}, schema}).schema)
               : schema;
}

} // namespace

std::string scene_schema(const ComponentTypes& types) {
    Json definitions = shared_schemas();
    for (const Section& section : named_sections(types)) {
        definitions[section.name] = object_schema(section);
    }
    for (const auto& table : types.all()) {
        definitions["entity"]["properties"][table->name] = component_schema(*table);
    }
    Json schema = Json::object({{"$schema", "http://json-schema.org/draft-07/schema#"}});
    schema["title"] = "Diorama scene";
    schema.update(object_schema(file_section()));
    schema["definitions"] = std::move(definitions);
    // Visual Studio Code's word for what the loader allows.
    schema["allowComments"] = true;
    return lay_out(schema);
}

} // namespace diorama
