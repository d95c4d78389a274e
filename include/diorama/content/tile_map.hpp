#pragma once

#include <diorama/content/layer_route.hpp>
#include <diorama/content/tile_layer.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

namespace internal::io {
struct MapSource;
}

enum class MapLayerKind : std::uint8_t { tiles, objects, image, group };

/// One layer of a map. It draws its pictures, then its tiles, then its objects. A group's visibility,
/// opacity, tint, offset and parallax combine with those of the layers in it.
struct MapLayer {
    std::string name{}; ///< Need not be unique.
    MapLayerKind kind = MapLayerKind::tiles;
    std::optional<std::size_t> parent{}; ///< The group that it is in, as an index into TileMap::layers().
    std::optional<TileLayer> tiles{};
    bool visible = true;
    double opacity = 1;
    Color tint{};
    Vec2 offset{}; ///< In map pixels, y down.
    Vec2 parallax{1, 1};
    double scale = 1;                 ///< Of its own pixels, about their (0, 0).
    Blend blend = Blend::alpha;       ///< Unless the map is drawn with another material than the default.
    std::vector<MapObject> objects{}; ///< Bottom first.
    std::vector<Sprite> pictures{};   ///< In its own pixels, y down. Of their style only the colour is used.
    bool repeat_x = false;            ///< Lays each picture side by side, as far as the frame's cameras see.
    bool repeat_y = false;
    std::string type{}; ///< Tiled's class.
    MapProperties properties{};
    bool top_down = false; ///< Its objects were loaded in order of their y, not in that of the file.
};

/// All that a map has besides its layers. Lengths are map pixels from its (0, 0), y down.
struct MapInfo {
    PixelRect cells{}; ///< Of an infinite map, those that its file used.
    CellLayout layout{};
    Rect bounds{}; ///< Around those cells.
    Tilesets tilesets{};
    Vec2 parallax_origin{};                 ///< The camera position at which parallax shifts nothing.
    Color background = colors::transparent; ///< It is not drawn, except as an LDtk level's bottom layer.
    std::string name{};                     ///< An LDtk level's.
    std::string type{};                     ///< Tiled's class.
    Vec3 world_position{};                  ///< An LDtk level's corner in its world; z is its depth.
    MapProperties properties{};
    std::vector<std::string> levels{};          ///< The names of all the levels in an LDtk project.
    std::vector<std::filesystem::path> files{}; ///< Those that loading it read or missed, its own first.
    std::shared_ptr<const internal::io::MapSource> source{}; ///< Keeps its textures in use, for Assets.
};

/// A Tiled map or an LDtk level: layers, bottom first. A copy shares the cells until one of the two is
/// edited. In layer names, case matters only between names that differ in nothing else.
class TileMap {
public:
    /// A map with no cells.
    TileMap() = default;

    /// Orthogonal. `size` is in cells, and `cell_size` in map pixels: world units before any scaling.
    TileMap(Size size, Vec2 cell_size, Tilesets tilesets = {});

    explicit TileMap(MapInfo info);

    [[nodiscard]] const MapInfo& info() const { return info_; }
    [[nodiscard]] MapInfo& info() { return info_; }

    [[nodiscard]] Size size() const { return info_.cells.size(); }
    [[nodiscard]] Vec2 cell_size() const { return info_.layout.cell_size; }

    /// The map's natural picture: its bounds, with each side grown to a whole pixel by the largest layer
    /// offset toward it. An LDtk level's is just its bounds.
    [[nodiscard]] Rect canvas() const;

    /// Adds a layer on top and returns its index. Throws Error when its parent is not a group of this map.
    std::size_t add_layer(MapLayer layer);

    [[nodiscard]] std::span<const MapLayer> layers() const { return layers_; }
    [[nodiscard]] std::span<MapLayer> layers() { return layers_; }

    [[nodiscard]] bool has_layer(std::string_view name) const;

    /// The lowest layer of that name. An unknown name is an Error that lists the known ones, here and below.
    [[nodiscard]] const MapLayer& layer(std::string_view name) const;
    [[nodiscard]] MapLayer& layer(std::string_view name);

    /// The cells of the lowest tile layer of that name.
    [[nodiscard]] const TileLayer& tiles(std::string_view name) const;
    [[nodiscard]] TileLayer& tiles(std::string_view name);

    /// The layers of that name, and all those in a group of that name, as indices.
    [[nodiscard]] std::vector<std::size_t> layers_within(std::string_view name) const;

    /// The lowest object of exactly that name or id, on any layer; null when there is none.
    [[nodiscard]] const MapObject* find_object(std::string_view name) const;
    [[nodiscard]] MapObject* find_object(std::string_view name);
    [[nodiscard]] const MapObject* find_object_by_id(std::string_view id) const;
    [[nodiscard]] MapObject* find_object_by_id(std::string_view id);

    /// The collision shapes of every tile and tile object on layers_within(name), visible or not, placed as
    /// their tiles are drawn. Their outline() and bounds() are in map pixels, y down.
    [[nodiscard]] std::vector<MapObject> tile_shapes(std::string_view name) const;

    /// Shows or hides every layer of that name.
    void set_visible(std::string_view name, bool visible);

    /// Shows the named layers, leaves those inside a named group as they are, and hides the rest.
    void show_only(std::span<const std::string> names);

    /// Whether one of layers() and all the groups around it are visible.
    [[nodiscard]] bool shows(const MapLayer& layer) const;

    /// Takes the pixels of one of layers() to the world, before parallax, for a map drawn at `place`.
    [[nodiscard]] Affine layer_place(const MapLayer& layer, const Affine& place = {},
                                     bool y_up = false) const;

    /// The cell of a tile layer at a world point, and the world point at a cell's centre.
    [[nodiscard]] Cell cell_at(std::string_view name, Vec2 world, const Affine& place = {},
                               bool y_up = false) const;
    [[nodiscard]] Vec2 cell_center(std::string_view name, Cell cell, const Affine& place = {},
                                   bool y_up = false) const;

    /// Draws the map with its (0, 0) at `place`, upright under View::y_up too, and animated by Frame::time().
    /// Not counting groups, the i-th layer goes on `style.layer + i`, unless a route names it or a group
    /// around it. Give the frame its view, layers and cameras first.
    void draw(Frame& frame, const Affine& place = {}, const Style& style = {.layer = layer::terrain},
              std::span<const LayerRoute> routes = {}) const;

    /// The frame's layer that draw() puts `layers()[index]` on when `style.layer` is `base`.
    [[nodiscard]] std::int32_t frame_layer(std::size_t index, std::int32_t base,
                                           std::span<const LayerRoute> routes = {}) const;

private:
    MapInfo info_;
    std::vector<MapLayer> layers_;
};

} // namespace diorama
