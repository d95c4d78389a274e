#include "io/scene_schema/forms.hpp"

#include "core/text.hpp"
#include "io/scene_file/values.hpp"

#include <diorama/scene/settings_tables.hpp>
#include <diorama/shader/shader.hpp>

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace diorama::internal::io {
namespace {

constexpr FieldRange any_int = detail::capacity<int>();

Json typed(const char* type) {
    return Json::object({{"type", type}});
}

Json shared(std::string_view name) {
    return Json::object({{"$ref", fmt::format("#/definitions/{}", name)}});
}

Json any_of(const Json& first, const Json& second) {
    return Json::object({{"anyOf", Json::array({first, second})}});
}

Json number(const char* type, const FieldRange& range = {}) {
    Json schema = typed(type);
    if (std::isfinite(range.min)) {
        schema[range.exclusive ? "exclusiveMinimum" : "minimum"] = write_plain({}, range.min);
    }
    if (std::isfinite(range.max)) {
        schema[range.exclusive ? "exclusiveMaximum" : "maximum"] = write_plain({}, range.max);
    }
    return schema;
}

/// `items` is one schema for them all, or a list with one for each.
Json list(Json items, int fewest = 0, int most = 0) {
    Json schema = typed("array");
    schema["items"] = std::move(items);
    if (fewest != 0) {
        schema["minItems"] = fewest;
    }
    if (most != 0) {
        schema["maxItems"] = most;
    }
    return schema;
}

Json one_or_several(const Json& item, int most) {
    return any_of(item, list(item, 2, most));
}

/// One number may stand for a point, but not for them all.
Json points(const Json& real) {
    Json mixed = list(one_or_several(real, 2));
    mixed["contains"] = typed("array");
    return any_of(list(list(real, 2, 2)), mixed);
}

Json timed(const Json& value, int fewest = 0) {
    return list(list(Json::array({number("number", FieldRange::at_least(0)), value}), 2, 2), fewest);
}

Json text_such_as(Json examples) {
    Json schema = typed("string");
    schema["examples"] = std::move(examples);
    return schema;
}

Json matching(const std::string& pattern) {
    Json schema = typed("string");
    schema["pattern"] = '^' + pattern + '$';
    return schema;
}

/// A pattern for any one of the words, in any case: JSON Schema has no flag for that.
template <class Words>
std::string in_any_case(const Words& words) {
    std::string pattern;
    for (const std::string& word : words) {
        pattern += pattern.empty() ? "" : "|";
        for (const char letter : word) {
            if (const char small = core::to_lower(letter); small >= 'a' && small <= 'z') {
                pattern += fmt::format("[{}{}]", small, static_cast<char>(small - 'a' + 'A'));
            } else {
                pattern +=
                    std::string_view(R"(^$\.*+?()[]{}|)").find(letter) == std::string::npos ? "" : "\\";
                pattern += letter;
            }
        }
    }
    return '(' + pattern + ')';
}

/// The list is what an editor offers, and the pattern what it accepts.
Json choice(const std::vector<std::string>& words, const std::string& pattern) {
    return any_of(Json::object({{"enum", words}}), matching(pattern));
}

/// Ends that only say what a 32-bit number can hold are left out.
std::string with_range(std::string_view words, const FieldRange& range) {
    const bool low = range.min > any_int.min;
    const bool high = range.max < any_int.max;
    if (low && high) {
        return range.exclusive ? fmt::format("{} between {} and {}", words, range.min, range.max)
                               : fmt::format("{} from {} to {}", words, range.min, range.max);
    }
    return low    ? fmt::format("{} {} {}", words, range.exclusive ? ">" : "≥", range.min)
           : high ? fmt::format("{} {} {}", words, range.exclusive ? "<" : "≤", range.max)
                  : std::string(words);
}

Form numbers_form(const Field& field) {
    const Json real = number("number", field.range);
    const Json whole = number("integer", field.range);
    const auto form = [&](std::string_view words, const Json& schema) {
        return Form{with_range(words, field.range), schema};
    };
    switch (field.type) {
    case FieldType::integer:
        return form("integer", whole);
    case FieldType::angle:
        return form("degrees", real);
    case FieldType::pair:
        return form("pair", one_or_several(real, 2));
    case FieldType::size:
        return form("pair of integers", one_or_several(whole, 2));
    case FieldType::interval:
        return form("range", one_or_several(real, 2));
    case FieldType::position:
        return form("position", one_or_several(real, 3));
    case FieldType::vector:
        return form("up to 4 numbers", one_or_several(real, 4));
    case FieldType::points:
        return form("list of `[x, y]`", points(real));
    default:
        return form("number", real);
    }
}

Form plain_form(const Field& field) {
    const Json text = typed("string");
    const Json text_or_null = any_of(text, typed("null"));
    switch (field.type) {
    case FieldType::boolean:
        return {"boolean", typed("boolean")};
    case FieldType::choice:
        return {fmt::format("`{}`", fmt::join(field.choices, "`, `")),
                choice(field.choices, in_any_case(field.choices))};
    case FieldType::layer:
        return {"layer", shared("layer_name_or_index")};
    case FieldType::text:
        return {"text", text};
    case FieldType::texts:
        return {"list of text", list(text)};
    case FieldType::path:
        return {"path", text};
    case FieldType::color:
        return {"colour", shared("color")};
    case FieldType::colors:
        return {"list of colours", list(shared("color"))};
    case FieldType::rect:
        return {"rectangle", shared("rectangle")};
    case FieldType::frame: {
        const Json texels = list(number("integer", any_int), 4, 4);
        return field.optional ? Form{"rectangle of integers, or a frame's name", any_of(texels, text)}
                              : Form{"rectangle of integers", texels};
    }
    case FieldType::slice:
        return {"`[left, top, right, bottom]`", list(number("integer", {0, any_int.max}), 4, 4)};
    case FieldType::layer_range:
        return {"`[layer, layer]`", list(shared("layer_name_or_index"), 2, 2)};
    case FieldType::mask_end:
        return section_form("until");
    case FieldType::sort_key:
        return {"number, `y`, `none`", shared("sort_key")};
    case FieldType::texture:
        return {"texture's key or path", text_or_null};
    case FieldType::material:
        return {"material's key", text_such_as(material_table().find("blend")->choices)};
    case FieldType::entity:
        return {"entity's name", text_or_null};
    case FieldType::indices:
        return {"list of integers", list(number("integer", {0, any_int.max}))};
    case FieldType::font:
        return {"path, or a list of them", any_of(text_or_null, list(text_or_null))};
    case FieldType::number_keys:
        return {"list of `[time, number]`", timed(typed("number"))};
    case FieldType::color_keys:
        return {"list of `[time, colour]`", timed(shared("color"))};
    case FieldType::layer_routes:
        return by_name(form_of(FieldType::layer));
    case FieldType::tweens:
        return list_of(section_form("tween"));
    default:
        return numbers_form(field);
    }
}

} // namespace

std::span<const Term> terms() {
    static constexpr std::array<Term, 9> all{{
        {"pair", "`[x, y]`, or one number for both"},
        {"position", "A pair, or `[x, y, z]`"},
        {"range", "`[min, max]`, to take a number from at random, or one number"},
        {"rectangle", "`[x, y, width, height]`"},
        {"degrees", "A number, turning +x toward +y"},
        {"colour", R"(`"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"`, or 3 or 4 numbers from 0 to 1; straight alpha)"},
        {"layer", "A layer's name or index"},
        {"path", "Relative to the file that has it, with either kind of slash"},
        {"shader", "A built-in shader's name, or a path; `./blur` is a file with a built-in's name"},
    }};
    return all;
}

Json shared_schemas() {
    const Layers standard;
    Json names = Json::array();
    for (const Layers::Name& layer : standard.names()) {
        names.push_back(layer.name);
    }
    const Json any = typed("number");
    const Json extent = number("number", FieldRange::at_least(0));
    const std::vector<std::string> keys{"y", "none"};
    Json schemas;
    schemas["color"] = any_of(matching("#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})"),
                              list(number("number", {0, 1}), 3, 4));
    schemas["rectangle"] = list(Json::array({any, any, extent, extent}), 4, 4);
    schemas["layer_name_or_index"] = any_of(text_such_as(names), number("integer", any_int));
    schemas["sort_key"] = or_null(either({{}, choice(keys, in_any_case(keys))}, {{}, any})).schema;
    return schemas;
}

Form form_of(const Field& field) {
    return field.optional ? or_null(plain_form(field)) : plain_form(field);
}

Form form_of(FieldType type) {
    return form_of(Field{.type = type});
}

Form section_form(std::string_view name) {
    return {fmt::format("[{0}](#{0})", name), shared(name)};
}

Form list_of(const Form& item) {
    return {"list of " + item.words, list(item.schema)};
}

Form by_name(const Form& item) {
    Json schema = typed("object");
    schema["additionalProperties"] = item.schema;
    return {"names, each with a " + item.words, schema};
}

Form either(const Form& first, const Form& second) {
    Form both{first.words + " or " + second.words, first.schema};
    if (both.schema.contains("anyOf")) {
        both.schema["anyOf"].push_back(second.schema);
    } else {
        both.schema = any_of(first.schema, second.schema);
    }
    return both;
}

Form or_null(Form form) {
    form.schema = either(form, {{}, typed("null")}).schema;
    return form;
}

Form shader_form() {
    const std::span<const std::string_view> names = Shader::built_in_names();
    return {"shader", text_such_as(std::vector<std::string>(names.begin(), names.end()))};
}

Form ease_form(const std::vector<std::string>& words) {
    std::set<std::string> parts{"ease",    "in",      "out",         "sinusoidal", "quadratic",
                                "quartic", "quintic", "exponential", "circular",   "smooth"};
    for (const std::string& word : words) {
        parts.insert(word.substr(word.rfind('_') + 1));
    }
    return {fmt::format("`{}`", fmt::join(words, "`, `")),
            choice(words, fmt::format("[-_. ]*({}[-_. ]*){{1,4}}", in_any_case(parts)))};
}

Form keys_form() {
    return {"list of `[time, value]`",
            timed(either({{}, one_or_several(typed("number"), 4)}, form_of(FieldType::color)).schema, 1)};
}

} // namespace diorama::internal::io
