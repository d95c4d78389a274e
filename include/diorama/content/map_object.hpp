#pragma once

#include <diorama/content/map_properties.hpp>
#include <diorama/core/transform.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace diorama {

/// A tile of a map's tilesets, and how it is shown. It is swapped, then flipped, then turned, then moved.
struct MapTile {
    std::uint32_t id = 0; ///< Its tileset's `first_id` plus its number there. 0 is no tile.
    bool flip_x = false;
    bool flip_y = false;
    bool flip_diagonal = false; ///< Swaps x with y.
    Angle rotation{};           ///< About its centre.
    Vec2 offset{};              ///< In map pixels.
    double opacity = 1;

    constexpr explicit operator bool() const { return id != 0; }
    friend constexpr bool operator==(const MapTile&, const MapTile&) = default;
};

enum class ObjectShape : std::uint8_t { rect, ellipse, capsule, point, polygon, polyline, text };

/// What a text object says, and in what style.
struct MapText {
    std::string text{};
    std::string font_family = "sans-serif";
    double pixel_size = 16;
    Color color = colors::black;
    Vec2 align{}; ///< 0 is left or top, 0.5 the centre and 1 right or bottom.
    bool wrap = false;
    bool bold = false;
    bool italic = false;
};

/// A Tiled object or an LDtk entity. It is drawn only if it has a `tile`. Lengths are map pixels, y down.
struct MapObject {
    std::string id{}; ///< Tiled's number or LDtk's iid.
    std::string name{};
    std::string type{}; ///< Tiled's class, or LDtk's identifier, which is the name too.
    ObjectShape shape = ObjectShape::rect;
    Vec2 position{}; ///< In its layer, as seen: on an isometric map it has been projected.
    Vec2 size{};
    Vec2 pivot{};               ///< The fraction of the size that sits at the position.
    Angle rotation{};           ///< About the position.
    std::vector<Vec2> points{}; ///< Of a polygon or polyline, from the position.
    Affine slant{};             ///< Lays `size` and `points` on the ground of an isometric or oblique map.
    MapTile tile{};             ///< Fills the size.
    bool visible = true;
    std::optional<MapText> text{};
    std::optional<MapPicture> picture{}; ///< What LDtk shows for the entity.
    std::vector<std::string> tags{};
    MapProperties properties{}; ///< With those of its template and its tile.

    /// Takes `points` and the corners of the size, measured from the position, to the layer.
    [[nodiscard]] Affine place() const;

    /// Its shape as points of the layer. A round one has 32 to a full turn.
    [[nodiscard]] std::vector<Vec2> outline() const;

    /// The upright box around the outline.
    [[nodiscard]] Rect bounds() const;
};

} // namespace diorama
