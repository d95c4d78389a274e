#include "io/scene_file/values.hpp"

#include "core/place.hpp"
#include "core/text.hpp"
#include "scene/nearest.hpp"
#include "scene/property.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::internal::io {
namespace {

double read_number(const Json& json) {
    if (!json.is_number()) {
        expected("a number", json);
    }
    return json.get<double>();
}

/// A list of `fewest` to `most` numbers. Where one will do, it needs no brackets.
TweenValue read_numbers(const Json& json, std::size_t fewest, std::size_t most, std::string_view what) {
    if (json.is_number() && fewest == 1) {
        return json.get<double>();
    }
    if (!json.is_array() || json.size() < std::max<std::size_t>(fewest, 2) || json.size() > most) {
        expected(what, json);
    }
    TweenValue value;
    value.count = 0;
    for_each_item(json, [&](const Json& item) { value.parts.at(value.count++) = read_number(item); });
    return value;
}

Vec3 read_point(const Json& json, std::size_t most) {
    const TweenValue value =
        read_numbers(json, 1, most, most == 2 ? "[x, y] or one number" : "[x, y] or [x, y, z]");
    return {value.parts[0], value.parts[value.count > 1 ? 1 : 0], value.parts[2]};
}

template <class Four>
Four read_four_integers(const Json& json, std::string_view what) {
    if (!json.is_array() || json.size() != 4) {
        expected(what, json);
    }
    std::vector<int> parts;
    for_each_item(json, [&](const Json& item) { parts.push_back(read_integer(item)); });
    return {parts[0], parts[1], parts[2], parts[3]};
}

double read_choice(const Json& json, const std::vector<std::string>& words) {
    std::string known;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (json.is_string() && core::equal_ignoring_case(read_text(json), words[i])) {
            return static_cast<double>(i);
        }
        known += fmt::format("{}\"{}\"", i == 0 ? "" : i + 1 == words.size() ? " or " : ", ", words[i]);
    }
    expected(known, json);
}

SortKey read_sort_key(const Json& json) {
    if (json.is_number()) {
        return json.get<double>();
    }
    if (json.is_string() && core::equal_ignoring_case(read_text(json), "y")) {
        return SortKey::y();
    }
    if (json.is_null() || (json.is_string() && core::equal_ignoring_case(read_text(json), "none"))) {
        return {};
    }
    expected(R"(a number or "y")", json);
}

/// A value as a message shows it: whole when it is short.
std::string show(const Json& json) {
    constexpr std::size_t longest = 60;
    if (json.is_object()) {
        return "an object";
    }
    std::string text = json.dump();
    return text.size() <= longest ? text
           : json.is_array()      ? fmt::format("a list of {}", json.size())
                                  : "a long text";
}

template <class ReadValue>
std::vector<TweenKey> read_keys(const Json& json, ReadValue read_value) {
    std::vector<TweenKey> keys;
    for_each_item(json, [&](const Json& key) {
        if (!key.is_array() || key.size() != 2) {
            expected("[time, value]", key);
        }
        const double time = core::at(std::size_t{0}, [&] { return read_number(key[0]); });
        keys.push_back({time, core::at(1, [&] { return read_value(key[1]); })});
    });
    return keys;
}

} // namespace

void expected(std::string_view what, const Json& json) {
    throw Error(fmt::format("must be {}, and is {}", what, show(json)));
}

const Json* member(const Json& object, std::string_view key) {
    if (!object.is_object()) {
        expected("an object", object);
    }
    for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
        if (name == key) {
            return &value;
        }
    }
    return nullptr;
}

void check_keys(const Json& object, const ComponentType* table, std::span<const std::string_view> extra) {
    for_each_member(object, [&](const std::string& key, const Json& /*value*/) {
        if (std::ranges::count(extra, key) != 0 || (table != nullptr && table->find(key) != nullptr)) {
            return;
        }
        std::vector<std::string> known(extra.begin(), extra.end());
        for (const Field& field : table != nullptr ? std::span(table->fields) : std::span<const Field>()) {
            known.push_back(field.name);
        }
        throw Error(scene::unknown("key", key, known));
    });
}

void for_each_item(const Json& list, const std::function<void(const Json&)>& read) {
    if (!list.is_array()) {
        expected("a list", list);
    }
    for (std::size_t i = 0; i < list.size(); ++i) {
        core::at(i, [&] { read(list[i]); });
    }
}

