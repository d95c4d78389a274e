#include "io/tiled/properties.hpp"

#include "io/map_file.hpp"

#include <charconv>
#include <cmath>
#include <map>

namespace diorama::internal::io::tiled {
namespace {

enum class Type : std::uint8_t { string, whole, number, flag, color, file, object, members, list };

std::int64_t whole_value(const Element& property) {
    const std::string_view text = property.text("value");
    std::int64_t value = 0;
    const char* const end = std::to_address(text.end());
    if (const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
        error == std::errc() && stop == end) {
        return value;
    }
    return property.whole("value", std::numeric_limits<int>::min(), 0);
}

MapValue read_value(const Element& property) {
    const auto type = static_cast<Type>(property.choice(
        "type", {"string", "int", "float", "bool", "color", "file", "object", "class", "list"}));
    const std::string_view text = property.text("value").empty() ? property.content : property.text("value");
    MapValue value{.type = std::string(property.text("propertytype"))};
    if (type == Type::string) {
        value.data = std::string(text);
    } else if (type == Type::whole) {
        value.data = whole_value(property);
    } else if (type == Type::number) {
        value.data = property.number("value", 0);
    } else if (type == Type::flag) {
        value.data = property.flag("value", false);
    } else if (type == Type::color && property.color("value")) {
        value.data = *property.color("value");
    } else if (type == Type::file && !text.empty()) {
        value.data = property_path(property.file->parent_path(), text);
    } else if (type == Type::object && whole_value(property) != 0) {
        value.data = ObjectRef{std::to_string(whole_value(property))};
    } else if (type == Type::members) {
        value.data = read_properties(property);
    } else if (type == Type::list) {
        auto& items = value.data.emplace<std::vector<MapValue>>();
        for (const Element& item : property.children) {
            if (item.name == "item") {
                items.push_back(read_value(item));
            }
        }
    }
    return value;
}

std::size_t footprint(const MapValue& value) {
    std::size_t bytes = sizeof(MapProperty) + value.type.size();
    if (const auto* text = std::get_if<std::string>(&value.data)) {
        bytes += text->size();
    } else if (const auto* file = std::get_if<std::filesystem::path>(&value.data)) {
        bytes += file->native().size() + std::distance(file->begin(), file->end()) * sizeof(*file);
    } else if (const auto* members = std::get_if<MapProperties>(&value.data)) {
        bytes += tiled::footprint(*members);
    } else if (const auto* items = std::get_if<std::vector<MapValue>>(&value.data)) {
        for (const MapValue& item : *items) {
            bytes += footprint(item);
        }
    }
    return bytes;
}

} // namespace

MapProperties read_properties(const Element& owner) {
    MapProperties properties;
    if (const Element* list = owner.child("properties")) {
        for (const Element& property : list->children) {
            if (property.name == "property") {
                properties.items.push_back({std::string(property.text("name")), read_value(property)});
            }
        }
    }
    return properties;
}

void inherit(MapProperties& own, const MapProperties& base) {
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < own.items.size() && !base.items.empty(); ++i) {
        places.emplace(own.items[i].name, i);
    }
    for (const MapProperty& property : base.items) {
        const auto place = places.find(property.name);
        if (place == places.end()) {
            own.items.push_back(property);
            continue;
        }
        auto* members = std::get_if<MapProperties>(&own.items[place->second].value.data);
        const auto* more = std::get_if<MapProperties>(&property.value.data);
        if (members != nullptr && more != nullptr) {
            inherit(*members, *more);
        }
    }
}

std::size_t footprint(const MapProperties& properties) {
    std::size_t bytes = 0;
    for (const MapProperty& property : properties.items) {
        bytes += property.name.size() + footprint(property.value);
    }
    return bytes;
}

std::string class_of(const Element& element) {
    return std::string(element.text(element.text("class").empty() ? "type" : "class"));
}

} // namespace diorama::internal::io::tiled
