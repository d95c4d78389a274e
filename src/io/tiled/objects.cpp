#include "io/tiled/objects.hpp"

#include "io/tiled/properties.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace diorama::internal::io::tiled {
namespace {

std::vector<Vec2> read_points(const Element& element) {
    constexpr std::string_view blank = " \t\r\n";
    std::vector<Vec2> points;
    const std::string_view text = element.text("points");
    for (std::size_t at = text.find_first_not_of(blank); at != std::string_view::npos;) {
        const std::string_view word = text.substr(at, text.find_first_of(blank, at) - at);
        const std::size_t comma = std::min(word.find(','), word.size());
        const std::optional<double> x = parse_number(word.substr(0, comma));
        const std::optional<double> y = parse_number(word.substr(std::min(comma + 1, word.size())));
        if (!x || !y) {
            element.fail(fmt::format("the point \"{:.40}\" must be two finite numbers, such as 0.5,2", word));
        }
        points.emplace_back(*x, *y);
        at = text.find_first_not_of(blank, at + word.size());
    }
    return points;
}

MapText read_text(const Element& element) {
    const auto across = element.choice("halign", {"left", "center", "right", "justify"}) % 3;
    const auto down = element.choice("valign", {"top", "center", "bottom"});
    const std::string_view family = element.text("fontfamily");
    return {.text = element.content,
            .font_family = family.empty() ? MapText().font_family : std::string(family),
            .pixel_size = element.number("pixelsize", MapText().pixel_size),
            .color = element.color("color").value_or(colors::black),
            .align = Vec2(across, down) / 2,
            .wrap = element.flag("wrap", false),
            .bold = element.flag("bold", false),
            .italic = element.flag("italic", false)};
}

/// False when the element leaves its shape unsaid.
bool read_shape(const Element& element, MapObject& object) {
    constexpr std::array<std::pair<std::string_view, ObjectShape>, 6> shapes{
        {{"ellipse", ObjectShape::ellipse},
         {"capsule", ObjectShape::capsule},
         {"point", ObjectShape::point},
         {"polygon", ObjectShape::polygon},
         {"polyline", ObjectShape::polyline},
         {"text", ObjectShape::text}}};
    for (const auto& [name, shape] : shapes) {
        if (const Element* child = element.child(name)) {
            object.shape = shape;
            object.points = read_points(*child);
            object.text = shape == ObjectShape::text ? std::optional(read_text(*child)) : std::nullopt;
            return true;
        }
    }
    return false;
}

} // namespace

const Element* template_of(const Element& object, Sources& sources) {
    if (object.text("template").empty()) {
        return nullptr;
    }
    const Element& file = sources.open(object, "template", "template");
    if (file.child("object") == nullptr) {
        file.fail("the template has no object");
    }
    return &file;
}

MapObject read_object(const Element& object, const Affine& ground, Sources& sources) {
    const Element* file = template_of(object, sources);
    const Element& base = file != nullptr ? *file->child("object") : object;
    const auto saying = [&](std::string_view key) -> const Element& {
        return object.text(key).empty() ? base : object;
    };
    const auto size_in = [](const Element& element) {
        return Vec2(element.number("width", 0), element.number("height", 0));
    };
    const Vec2 size = size_in(object);
    MapObject result{.id = std::to_string(object.whole("id", 0, 0)),
                     .name = std::string(saying("name").text("name")),
                     .type = class_of(class_of(object).empty() ? base : object),
                     .position = ground.apply({object.number("x", 0), object.number("y", 0)}).xy(),
                     .size = size.x > 0 && size.y > 0 ? size : size_in(base),
                     .rotation = degrees(saying("rotation").number("rotation", 0)),
                     .tile = {.opacity = std::clamp(saying("opacity").number("opacity", 1), 0.0, 1.0)},
                     .visible = saying("visible").flag("visible", true),
                     .properties = read_properties(object)};
    if (!read_shape(object, result)) {
        read_shape(base, result);
    }
    if (result.shape != ObjectShape::text) {
        result.slant = {ground.x_axis, ground.y_axis, {}};
    }
    if (file != nullptr) {
        inherit(result.properties, read_properties(base));
    }
    return result;
}

Affine isometric_ground(Vec2 cell_size, Vec2 top) {
    // Along either axis of the ground, a cell is as long as it is high on the picture.
    const double across = cell_size.x / cell_size.y / 2;
    return {{across, 0.5}, {-across, 0.5}, top};
}

} // namespace diorama::internal::io::tiled
