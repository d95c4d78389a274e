#pragma once

#include "io/tiled/element.hpp"
#include "io/tiled/import.hpp"

#include <cstdint>
#include <map>
#include <memory>

namespace diorama::io::tiled {

/// The bits of a cell that number its tile. The four above them are flags.
inline constexpr std::uint32_t tile_bits = 0x0fffffff;

/// The tilesets of a map, which must outlive them. A file is read when a tile first needs it, so one that
/// draws nothing costs nothing and may be missing.
class Tilesets {
public:
    Tilesets(const Element& map, Vec2 cell_size, const Context& context);
    ~Tilesets();

    /// What a cell shows, placed as TileGrid::add_tile() takes it; none when no tileset has that tile.
    std::optional<Sprite> sprite(std::uint32_t gid);

private:
    class Tileset;

    struct Entry {
        const Element* element = nullptr;
        std::unique_ptr<Tileset> loaded;
    };

    Vec2 cell_size_;
    const Context& context_;
    std::map<std::uint32_t, Entry> by_first_gid_;
};

} // namespace diorama::io::tiled
