#include "io/ldtk/entities.hpp"

#include "core/text.hpp"
#include "io/map_file.hpp"

#include <fmt/core.h>

#include <cmath>

namespace diorama::internal::io::ldtk {
namespace {

MapPicture read_picture(const Node& rect, const Project& project) {
    const TextureId texture = project.texture(rect["tilesetUid"]);
    if (const std::vector<Node> old = rect["srcRect"].items(); old.size() == 4) { // Before LDtk 1.0.
        return {texture, {old[0].whole(), old[1].whole(), old[2].whole(), old[3].whole()}};
    }
    return {texture, {rect["x"].whole(), rect["y"].whole(), rect["w"].whole(), rect["h"].whole()}};
}

std::int64_t read_integer(const Node& node) {
    constexpr double exact = 9007199254740992;
    const double value = node.number();
    return value == std::floor(value) && std::abs(value) <= exact ? static_cast<std::int64_t>(value)
                                                                  : node.whole();
}

/// `type` is such as "Int", "LocalEnum.Item" or "Array<Point>".
MapValue read_value(const Node& node, std::string_view type, const Project& project) {
    const auto is = [&](std::string_view word) { return core::equal_ignoring_case(type, word); };
    constexpr std::string_view list = "Array<";
    if (!node) {
        return {};
    }
    if (core::equal_ignoring_case(type.substr(0, list.size()), list) && type.ends_with('>')) {
        std::vector<MapValue> items;
        for (const Node& item : node.items()) {
            items.push_back(
                read_value(item, type.substr(list.size(), type.size() - list.size() - 1), project));
        }
        return {std::move(items)};
    }
    if (const std::size_t dot = type.find('.'); dot != std::string_view::npos) {
        return {std::string(node.text()), fmt::format("{:.200}", type.substr(dot + 1))};
    }
    MapValue value;
    if (is("Int")) {
        value.data = read_integer(node);
    } else if (is("Float")) {
        value.data = node.number();
    } else if (is("Bool")) {
        value.data = node.flag(false);
    } else if (is("String") || is("Multilines")) {
        value.data = std::string(node.text());
    } else if (is("Color")) {
        value.data = node.color({});
    } else if (is("FilePath")) {
        value.data = property_path(project.folder, node.text());
    } else if (is("Point")) {
        value.data = Cell{node["cx"].whole(), node["cy"].whole()};
    } else if (is("Tile")) {
        value.data = read_picture(node, project);
    } else if (is("EntityRef")) {
        value.data =
            ObjectRef{std::string(node["entityIid"].text()), project.level_name(node["levelIid"].text())};
    } else {
        node.fail(fmt::format("the field's type is \"{:.60}\", which LDtk does not have", type));
    }
    return value;
}

} // namespace

MapProperties read_fields(const Node& owner, const Project& project) {
    MapProperties fields;
    for (const Node& field : owner["fieldInstances"].items()) {
        fields.items.push_back({std::string(field["__identifier"].text()),
                                read_value(field["__value"], field["__type"].text(), project)});
    }
    return fields;
}

MapObject read_entity(const Node& entity, const Project& project) {
    // Old files leave the size and the pivot to the definition.
    const Node definition = project.entity_definition(entity);
    const auto length = [&](const char* key) { return entity[key].number(definition[key].number(0)); };
    MapObject object{.id = std::string(entity["iid"].text()),
                     .name = std::string(entity["__identifier"].text()),
                     .type = std::string(entity["__identifier"].text()),
                     .position = entity["px"].pair(),
                     .size = {length("width"), length("height")},
                     .pivot = entity["__pivot"]
                                  ? entity["__pivot"].pair()
                                  : Vec2(definition["pivotX"].number(0), definition["pivotY"].number(0)),
                     .properties = read_fields(entity, project)};
    if (entity["__tile"]) {
        object.picture = read_picture(entity["__tile"], project);
    }
    for (const Node& tag : entity["__tags"].items()) {
        object.tags.emplace_back(tag.text());
    }
    return object;
}

} // namespace diorama::internal::io::ldtk