void for_each_member(const Json& object, const std::function<void(const std::string&, const Json&)>& read) {
    if (!object.is_object()) {
        expected("an object", object);
    }
    for (const auto& pair : object.get_ref<const Json::object_t&>()) {
        core::at(pair.first, [&] { read(pair.first, pair.second); });
    }
}

void if_member(const Json& object, std::string_view key, const std::function<void(const Json&)>& read) {
    if (const Json* value = member(object, key)) {
        core::at(key, [&] { read(*value); });
    }
}

Color read_color(const Json& json) {
    constexpr std::string_view what = R"("#rgb", "#rrggbb", "#rrggbbaa" or 3 or 4 numbers from 0 to 1)";
    if (json.is_string()) {
        if (const std::optional<Color> color = Color::parse(read_text(json))) {
            return *color;
        }
    }
    const TweenValue value = read_numbers(json, 3, 4, what);
    if (std::ranges::any_of(value.parts, [](double part) { return part < 0 || part > 1; })) {
        expected(what, json);
    }
    return {value.parts[0], value.parts[1], value.parts[2], value.count == 4 ? value.parts[3] : 1};
}

bool read_boolean(const Json& json) {
    if (!json.is_boolean()) {
        expected("true or false", json);
    }
    return json.get<bool>();
}

const std::string& read_text(const Json& json) {
    if (!json.is_string()) {
        expected("text in quotes", json);
    }
    return json.get_ref<const std::string&>();
}

int read_integer(const Json& json, int least, int most) {
    const double value = read_number(json);
    if (value != std::floor(value)) {
        expected("a whole number", json);
    }
    if (value < least || value > most) {
        expected(fmt::format("from {} to {}", least, most), json);
    }
    return static_cast<int>(value);
}

FieldValue read_plain(const Field& field, const Json& json) {
    switch (field.type) {
    case FieldType::boolean:
        return read_boolean(json);
    case FieldType::choice:
        return read_choice(json, field.choices);
    case FieldType::text:
        return read_text(json);
    case FieldType::pair:
    case FieldType::size:
        return read_point(json, 2).xy();
    case FieldType::interval: {
        const auto parts = scene::all_parts(read_numbers(json, 1, 2, "a number or [min, max]"));
        return Vec2(parts[0], parts[1]);
    }
    case FieldType::number_keys:
        return read_keys(json, read_number);
    case FieldType::color_keys:
        return read_keys(json, read_color);
    case FieldType::position:
        return read_point(json, 3);
    case FieldType::vector: {
        const auto [x, y, z, w] = read_numbers(json, 1, 4, "up to four numbers").parts;
        return Vec4(x, y, z, w);
    }
    case FieldType::color:
        return read_color(json);
    case FieldType::rect: {
        const auto [x, y, width, height] = read_numbers(json, 4, 4, "[x, y, width, height]").parts;
        return Rect(x, y, width, height);
    }
    case FieldType::frame:
        return read_four_integers<PixelRect>(json, "[x, y, width, height]");
    case FieldType::slice:
        return read_four_integers<Slice>(json, "[left, top, right, bottom]");
    case FieldType::sort_key:
        return read_sort_key(json);
    case FieldType::points: {
        std::vector<Vec2> points;
        // Numbers alone are more likely x and y in turn than points that all lie on the diagonal.
        const bool flat =
            std::all_of(json.begin(), json.end(), [](const Json& item) { return item.is_number(); });
        for_each_item(json, [&](const Json& item) {
            if (flat) {
                expected("[x, y]", item);
            }
            points.push_back(read_point(item, 2).xy());
        });
        return points;
    }
    case FieldType::colors: {
        std::vector<Color> colors;
        for_each_item(json, [&](const Json& item) { colors.push_back(read_color(item)); });
        return colors;
    }
    case FieldType::texts: {
        std::vector<std::string> texts;
        for_each_item(json, [&](const Json& item) { texts.push_back(read_text(item)); });
        return texts;
    }
    case FieldType::indices: {
        std::vector<std::uint32_t> indices;
        for_each_item(json, [&](const Json& item) { indices.push_back(read_integer(item, 0)); });
        return indices;
    }
    default:
        return read_number(json);
    }
}

std::vector<TweenKey> read_keys(const Json& json) {
    return read_keys(json, [](const Json& value) {
        return value.is_string() ? TweenValue(read_color(value))
                                 : read_numbers(value, 1, 4, "a number, a pair or a colour");
    });
}

} // namespace diorama::internal::io
