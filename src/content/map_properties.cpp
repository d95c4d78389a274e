#include <diorama/content/map_properties.hpp>

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace diorama {

const MapValue* MapProperties::find(std::string_view name) const {
    const auto found = std::ranges::find(items, name, &MapProperty::name);
    return found == items.end() ? nullptr : &found->value;
}

const MapValue& MapProperties::at(std::string_view name) const {
    if (const MapValue* value = find(name)) {
        return *value;
    }
    std::string list;
    for (const MapProperty& item : items) {
        list += fmt::format("{}\"{}\"", list.empty() ? "" : ", ", item.name);
    }
    throw Error(fmt::format("there is no property \"{}\"; there {}", name,
                            list.empty() ? "are none" : "are " + list));
}

void MapValue::refuse(std::string_view name) const {
    constexpr std::array<std::string_view, std::variant_size_v<decltype(data)>> kinds{
        "unset",  "a bool", "a whole number", "a number",     "a string", "a Color",
        "a path", "a Cell", "an ObjectRef",   "a MapPicture", "a list",   "a class"};
    throw Error(
        fmt::format("{} is {}, which the type that was asked for cannot hold", name, kinds[data.index()]));
}

} // namespace diorama
