#pragma once

#include "cpu/primitive.hpp"
#include "plan/executor.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

/// What the vector kernels are given: one screen tile, and the operations that touch it.
namespace diorama::internal::cpu {

namespace shading {
struct Workspace;
}

/// A tile's pixels stay in the first-level cache, and one word has a bit for each in a row, or for each row.
inline constexpr int tile_side = 64;
inline constexpr int tile_pixels = tile_side * tile_side;

/// The most 32-bit lanes that a kernel uses.
inline constexpr int most_lanes = 16;

/// What the operations of one batch, or one stencil step, have in common.
struct Mode {
    std::uint8_t cutoff = 0;
    plan::Depth depth = plan::Depth::unused;
    std::uint32_t depth_round = 0; ///< How many times the pass has emptied its depth.
    /// The stencil steps, in the plan, that a batch is clipped by, or that a step is the last of.
    plan::Range steps;
    bool outside = false;
    bool intersect = false; ///< For a step.
    /// How many of those intersect. A tile that has met fewer was missed by one, and so holds nothing from
    /// before it.
    std::uint32_t intersections = 0;
    plan::Paints paints = plan::Paints::color;
    std::uint32_t lighting = plan::none;
};

enum class OpKind : std::uint8_t {
    stencil_step,
    fill,
    blit,
    stamp,   ///< A blit that has a Stamp, and is neither lit nor clipped.
    stretch, ///< A primitive that is an upright rectangle, whose texels `nearest` shows at least a pixel
             ///< wide.
    primitive,
};

/// A small frame made ready for drawing many times: tinted, and with clear texels beside each row.
struct Stamp {
    /// This far on from each texel is the share of the destination that it leaves, as a 15-bit weight in each
    /// half of a word. It is not a multiple of a page, which would have the two compete in the cache.
    static constexpr std::size_t to_weights = (1 << 19) + 512;

    const std::uint32_t* texels;
    const std::uint64_t* ink; ///< As a Picture's, with a swath of empty rows above and below.
    const std::uint64_t* solid;
    int pitch;
};

inline constexpr int swath_rows = 8;

/// The cells of a stamp that can be seen, in a few rows of a tile.
struct Swath {
    std::uintptr_t texels; ///< The address that would go with the first row's first pixel.
    std::uint64_t cells;
    std::uint32_t color;
    std::int16_t skew; ///< The bytes by which a row of the stamp is longer than the tile's.
    std::uint16_t row;
};

struct Swaths {
    const Swath* first;
    const Swath* end;
};

/// One thing to draw.
struct Op {
    // Its box, from the corner of the pass's region.
    std::int16_t left;
    std::int16_t top;
    std::int16_t right;
    std::int16_t bottom;
    // For a blit or a stamp, the texel that the region's corner would show.
    std::int16_t texel_x;
    std::int16_t texel_y;
    std::uint32_t color; ///< For a primitive, its run's mark.
    std::uint32_t mode;
    OpKind kind;
    bool may_hide; ///< Some of its pixels may replace what is under them.
    Blend blend;
    bool solid_rows; ///< For a blit: it is likely to have rows that are opaque from end to end.
    union {
        const draw::Picture* picture;
        const Stamp* stamp;
        const Primitive* primitive;
    };
};

/// A word for each row of a tile, with room for a vector to overhang the last.
using RowBits = std::array<std::uint64_t, tile_side + most_lanes / 2>;

/// Neighbouring pixels of a row that one vector works on.
struct Spot {
    std::uint16_t offset; ///< Of the first, in the tile.
    std::uint16_t lanes;  ///< A bit for each that is drawn.
};

/// The rows and columns of a blit that can be seen, in a tile.
struct BlitPart {
    std::uint64_t blended_rows;
    std::uint64_t copied_rows;
    int left;
    int right;

    [[nodiscard]] bool empty() const { return (blended_rows | copied_rows) == 0; }
};

/// The light on a flat surface over a tile, in 256ths: two channels in each word, with 256 for alpha.
struct LightLevels {
    alignas(64) std::array<std::uint32_t, tile_pixels + most_lanes> red_blue;
    alignas(64) std::array<std::uint32_t, tile_pixels + most_lanes> green_alpha;
};

/// Stands for the class, one for each instruction set, that works out a tile's LightLevels.
struct AnyTileLighter {};

/// The last step of an operation: putting its colours on the tile. It has all that it needs at hand, so
/// that a run of them never waits on a chain of pointers.
struct Stroke {
    void (*paint)(const Stroke& stroke, std::uint32_t* pixels);
    const std::uint32_t* source; ///< A picture's texels, or a place on the shelf.
    std::uint32_t color;
    std::uint32_t lighting; ///< This and `lighter` are set only for a kernel that lights.
    AnyTileLighter* lighter;
    BlitPart part;
    /// For a blit, row y starts at source[first + y * pitch].
    std::int32_t first;
    std::int32_t pitch;
    std::span<const Spot> spots;
    std::uint64_t seen_words; ///< A bit for each word of `unseen_cells` that is not all ones.
    union {
        /// For a stretch, the row of `source` that each row shows.
        std::array<std::uint8_t, tile_side> shelf_rows;
        /// For a blit that is painted cell by cell, a bit for each.
        std::array<std::uint64_t, 8> unseen_cells;
        Swaths swaths;
    };
};

/// What a tile holds after one stencil step.
struct TileStencil {
    std::uint32_t step;
    std::uint32_t intersections;
    RowBits held;
};

/// One thread's memory for painting tiles.
struct Workbench {
    /// Colours that wait to be blended. This many stay in the second-level cache.
    static constexpr int shelf_pixels = 12 * tile_pixels;

    alignas(64) std::array<std::uint32_t, tile_pixels + most_lanes> color;
    alignas(64) std::array<std::uint32_t, tile_pixels> depth;
    alignas(64) std::array<std::uint32_t, shelf_pixels> shelf;
    std::array<Spot, shelf_pixels / 4> spots; ///< One for each vector on the shelf.
    alignas(64) RowBits hidden;
    std::array<Swath, 2048> swaths;
    std::array<LightLevels, 4> light; ///< For the tile's latest Lightings.
    /// The texels of one primitive's maps, a vector for each spot.
    alignas(64) std::array<std::uint32_t, tile_pixels> normals;
    alignas(64) std::array<std::uint32_t, tile_pixels> emissions;
    /// Each has room for one element for each of the tile's operations that could need one.
    std::span<Stroke> strokes;
    std::span<TileStencil> stencils;
    shading::Workspace* shading;
};

struct Tile {
    PixelRect box; ///< From the corner of the pass's region.
    const plan::Pass* pass;
    std::span<const Op* const> ops; ///< Stencil steps, then the rest in drawing order.
    std::span<const Mode> modes;
    plan::Target target;
    const plan::Plan* plan;
    std::span<const Texels> texels; ///< By Look::texture.
    std::uint64_t repeated_rows;    ///< A bit for each that is sure to come out as the one above it.
};

/// The kernels for one instruction set.
struct Kernels {
    std::string_view name;
    void (*paint_tile)(const Tile& tile, Workbench& bench);
    int cell_width; ///< The most pixels that they read or write at once.
};

/// Those that this machine can run, best first.
std::vector<Kernels> supported_kernels();

} // namespace diorama::internal::cpu
