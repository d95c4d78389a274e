#include "core/text.hpp"
#include "io/json.hpp"
#include "io/tiled/element.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <map>

/// Tiled's JSON has the keys of TMX, but lists where TMX has elements, and keys where it has <image> and
/// <data>.
namespace diorama::internal::io::tiled {
namespace {

std::string spelling(const Json& value) {
    return value.is_string()                            ? value.get<std::string>()
           : value.is_number_unsigned()                 ? std::to_string(value.get<std::uint64_t>())
           : value.is_structured() || value.is_binary() ? value.type_name()
                                                        : value.dump();
}

std::string inside(const Element& parent, std::string_view key) {
    return fmt::format("{}{}{}", parent.place, parent.place.empty() ? "" : ".", key);
}

void read_attributes(const Json& object, Element& element) {
    if (!object.is_object()) {
        element.fail(fmt::format("expected an object, but found {:.60}", spelling(object)));
    }
    for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
        if (!value.is_null() && key != "data") {
            element.attributes.emplace_back(key, spelling(value));
        }
    }
}

/// Adds a child for each item of a list, and lets `read` finish it.
void read_list(
    const Json& object, const char* key, const char* name, Element& parent,
    void (*read)(const Json&, Element&) = [](const Json&, Element&) {}) {
    const auto list = object.find(key);
    if (list == object.end() || list->is_null()) {
        return;
    }
    if (!list->is_structured()) {
        parent.fail(fmt::format("\"{}\" must be a list", key));
    }
    for (const auto& item : list->items()) {
        Element& child = parent.add(name, inside(parent, fmt::format("{}[{}]", key, item.key())));
        read_attributes(item.value(), child);
        if (list->is_object()) { // Before Tiled 1.2, a tileset's tiles had their ids as keys.
            child.attributes.emplace_back("id", item.key());
        }
        read(item.value(), child);
    }
}

void read_image(Element& owner) {
    if (!owner.text("image").empty()) {
        owner.add("image", inside(owner, "image")).attributes = {
            {"source", std::string(owner.text("image"))},
            {"trans", std::string(owner.text("transparentcolor"))},
            {"width", std::string(owner.text("imagewidth"))},
        };
    }
}

/// The member of that name, or null when it is missing or null.
const Json* member(const Json& object, const std::string& key) {
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? nullptr : &*found;
}

/// Adds a child for an object, and lets `read` finish it.
void read_member(
    const Json& object, const char* key, Element& parent,
    void (*read)(const Json&, Element&) = [](const Json&, Element&) {}) {
    if (const Json* value = member(object, key)) {
        Element& child = parent.add(key, inside(parent, key));
        read_attributes(*value, child);
        read(*value, child);
    }
}

void read_property(const Json& object, Element& property);

/// A class has names for keys, and leaves types to the values. Before Tiled 1.2 all properties did.
void read_members(const Json& members, const Json* types, Element& owner) {
    Element& list = owner.add("properties", owner.place);
    for (const auto& [name, value] : members.get_ref<const Json::object_t&>()) {
        const Json* given = types != nullptr ? member(*types, name) : nullptr;
        const char* type = value.is_object()           ? "class"
                           : value.is_array()          ? "list"
                           : value.is_boolean()        ? "bool"
                           : value.is_number_integer() ? "int"
                           : value.is_number()         ? "float"
                                                       : "string";
        Element& property = list.add("property", inside(owner, name));
        property.attributes = {
            {"name", name}, {"type", given != nullptr ? spelling(*given) : type}, {"value", spelling(value)}};
        if (value.is_object()) {
            read_members(value, nullptr, property);
        } else if (value.is_array()) {
            read_list(members, name.c_str(), "item", property, read_property);
        }
    }
}

void read_property(const Json& object, Element& property) {
    const Json* value = member(object, "value");
    if (value != nullptr && value->is_object()) {
        read_members(*value, nullptr, property);
    } else if (value != nullptr && value->is_array()) {
        read_list(object, "value", "item", property, read_property);
    }
}

void read_properties(const Json& object, Element& owner) {
    const Json* properties = member(object, "properties");
    if (properties != nullptr && properties->is_object()) {
        read_members(*properties, member(object, "propertytypes"), owner);
    } else if (properties != nullptr) {
        read_list(object, "properties", "property", owner.add("properties", owner.place), read_property);
    }
}

void read_object(const Json& object, Element& element) {
    read_properties(object, element);
    for (const char* shape : {"ellipse", "capsule", "point"}) {
        if (element.flag(shape, false)) {
            element.add(shape, element.place);
        }
    }
    for (const char* shape : {"polygon", "polyline"}) {
        if (member(object, shape) != nullptr) {
            Element line{.file = element.file, .place = element.place};
            read_list(object, shape, "point", line);
            std::string points;
            for (const Element& point : line.children) {
                points += fmt::format("{},{} ", point.number("x", 0), point.number("y", 0));
            }
            element.add(shape, inside(element, shape)).attributes = {{"points", points}};
        }
    }
    read_member(object, "text", element,
                [](const Json&, Element& text) { text.content = text.text("text"); });
}

void read_tile(const Json& object, Element& tile) {
    read_image(tile);
    read_properties(object, tile);
    read_list(object, "animation", "frame", tile.add("animation", tile.place));
    read_member(object, "objectgroup", tile, [](const Json& group, Element& shapes) {
        read_list(group, "objects", "object", shapes, read_object);
    });
}

/// Before Tiled 1.2, and in its `json1` format, a tileset keeps its tiles' properties apart from the tiles.
void read_old_tile_properties(const Json& object, Element& tileset) {
    const Json* all = member(object, "tileproperties");
    if (all == nullptr || !all->is_object()) {
        return;
    }
    const Json* types = member(object, "tilepropertytypes");
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < tileset.children.size(); ++i) {
        places.emplace(tileset.children[i].text("id"), i);
    }
    for (const auto& [id, members] : all->get_ref<const Json::object_t&>()) {
        const auto [place, fresh] = places.emplace(id, tileset.children.size());
        if (fresh) {
            tileset.add("tile", inside(tileset, "tileproperties." + id)).attributes = {{"id", id}};
        }
        if (members.is_object()) {
            read_members(members, types != nullptr ? member(*types, id) : nullptr,
                         tileset.children[place->second]);
        }
    }
}

