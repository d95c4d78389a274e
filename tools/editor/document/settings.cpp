#include "document/settings.hpp"

#include "document/spelling.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

namespace diorama::editor {
namespace {

using Json = nlohmann::ordered_json;

/// Marks the place of a layer that has no entry yet; its index follows.
constexpr char new_layer = '+';

template <class Number>
std::optional<Number> number_in(std::string_view text) {
    Number number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() ? std::optional(number) : std::nullopt;
}

Json parsed(std::string_view text) {
    Json json = text.empty() ? Json() : Json::parse(text, nullptr, false);
    if (json.is_discarded()) {
        throw Error(fmt::format("that is not JSON: {:.60}", text));
    }
    return json;
}

/// The key that an item of this list or object stands for when it is only text; null where none can be.
const char* short_key(std::string_view owner) {
    return owner == "textures" ? "file" : owner == "post" || owner == "passes" ? "shader" : nullptr;
}

/// Applies `edit` at the end of `keys`, making the way there. What it leaves null, or saying nothing, goes.
void edit_at(Json& json, std::string_view name, std::span<const std::string> keys,
             const std::function<void(Json&)>& edit) {
    if (keys.empty()) {
        edit(json);
        return;
    }
    const bool list = name == "post" || name == "passes" || name == "layers";
    if (list ? !json.is_array() : !json.is_object()) {
        json = list ? Json::array() : Json::object();
    }
    const std::size_t place = list ? std::min(number_in<std::size_t>(keys[0]).value_or(0), json.size()) : 0;
    Json& item = list ? json[place] : json[keys[0]];
    const char* key = keys.size() > 1 ? short_key(name) : nullptr;
    const bool was_short = key != nullptr && item.is_string();
    if (was_short) {
        item = Json{{key, item}};
    }
    // What is under a user's key is an object, whatever that key is called.
    edit_at(item, name == "textures" || name == "materials" ? "" : std::string_view(keys[0]), keys.subspan(1),
            edit);
    if (key != nullptr && (list || was_short) && item.size() == 1 && item.contains(key)) {
        item = Json(item.front());
    }
    if (item.is_null() || (item.empty() && keys[0] == "uniforms" && name != "materials")) {
        list ? json.erase(place) : static_cast<void>(json.erase(keys[0]));
    }
}

} // namespace

std::string quoted_text(std::string_view text) {
    try {
        return Json(text).dump();
    } catch (const Json::type_error&) {
        throw Error("the text is not UTF-8");
    }
}

std::optional<std::string> unquoted_text(std::string_view json) {
    const Json value = json.starts_with('"') ? Json::parse(json, nullptr, false) : Json();
    return value.is_string() ? std::optional(value.get<std::string>()) : std::nullopt;
}

std::vector<std::string> items_of(std::string_view json) {
    std::vector<std::string> items;
    const Json list = parsed(json);
    for (const Json& item : list.is_object() ? Json::array({list}) : list) {
        items.push_back(item.dump());
    }
    return items;
}

Settings::Settings(Document& document) : document_(document), root_(std::make_unique<Json>(Json::object())) {
    for (const std::string& key : document.draft().keys({})) {
        (*root_)[key] = parsed(document.draft().json({}, {key}));
    }
}

Settings::~Settings() = default;

const Json* Settings::find(const Place& place) const {
    const Json* json = root_.get();
    for (std::size_t i = 0; i < place.size() && json != nullptr; ++i) {
        if (json->is_array()) {
            const std::size_t item = number_in<std::size_t>(place[i]).value_or(json->size());
            json = item < json->size() ? &(*json)[item] : nullptr;
        } else if (const char* key = i >= 2 && json->is_string() ? short_key(place[i - 2]) : nullptr) {
            json = place[i] == key ? json : nullptr;
        } else {
            json = json->contains(place[i]) ? &(*json)[place[i]] : nullptr;
        }
    }
    return json;
}

bool Settings::has(const Place& place) const {
    return find(place) != nullptr;
}

std::string Settings::text(const Place& place) const {
    const Json* json = find(place);
    return json != nullptr && json->is_string() ? json->get<std::string>() : "";
}

std::string Settings::json(const Place& place) const {
    const Json* json = find(place);
    return json != nullptr ? json->dump() : "";
}

std::vector<std::string> Settings::keys(const Place& place) const {
    std::vector<std::string> result;
    if (const Json* json = find(place); json != nullptr && json->is_structured()) {
        for (const auto& item : json->items()) {
            result.push_back(item.key());
        }
    }
    return result;
}

Place Settings::layer(std::int32_t index) const {
    Place found{"layers", new_layer + std::to_string(index)};
    for (const std::string& item : keys({"layers"})) {
        const Json* given = find({"layers", item, "index"});
        if (given != nullptr ? *given == index
                             : document_.scene().layers().find(text({"layers", item, "name"})) == index) {
            found[1] = item;
        }
    }
    return found;
}

void Settings::change(const Place& place, const std::function<void(Json&)>& edit) {
    const std::string& name = place.at(0);
    Json section = parsed(document_.draft().json({}, {name}));
    Place rest(place.begin() + 1, place.end());
    const bool layers = name == "layers" && !rest.empty();
    if (layers && rest[0].starts_with(new_layer)) {
        const std::int32_t index = number_in<std::int32_t>(rest[0].substr(1)).value_or(0);
        const std::string_view known = document_.scene().layers().name(index);
        section = section.is_array() ? section : Json::array();
        rest[0] = std::to_string(section.size());
        section.push_back(known.empty() ? Json{{"index", index}} : Json{{"name", known}});
    }
    edit_at(section, name, rest, edit);
    if (const std::size_t item = layers ? number_in<std::size_t>(rest[0]).value_or(0) : 0;
        layers && rest.size() > 1 && item < section.size() && section[item].size() == 1) {
        section.erase(item);
    }
    const Entity top;
    document_.step("Set " + place.back(),
                   [&] { document_.set_json({&top, 1}, {name}, section.empty() ? "" : section.dump()); });
}

void Settings::set_json(const Place& place, std::string_view json) {
    change(place, [&](Json& value) { value = parsed(json); });
}

void Settings::set(const Place& place, const ComponentType& table, const void* now, const Field& field,
                   const FieldValue& value) {
    field.check(value);
    const std::shared_ptr<void> wanted = table.make();
    for (const Field& other : table.fields) {
        other.set(wanted.get(), other.get(now));
    }
    field.set(wanted.get(), value);
    // One field may set others, as a sampler's "filter" does, so each is written if those before leave it
    // wrong.
    document_.step("Set " + field.name, [&] {
        const std::shared_ptr<void> said = table.make();
        for (const Field& other : table.fields) {
            const FieldValue own = other.get(wanted.get());
            const bool needed = own != other.get(said.get());
            if (&other == &field || own != other.get(now) || (needed && !has(place / other.name))) {
                set_json(place / other.name,
                         needed ? document_.draft().spell(other, &other == &field ? value : own) : "");
            }
            other.set(said.get(), own);
        }
    });
}

void Settings::append(const Place& list, std::string_view json) {
    set_json(list / std::to_string(keys(list).size()), json);
}

std::string Settings::add(const Place& object, const std::string& stem, std::string_view json) {
    std::string key = stem;
    for (int number = 2; has(object / key); ++number) {
        key = fmt::format("{}_{}", stem, number);
    }
    static_cast<void>(quoted_text(key));
    set_json(object / key, json);
    return key;
}

// NOLINTNEXTLINE(bugprone-exception-escape): it swaps two entries, and not two Settings.
void Settings::swap(const Place& list, std::size_t first, std::size_t second) {
    change(list, [&](Json& items) { std::swap(items.at(first), items.at(second)); });
}

void Settings::add_layer(const std::string& name, std::int32_t index) {
    if (name.empty() || document_.scene().layers().find(name)) {
        throw Error(name.empty() ? "a layer needs a name" : fmt::format("the name \"{}\" is taken", name));
    }
    const Place place = layer(index);
    const bool unnamed = has(place) && !has(place / "name");
    document_.step("Add a layer", [&] {
        if (unnamed) {
            set_json(place / "name", quoted_text(name));
        } else {
            append({"layers"}, fmt::format(R"({{"name": {}, "index": {}}})", quoted_text(name), index));
        }
    });
}

} // namespace diorama::editor
