#pragma once

#include "io/aseprite/blend.hpp"
#include "io/sheets/draft.hpp"

#include <array>

namespace diorama::internal::io::aseprite {

using Palette = std::array<Pixel, 256>;

/// Rows of pixels or of tile numbers, as they are in the file.
struct Block {
    std::string_view bytes;
    bool compressed = true;
    std::size_t length = 0; ///< In bytes, once it is not.
    std::size_t offset = 0; ///< In the file.
};

struct Layer {
    enum class Kind : std::uint8_t { image, group, tilemap, unknown };

    std::string name;
    Kind kind = Kind::image;
    bool visible = true;
    bool background = false;
    bool reference = false;
    BlendMode mode = BlendMode::normal;
    int opacity = 255;
    std::uint32_t tileset = 0;
    std::optional<std::size_t> parent; ///< Always an earlier layer.
};

/// Which bits of a tile's number mean what.
struct TileBits {
    int bytes = 4;
    std::uint32_t index = 0;
    std::uint32_t flip_x = 0;
    std::uint32_t flip_y = 0;
    std::uint32_t flip_diagonal = 0;
};

struct Cel {
    int x = 0;
    int y = 0;
    int opacity = 255;
    int z_index = 0;
    Size size;             ///< In pixels, or in tiles.
    std::size_t block = 0; ///< Linked cels share one.
    std::optional<TileBits> tiles;
};

struct Tileset {
    Size tile;
    std::uint32_t count = 0;
    bool first_is_empty = true;
    std::optional<std::size_t> block; ///< The tiles, one under another; none when they are in another file.
};

struct Frame {
    int milliseconds = 100;
    std::size_t palette = 0;
    std::map<std::size_t, Cel> cels; ///< By layer.
};

/// An Aseprite file, which points into its bytes.
struct File {
    Size size;
    int pixel_bytes = 4; ///< 4 for RGBA, 2 for grey, 1 for indexed.
    std::uint8_t clear_index = 0;
    bool groups_blend = false; ///< A group is drawn by itself, and then blended as a layer is.
    std::vector<Layer> layers;
    std::vector<Frame> frames;
    std::vector<Palette> palettes{Palette{}};
    std::map<std::uint32_t, Tileset> tilesets;
    std::vector<Block> blocks;
    std::vector<Tag> tags;
    std::vector<KeyedSlice> slices;
};

/// Decompresses nothing. Errors and warnings go through `draft`.
File parse(std::string_view bytes, const SheetDraft& draft);

/// Flattens each frame. Refuses one that would take too much memory or time before it starts.
std::vector<Image> flatten(const File& file, SheetDraft& draft);

/// An unsigned number of up to four bytes, low byte first.
constexpr std::uint32_t little_endian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (std::size_t at = bytes.size(); at-- > 0;) {
        value = value << 8 | static_cast<unsigned char>(bytes[at]);
    }
    return value;
}

} // namespace diorama::internal::io::aseprite
