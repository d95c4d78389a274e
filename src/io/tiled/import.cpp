#include "io/tiled/import.hpp"

#include "core/text.hpp"
#include "io/tiled/cells.hpp"
#include "io/tiled/element.hpp"
#include "io/tiled/tilesets.hpp"

#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace diorama::io::tiled {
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

/// The "width" and "height" of a map or a layer.
Size size_in_cells(const Element& element, std::optional<int> width = {}, std::optional<int> height = {}) {
    const Size size{element.whole("width", 1, width), element.whole("height", 1, height)};
    if (size.area() > limits::tile_cells) {
        element.fail(fmt::format("{} x {} is past the limit of 2^28 ({}) tile cells", size.width, size.height,
                                 limits::tile_cells));
    }
    if (std::max(size.width, size.height) > limits::output_side) {
        element.fail(fmt::format("{} x {} is past the limit of {} cells a side", size.width, size.height,
                                 limits::output_side));
    }
    return size;
}

TileGridOptions grid_options(const Element& map) {
    const std::string_view orientation = map.text("orientation");
    if (!orientation.empty() && !core::equal_ignoring_case(orientation, "orthogonal")) {
        map.fail(fmt::format("the map is {:.40}, and only orthogonal maps are drawn", orientation));
    }
    if (map.flag("infinite", false)) {
        map.fail("the map is infinite, and only finite maps are drawn; clear \"Infinite\" in its properties");
    }
    constexpr std::array orders{TileOrder::right_down, TileOrder::right_up, TileOrder::left_down,
                                TileOrder::left_up};
    return {.size = size_in_cells(map),
            .cell_size = {map.whole("tilewidth", 1), map.whole("tileheight", 1)},
            .order = orders[map.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"})]};
}

class Importer {
public:
    Importer(const Element& root, const Context& context)
        : root_(root), context_(context), grid_(grid_options(root)),
          tilesets_(root, grid_.cell_size, context), map_(grid_.size, grid_.cell_size) {}

    TileMap run() && {
        if (const std::int64_t cells = count_cells(root_); cells > limits::tile_cells) {
            root_.fail(fmt::format("the layers have {} cells in all, past the limit of 2^28 ({}) tile cells",
                                   cells, limits::tile_cells));
        }
        add_layers(root_, std::nullopt, true);
        if (Vec2(root_.number("parallaxoriginx", 0), root_.number("parallaxoriginy", 0)) != Vec2()) {
            context_.warn(root_.remark("the map's parallax origin is not used"));
        }
        return std::move(map_);
    }

private:
    [[nodiscard]] Size size_of(const Element& layer) const {
        return size_in_cells(layer, grid_.size.width, grid_.size.height);
    }

    [[nodiscard]] std::int64_t count_cells(const Element& group) const {
        std::int64_t cells = 0;
        for (const Element& child : group.children) {
            if (layer_kind(child) == MapLayerKind::tiles) {
                cells += std::max(size_of(child).area(), grid_.size.area());
            } else if (layer_kind(child) == MapLayerKind::group) {
                cells += count_cells(child);
            }
        }
        return cells;
    }

    void add_layers(const Element& group, std::optional<std::size_t> parent, bool group_shown) {
        for (const Element& element : group.children) {
            const std::optional<MapLayerKind> kind = layer_kind(element);
            if (!kind) {
                continue;
            }
            MapLayer layer{
                .name = std::string(element.text("name")),
                .kind = *kind,
                .parent = parent,
                .tiles = kind == MapLayerKind::tiles ? std::optional(read_tiles(element)) : std::nullopt,
                .visible = element.flag("visible", true),
                .opacity = std::clamp(element.number("opacity", 1), 0.0, 1.0),
                .tint = element.color("tintcolor").value_or(colors::white),
                .offset = {element.number("offsetx", 0), element.number("offsety", 0)},
                .parallax = {element.number("parallaxx", 1), element.number("parallaxy", 1)},
            };
            const bool shown = group_shown && layer.visible;
            if (shown) {
                warn_of_undrawn(element, *kind);
            }
            const std::size_t index = map_.add_layer(std::move(layer));
            if (kind == MapLayerKind::group) {
                add_layers(element, index, shown);
            }
        }
    }

    void warn_of_undrawn(const Element& layer, MapLayerKind kind) const {
        const auto warn = [&](std::string_view what) {
            context_.warn(layer.remark(fmt::format("the layer \"{}\" has {}", layer.text("name"), what)));
        };
        const std::string_view mode = layer.text("mode");
        if (kind == MapLayerKind::objects && layer.child("object") != nullptr) {
            warn("objects, which are not drawn");
        } else if (kind == MapLayerKind::image && layer.child("image") != nullptr) {
            warn("an image, and image layers are not drawn");
        } else if (!mode.empty() && !core::equal_ignoring_case(mode, "normal")) {
            warn(fmt::format("the blend mode \"{}\", and is drawn as \"normal\"", mode));
        }
    }

    TileGrid read_tiles(const Element& layer) {
        const Element* data = layer.child("data");
        if (data == nullptr) {
            layer.fail(fmt::format("the layer \"{}\" has no data", layer.text("name")));
        }
        TileGrid grid(context_.resources, grid_);
        std::unordered_map<std::uint32_t, std::uint32_t> kinds;
        const auto kind_of = [&](std::uint32_t gid, int x, int y) {
            const auto [entry, is_new] = kinds.try_emplace(gid);
            if (is_new) {
                const std::optional<Sprite> sprite = tilesets_.sprite(gid);
                if (!sprite) {
                    data->fail(
                        fmt::format("the cell ({}, {}) of the layer \"{}\" holds the tile {}, which no "
                                    "tileset has",
                                    x, y, layer.text("name"), gid & tile_bits));
                }
                entry->second = grid.add_tile(*sprite);
            }
            return entry->second;
        };
        // Old files can give a layer a place and size of its own. What leaves the map is cut off.
        const auto start = [&](const char* key) {
            return std::min(layer.whole(key, -limits::output_side, 0), limits::output_side);
        };
        const int left = start("x");
        const int top = start("y");
        read_cells(*data, size_of(layer), [&](int y, std::span<std::uint32_t> row) {
            const int width = static_cast<int>(row.size());
            for (int x = 0; x < width; ++x) {
                row[x] = (row[x] & tile_bits) == 0 ? TileGrid::none : kind_of(row[x], x, y);
            }
            const PixelRect part =
                intersection({left, top + y, width, 1}, {0, 0, grid_.size.width, grid_.size.height});
            if (!part.empty()) {
                grid.set(part, row.subspan(part.x - left, part.width));
            }
        });
        return grid;
    }

    const Element& root_;
    const Context& context_;
    TileGridOptions grid_;
    Tilesets tilesets_;
    TileMap map_;
};

} // namespace

TileMap import_map(const std::filesystem::path& path, const Context& context) {
    const Element root = read_element(path, "map");
    return Importer(root, context).run();
}

} // namespace diorama::io::tiled
