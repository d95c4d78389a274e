#include "io/tiled/import.hpp"

#include "core/text.hpp"
#include "io/tiled/objects.hpp"
#include "io/tiled/properties.hpp"
#include "io/tiled/tile_layers.hpp"

#include <diorama/draw/resources.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace diorama::internal::io::tiled {
namespace {

std::optional<MapLayerKind> layer_kind(const Element& element) {
    constexpr std::array<std::pair<std::string_view, MapLayerKind>, 4> kinds{
        {{"layer", MapLayerKind::tiles},
         {"objectgroup", MapLayerKind::objects},
         {"imagelayer", MapLayerKind::image},
         {"group", MapLayerKind::group}}};
    for (const auto& [name, kind] : kinds) {
        if (element.name == name) {
            return kind;
        }
    }
    return std::nullopt;
}

/// None for a mode that no Blend is.
std::optional<Blend> blend_of(const Element& layer) {
    const std::string_view mode = layer.text("mode");
    if (mode.empty() || core::equal_ignoring_case(mode, "normal")) {
        return Blend::alpha;
    }
    if (core::equal_ignoring_case(mode, "add")) {
        return Blend::additive;
    }
    return core::equal_ignoring_case(mode, "multiply") ? std::optional(Blend::multiply) : std::nullopt;
}

std::uint32_t gid_of(const Element& object) {
    const double gid = object.number("gid", 0);
    if (gid < 0 || gid > std::numeric_limits<std::uint32_t>::max() || gid != std::floor(gid)) {
        object.fail(fmt::format("\"gid\" is {}, which is not a tile number", gid));
    }
    return static_cast<std::uint32_t>(gid);
}

class Importer {
public:
    Importer(const Element& root, const Geometry& geometry, const MapContext& context)
        : root_(root), sources_(context), geometry_(geometry),
          tilesets_(root, orientation() == Orientation::hexagonal, sources_) {}

    TileMap run() && {
        count_inherited(root_);
        add_layers(root_, std::nullopt, true);
        tilesets_.warn_of_failures();
        map_.info() = {
            .cells = geometry_.cells(),
            .layout = geometry_.options().layout,
            .bounds = geometry_.bounds(),
            .tilesets = tilesets_.tilesets(),
            .parallax_origin = {root_.number("parallaxoriginx", 0), root_.number("parallaxoriginy", 0)},
            .background = root_.color("backgroundcolor").value_or(colors::transparent),
            .type = std::string(root_.text("class")),
            .properties = read_properties(root_)};
        return std::move(map_);
    }

private:
    [[nodiscard]] Orientation orientation() const { return geometry_.options().layout.lattice.orientation; }

    void add_layers(const Element& group, std::optional<std::size_t> parent, bool group_shown) {
        for (const Element& element : group.children) {
            const std::optional<MapLayerKind> kind = layer_kind(element);
            if (!kind) {
                continue;
            }
            MapLayer layer{.name = std::string(element.text("name")),
                           .kind = *kind,
                           .parent = parent,
                           .visible = element.flag("visible", true),
                           .opacity = std::clamp(element.number("opacity", 1), 0.0, 1.0),
                           .tint = read_tint(element),
                           .offset = {element.number("offsetx", 0), element.number("offsety", 0)},
                           .parallax = {element.number("parallaxx", 1), element.number("parallaxy", 1)},
                           .blend = blend_of(element).value_or(Blend::alpha),
                           .type = std::string(element.text("class")),
                           .properties = read_properties(element)};
            const bool shown = group_shown && layer.visible;
            if (kind == MapLayerKind::tiles) {
                layer.tiles = read_tile_layer(element, geometry_, tilesets_, sources_);
            } else if (kind == MapLayerKind::objects) {
                read_objects(element, layer);
            } else if (kind == MapLayerKind::image) {
                read_image(element, layer, shown);
            }
            if (shown) {
                warn_of_undrawn(element, layer);
            }
            const std::size_t index = map_.add_layer(std::move(layer));
            if (kind == MapLayerKind::group) {
                add_layers(element, index, shown);
            }
        }
    }

    [[nodiscard]] Color read_tint(const Element& layer) const {
        const std::optional<Color> tint = layer.color("tintcolor");
        if (tint && layer.text("tintcolor").find('#') == std::string_view::npos) {
            sources_.context.warn(layer.remark(fmt::format(
                "the tint \"{}\" has no '#', so it is ignored, as it is by Tiled", layer.text("tintcolor"))));
            return colors::white;
        }
        return tint.value_or(colors::white);
    }

