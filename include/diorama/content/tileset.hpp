#pragma once

#include <diorama/content/map_object.hpp>
#include <diorama/draw/tile_grid.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace diorama {

/// What a tileset says about one of its tiles.
struct TileInfo {
    std::string type{};                  ///< Tiled's class.
    std::optional<MapPicture> picture{}; ///< In a collection of images.
    std::vector<TileFrame> animation{};  ///< By their numbers in the tileset.
    std::vector<MapObject> shapes{};     ///< For collisions, from the top-left of the unflipped picture.
    std::vector<std::string> tags{};     ///< LDtk's enum values.
    MapProperties properties{};          ///< LDtk's custom data is the string "data".
};

/// A sheet of tiles, numbered row by row from 0, or a collection of images.
struct Tileset {
    std::string name{};
    std::uint32_t first_id = 1; ///< The MapTile::id of its tile 0.
    TextureId texture{};        ///< The sheet; none for a collection.
    Size tile_size{16, 16};
    int margin = 0;           ///< Texels above and to the left of the first tile.
    int spacing = 0;          ///< Texels between tiles.
    Optional<Size> grid{};    ///< Columns and rows; by default, as many as fit whole.
    Vec2 offset{};            ///< Moves each tile, in its own texels.
    bool fit_cell = false;    ///< Draws a tile at its cell's size, not its own.
    bool keep_aspect = false; ///< Centres a tile in a size of another shape, and does not stretch it.
    MapProperties properties{};
    std::map<std::uint32_t, TileInfo> tiles{}; ///< By number; only those that something is said about.
};

/// The tilesets of a map. They do not change, and copies share them.
class Tilesets {
public:
    Tilesets() = default;

    /// Throws Error for a sheet whose measures make no sense. Of two with one `first_id`, the later counts.
    Tilesets(const Resources& resources, std::vector<Tileset> tilesets);

    /// In the order of their ids. Each sheet has its `grid`.
    [[nodiscard]] std::span<const Tileset> all() const;

    /// Null when there is none of that name.
    [[nodiscard]] const Tileset* find(std::string_view name) const;

    /// The tileset that a MapTile::id would be in, or null.
    [[nodiscard]] const Tileset* tileset_of(std::uint32_t id) const;

    /// Empty for a tile that nothing is said about.
    [[nodiscard]] const TileInfo& info(std::uint32_t id) const;

    /// A tile's own size; none when there is no such tile.
    [[nodiscard]] std::optional<Vec2> size(std::uint32_t id) const;

    /// A tile's own picture, filling a box of `size` whose top-left corner is (0, 0), with y down. Throws
    /// Error when there is no such tile.
    [[nodiscard]] Sprite sprite(const MapTile& tile, Vec2 size) const;

    /// The id of the tile whose picture an animated one shows at a time; `id` for any other.
    [[nodiscard]] std::uint32_t shown_at(std::uint32_t id, double seconds) const;

private:
    struct Data;
    std::shared_ptr<const Data> data_;
};

} // namespace diorama
