#pragma once

#include "io/tiled/sources.hpp"

#include <diorama/content/tileset.hpp>
#include <diorama/core/error.hpp>

#include <cstdint>
#include <map>

namespace diorama::internal::io::tiled {

/// The bits of a cell that number its tile. The four above them are flags.
inline constexpr std::uint32_t tile_bits = 0x0fffffff;

/// The tilesets of a map and of its templates. One that cannot be loaded is an Error only when a tile of it
/// is asked for.
class MapTilesets {
public:
    MapTilesets(const Element& map, bool hexagonal, Sources& sources);

    [[nodiscard]] const Tilesets& tilesets() const { return tilesets_; }

    /// What a number in the map, or in one of its templates, shows. None when no tileset has that tile.
    [[nodiscard]] std::optional<MapTile> tile(std::uint32_t gid, const Element* in_template = nullptr) const;

    /// The fraction of a tile object's size that sits at its position, if its tileset says.
    [[nodiscard]] std::optional<Vec2> alignment(std::uint32_t id) const;

    /// Logs what could not be loaded and was not needed.
    void warn_of_failures() const;

private:
    struct Entry {
        std::optional<Vec2> alignment;
        std::optional<Error> failure; ///< The first, of the tileset or of one of its images.
        std::map<std::uint32_t, Error> failed_tiles;
        bool loaded = false;
    };

    void count(const Element& entry);
    void add(const Element& entry, std::uint32_t first_id);
    void add_those_of_templates(const Element& parent);
    Tileset read(const Element& element, Entry& entry);
    TileInfo read_tile(const Element& tile, const Element* grid, int tile_height, Entry& entry);
    void require(std::uint32_t id) const;

    Sources& sources_;
    bool hexagonal_;
    std::vector<Tileset> read_;
    std::map<std::uint32_t, Entry> entries_;                 ///< By first id.
    std::map<std::filesystem::path, std::uint32_t> by_file_; ///< First ids.
    std::uint64_t next_id_ = tile_bits + 1;                  ///< For a tileset that only templates name.
    std::map<const Element*, std::size_t> weights_; ///< Of tilesets, with the templates of their shapes.
    Tilesets tilesets_;
};

} // namespace diorama::internal::io::tiled
