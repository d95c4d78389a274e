#pragma once

#include <diorama/content/layer_route.hpp>
#include <diorama/core/transform.hpp>
#include <diorama/draw/tile_grid.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

class Frame;

enum class MapLayerKind : std::uint8_t { tiles, objects, image, group };

/// One layer of a map. A group's settings combine with those of the layers in it.
struct MapLayer {
    std::string name; ///< Need not be unique.
    MapLayerKind kind = MapLayerKind::tiles;
    std::optional<std::size_t> parent; ///< The group that it is in, as an index into TileMap::layers().
    std::optional<TileGrid> tiles;     ///< What it draws.
    bool visible = true;
    double opacity = 1;
    Color tint;
    Vec2 offset; ///< In map pixels, y down.
    Vec2 parallax{1, 1};
};

/// Layers of tiles, bottom first. A copy shares the cells until one of the two is edited.
/// In layer names, ASCII case matters only between names that differ in nothing else.
class TileMap {
public:
    /// A map with no cells.
    TileMap() = default;

    /// `size` is in cells, and `cell_size` in map pixels, which are world units before any scaling.
    TileMap(Size size, Vec2 cell_size);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Vec2 cell_size() const { return cell_size_; }

    /// The map's natural picture, in map pixels from its top-left corner, y down: its cells, with each side
    /// grown to a whole pixel by the largest layer offset toward it.
    [[nodiscard]] Rect canvas() const;

    /// Adds a layer on top and returns its index. Throws Error when its parent is not a group of this map.
    std::size_t add_layer(MapLayer layer);

    [[nodiscard]] std::span<const MapLayer> layers() const { return layers_; }
    [[nodiscard]] std::span<MapLayer> layers() { return layers_; }

    [[nodiscard]] bool has_layer(std::string_view name) const;

    /// The lowest layer of that name. An unknown name is an Error that lists the known ones, here and below.
    [[nodiscard]] const MapLayer& layer(std::string_view name) const;
    [[nodiscard]] MapLayer& layer(std::string_view name);

    /// Shows or hides every layer of that name.
    void set_visible(std::string_view name, bool visible);

    /// Shows the named layers, leaves those inside a named group as they are, and hides the rest.
    void show_only(std::span<const std::string> names);

    /// Draws the map with its top-left corner at `place`, upright under View::y_up too. Not counting groups,
    /// the i-th layer goes on `style.layer + i`, unless a route names it or a group around it.
    void draw(Frame& frame, const Affine& place = {}, const Style& style = {.layer = layer::terrain},
              std::span<const LayerRoute> routes = {}) const;

    /// The frame's layer that draw() puts `layers()[index]` on when `style.layer` is `base`.
    [[nodiscard]] std::int32_t frame_layer(std::size_t index, std::int32_t base,
                                           std::span<const LayerRoute> routes = {}) const;

private:
    Size size_;
    Vec2 cell_size_;
    std::vector<MapLayer> layers_;
};

} // namespace diorama
