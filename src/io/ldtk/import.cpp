#include "io/ldtk/import.hpp"

#include "io/ldtk/entities.hpp"
#include "io/ldtk/tile_layers.hpp"

#include <diorama/draw/resources.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace diorama::internal::io::ldtk {
namespace {

Sprite read_backdrop_picture(const Node& level, Vec2 level_size, const Project& project) {
    const TextureId texture =
        project.load(level["bgRelPath"], [&](const auto& file) { return project.context.texture(file, {}); });
    const Vec2 whole = project.context.resources.size(texture).vec();
    const Node place = level["__bgPos"];
    if (!place || level["bgPos"].is("Repeat")) {
        // One copy is where an unscaled picture would be.
        const Vec2 start =
            Vec2(level["bgPivotX"].number(0), level["bgPivotY"].number(0)) * (level_size - whole);
        const bool repeats = level["bgPos"].is("Repeat");
        return {.texture = texture,
                .position = repeats ? Vec2() : start,
                .size = repeats ? level_size : whole,
                .pivot = {0, 0},
                .uv_offset = repeats ? -start / whole : Vec2(),
                .tile_size = repeats ? whole : Vec2()};
    }
    const std::vector<double> numbers = place["cropRect"].numbers(4);
    const Rect crop(numbers[0], numbers[1], numbers[2], numbers[3]);
    const Vec2 size = crop.size() * place["scale"].pair();
    if (!(size.x >= 0 && size.y >= 0) || !std::isfinite(static_cast<float>(size.x + size.y))) {
        place.fail(fmt::format("the picture would be {} x {} pixels", size.x, size.y));
    }
    return {.texture = texture,
            .position = place["topLeftPx"].pair(),
            .size = size,
            .pivot = {0, 0},
            .uv_offset = crop.min() / whole,
            .uv_scale = crop.size() / whole};
}

MapLayer read_backdrop(const Node& level, const MapInfo& info, const Project& project) {
    MapLayer layer{.name = "background", .kind = MapLayerKind::image};
    layer.pictures.push_back({.size = info.bounds.size(), .pivot = {0, 0}, .color = info.background});
    if (!level["bgRelPath"].text().empty()) {
        layer.pictures.push_back(read_backdrop_picture(level, info.bounds.size(), project));
    }
    return layer;
}

MapLayer read_layer(const Node& node, const MapInfo& info, const Project& project, CellCount& count) {
    const Node definition = project.layer_definition(node);
    const Vec2 lag{definition["parallaxFactorX"].number(0), definition["parallaxFactorY"].number(0)};
    const Vec2 offset{node["__pxTotalOffsetX"].number(0), node["__pxTotalOffsetY"].number(0)};
    MapLayer layer{.name = std::string(node["__identifier"].text()),
                   .visible = node["visible"].flag(true),
                   .opacity = std::clamp(node["__opacity"].number(1), 0.0, 1.0),
                   .offset = offset,
                   .parallax = Vec2(1, 1) - lag};
    if (lag != Vec2() && definition["parallaxScaling"].flag(true)) {
        // LDtk measures such a layer's parallax from the level's corner, and any other's from its centre.
        layer.scale = std::max(0.01, 1 - lag.x);
        layer.offset = offset * layer.scale + info.parallax_origin * lag;
    }
    const Node type = node["__type"];
    if (type.is("Entities")) {
        layer.kind = MapLayerKind::objects;
        for (const Node& entity : node["entityInstances"].items()) {
            layer.objects.push_back(read_entity(entity, project));
        }
    } else if (type.is("Tiles") || type.is("AutoLayer") || type.is("IntGrid")) {
        layer.tiles = read_tile_layer(node, {-offset, info.bounds.size()}, project, count);
    } else {
        type.fail(
            fmt::format("it is \"{:.60}\", but must be IntGrid, Entities, Tiles or AutoLayer", type.text()));
    }
    return layer;
}

MapInfo read_info(const Node& level, const Project& project) {
    const Vec2 size(level["pxWid"].whole(1), level["pxHei"].whole(1));
    const int grid = project.root["defaultGridSize"].whole(1, 16);
    const auto count = [&](double length) { return static_cast<int>(std::ceil(length / grid)); };
    return {.cells = {0, 0, count(size.x), count(size.y)},
            .layout = {.cell_size = {grid, grid}},
            .bounds = {{}, size},
            .tilesets = project.tilesets(),
            .parallax_origin = size / 2,
            .background =
                level["__bgColor"].color(project.root["defaultLevelBgColor"].color(colors::transparent)),
            .properties = read_fields(level, project),
            .levels = project.level_names()};
}

TileMap read_level(const Node& level, const Project& project) {
    if (!level["layerInstances"]) {
        level["layerInstances"].fail("the level has no layers, and names no file that has them");
    }
    std::vector<Node> layers = level["layerInstances"].items();
    std::ranges::reverse(layers);
    CellCount count;
    for (const Node& layer : layers) {
        count.add(layer, layer["__type"].is("Entities") ? 0 : size_in_cells(layer).area());
    }
    TileMap map(read_info(level, project));
    map.add_layer(read_backdrop(level, map.info(), project));
    for (const Node& layer : layers) {
        map.add_layer(read_layer(layer, map.info(), project, count));
    }
    project.warn_of_failures();
    return map;
}

TileMap import_from_project(const Document& document, std::string_view wanted, const MapContext& context) {
    const Project project(document, context);
    const auto [name, entry] = project.level(wanted);
    std::unique_ptr<Document> apart;
    if (!entry["layerInstances"] && entry["externalRelPath"]) {
        apart = project.load(entry["externalRelPath"], [&](const auto& file) {
            return std::make_unique<Document>(context.read(file), file);
        });
    }
    TileMap map = read_level(apart ? apart->root() : entry, project);
    map.info().name = name;
    map.info().world_position = project.world_position(name, entry);
    return map;
}

} // namespace

bool is_ldtk(const Document& document) {
    const Node root = document.root();
    return root["defs"] || root["jsonVersion"] || root["layerInstances"];
}

TileMap import_level(const Document& document, std::string_view name, const MapContext& context) {
    const Node root = document.root();
    if (!root["layerInstances"]) {
        return import_from_project(document, name, context);
    }
    // LDtk keeps the levels of "world.ldtk" in the folder "world" beside it.
    const std::filesystem::path folder = document.path().parent_path();
    const std::string stem =
        std::filesystem::absolute(document.path()).lexically_normal().parent_path().filename().string();
    std::unique_ptr<Document> project;
    try {
        const std::filesystem::path file = context.find(folder, "../" + stem + ".ldtk");
        project = std::make_unique<Document>(context.read(file), file);
    } catch (const Error& error) {
        root.fail(fmt::format("a level needs its project: {}", error.what()));
    }
    const std::string_view own = root[root["iid"] ? "iid" : "identifier"].text();
    return import_from_project(*project, name.empty() ? own : name, context);
}

} // namespace diorama::internal::io::ldtk