    void warn_of_undrawn(const Element& element, const MapLayer& layer) const {
        const auto warn = [&](std::string_view what) {
            sources_.context.warn(element.remark(fmt::format("the layer \"{}\" has {}", layer.name, what)));
        };
        if (std::ranges::any_of(layer.objects,
                                [](const MapObject& one) { return one.text && one.visible; })) {
            warn("text objects, which are not drawn");
        }
        if (!blend_of(element)) {
            warn(fmt::format("the blend mode \"{}\", and is drawn as \"normal\"", element.text("mode")));
        }
    }

    /// Artists keep sketches on hidden layers, and do not ship their files.
    void read_image(const Element& element, MapLayer& layer, bool shown) {
        if (element.text("offsetx").empty() && element.text("offsety").empty()) {
            layer.offset = {element.number("x", 0), element.number("y", 0)}; // Before Tiled 0.15.
        }
        layer.repeat_x = element.flag("repeatx", false);
        layer.repeat_y = element.flag("repeaty", false);
        const Element* image = element.child("image");
        if (image == nullptr || (image->text("source").empty() && image->children.empty())) {
            return;
        }
        try {
            const TextureId texture = sources_.texture(*image);
            layer.pictures.push_back({.texture = texture,
                                      .size = sources_.context.resources.size(texture).vec(),
                                      .pivot = {0, 0}});
        } catch (const Error& error) {
            if (shown) {
                throw;
            }
            sources_.context.warn(fmt::format("{} (its layer is hidden)", error.what()));
        }
    }

    void read_objects(const Element& element, MapLayer& layer) {
        std::vector<std::pair<double, const Element*>> objects;
        layer.top_down = element.choice("draworder", {"topdown", "index"}) == 0;
        for (const Element& child : element.children) {
            if (child.name == "object") {
                const Vec2 at(child.number("x", 0), child.number("y", 0));
                objects.emplace_back(layer.top_down ? geometry_.ground().apply(at).y : 0, &child);
            }
        }
        std::ranges::sort(objects);
        layer.objects.reserve(objects.size());
        for (const auto& [y, object] : objects) {
            give_tile(*object,
                      layer.objects.emplace_back(read_object(*object, geometry_.ground(), sources_)));
        }
    }

    /// None for an object that shows no tile.
    std::optional<MapTile> tile_of(const Element& object) {
        const Element* file = gid_of(object) == 0 ? template_of(object, sources_) : nullptr;
        const std::uint32_t gid = gid_of(file != nullptr ? *file->child("object") : object);
        const std::optional<MapTile> tile = (gid & tile_bits) != 0 ? tilesets_.tile(gid, file) : std::nullopt;
        if (!tile && (gid & tile_bits) != 0) {
            object.fail(
                fmt::format("the object shows the tile {}, which no tileset has in full", gid & tile_bits));
        }
        return tile;
    }

    /// Counts what objects take from their tiles, before any is read.
    void count_inherited(const Element& parent) {
        for (const Element& child : parent.children) {
            if (child.name == "group" || child.name == "objectgroup") {
                count_inherited(child);
            } else if (child.name == "object" && parent.name == "objectgroup") {
                if (const std::optional<MapTile> tile = tile_of(child)) {
                    const TileInfo& info = tilesets_.tilesets().info(tile->id);
                    sources_.expand(child,
                                    footprint(info.properties) + info.type.size() + info.animation.size());
                }
            }
        }
    }

    void give_tile(const Element& element, MapObject& object) {
        std::optional<MapTile> tile = tile_of(element);
        if (!tile) {
            return;
        }
        tile->opacity = object.tile.opacity;
        object.tile = *tile;
        object.slant = {};
        object.pivot = tilesets_.alignment(tile->id).value_or(
            Vec2(orientation() == Orientation::isometric ? 0.5 : 0, 1));
        const Vec2 size = *tilesets_.tilesets().size(tile->id);
        object.size = {object.size.x == 0 ? size.x : object.size.x,
                       object.size.y == 0 ? size.y : object.size.y};
        const TileInfo& info = tilesets_.tilesets().info(tile->id);
        object.type = object.type.empty() ? info.type : object.type;
        inherit(object.properties, info.properties);
    }

    const Element& root_;
    Sources sources_;
    Geometry geometry_;
    MapTilesets tilesets_;
    TileMap map_;
};

} // namespace

TileMap import_map(const Element& root, const MapContext& context) {
    const Geometry geometry(root);
    check_cell_count(root, geometry.options());
    return Importer(root, geometry, context).run();
}

} // namespace diorama::internal::io::tiled
