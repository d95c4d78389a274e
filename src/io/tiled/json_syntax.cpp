#include "core/text.hpp"
#include "io/json.hpp"
#include "io/tiled/element.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

/// Tiled's JSON has the keys of TMX, but lists where TMX has elements, and keys where it has <image> and
/// <data>.
namespace diorama::io::tiled {
namespace {

std::string spelling(const Json& value) {
    return value.is_string()            ? value.get<std::string>()
           : value.is_number_unsigned() ? std::to_string(value.get<std::uint64_t>())
           : value.is_structured()      ? value.type_name()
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
        // Before Tiled 1.2, a tileset's tiles were an object with their ids as keys.
        child.attributes.emplace_back("id", item.key());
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

void read_tile(const Json& object, Element& tile) {
    read_image(tile);
    read_list(object, "animation", "frame", tile.add("animation", tile.place));
}

void read_tileset(const Json& object, Element& tileset) {
    read_image(tileset);
    if (const auto offset = object.find("tileoffset"); offset != object.end() && !offset->is_null()) {
        read_attributes(*offset, tileset.add("tileoffset", inside(tileset, "tileoffset")));
    }
    read_list(object, "tiles", "tile", tileset, read_tile);
}

void read_data(const Json& cells, Element& layer) {
    Element& data = layer.add("data", inside(layer, "data"));
    if (!cells.is_array()) {
        data.attributes = {{"encoding", std::string(layer.text("encoding"))},
                           {"compression", std::string(layer.text("compression"))}};
        data.content = spelling(cells);
        return;
    }
    for (const Json& cell : cells) {
        data.content.append(spelling(cell)).push_back(',');
    }
}

void read_layer(const Json& object, Element& layer) {
    if (layer.text("type").empty()) {
        layer.fail("the layer has no \"type\"");
    }
    constexpr std::array names{"layer", "objectgroup", "imagelayer", "group"};
    layer.name = names[layer.choice("type", {"tilelayer", "objectgroup", "imagelayer", "group"})];
    read_image(layer);
    if (const auto cells = object.find("data"); cells != object.end()) {
        read_data(*cells, layer);
    }
    read_list(object, "objects", "object", layer);
    read_list(object, "layers", "layer", layer, read_layer);
}

} // namespace

void read_json(std::string_view text, Element& root) {
    const Json object = parse_json(text, root.file->string());
    read_attributes(object, root);
    if (!root.text("type").empty()) {
        root.name = root.text("type");
    }
    if (core::equal_ignoring_case(root.name, "tileset")) {
        read_tileset(object, root);
    } else {
        read_list(object, "tilesets", "tileset", root, read_tileset);
        read_list(object, "layers", "layer", root, read_layer);
    }
}

} // namespace diorama::io::tiled