void read_tileset(const Json& object, Element& tileset) {
    read_image(tileset);
    read_properties(object, tileset);
    read_member(object, "tileoffset", tileset);
    read_member(object, "grid", tileset);
    read_list(object, "tiles", "tile", tileset, read_tile);
    read_old_tile_properties(object, tileset);
}

void read_cells(const Json& object, Element& part) {
    const Json* cells = member(object, "data");
    if (cells == nullptr) {
        return;
    }
    part.packed = cells->is_binary();
    if (part.packed) {
        part.content.assign(cells->get_binary().begin(), cells->get_binary().end());
    } else if (cells->is_array()) {
        part.attributes.emplace(part.attributes.begin(), "encoding", "csv");
        for (const Json& cell : *cells) {
            part.content.append(spelling(cell)).push_back(',');
        }
    } else {
        part.content = spelling(*cells);
    }
}

void read_layer(const Json& object, Element& layer) {
    if (layer.text("type").empty()) {
        layer.fail("the layer has no \"type\"");
    }
    constexpr std::array names{"layer", "objectgroup", "imagelayer", "group"};
    layer.name = names[layer.choice("type", {"tilelayer", "objectgroup", "imagelayer", "group"})];
    read_image(layer);
    read_properties(object, layer);
    if (member(object, "data") != nullptr || member(object, "chunks") != nullptr) {
        Element& data = layer.add("data", layer.place);
        data.attributes = {{"encoding", std::string(layer.text("encoding"))},
                           {"compression", std::string(layer.text("compression"))}};
        read_list(object, "chunks", "chunk", data, read_cells);
        data.place = inside(layer, "data");
        read_cells(object, data);
    }
    read_list(object, "objects", "object", layer, read_object);
    read_list(object, "layers", "layer", layer, read_layer);
}

} // namespace

void read_json(const Json& object, Element& root) {
    read_attributes(object, root);
    if (!root.text("type").empty()) {
        root.name = root.text("type");
    }
    if (core::equal_ignoring_case(root.name, "tileset")) {
        read_tileset(object, root);
    } else if (core::equal_ignoring_case(root.name, "template")) {
        read_member(object, "tileset", root);
        read_member(object, "object", root, read_object);
    } else {
        read_properties(object, root);
        read_list(object, "tilesets", "tileset", root, read_tileset);
        read_list(object, "layers", "layer", root, read_layer);
    }
}

void read_json_text(std::string_view text, Element& root) {
    read_json(parse_json(text, root.file->string()), root);
}

} // namespace diorama::internal::io::tiled
