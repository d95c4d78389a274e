#pragma once

#include "draw/retained.hpp"
#include "plan/lighting.hpp"
#include "plan/placement.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace diorama::internal::shader {
struct Program;
}

/// What a backend is told to do: passes of batches of runs, all in their final order.
/// A plan points into its frame, and lasts until that is cleared or the next plan is made.
namespace diorama::internal::plan {

/// Textures up to this many texels a side share atlas pages on a GPU; a larger one is bound on its own.
inline constexpr int shared_texture_side = 1024;

inline constexpr std::uint32_t none = 0xffffffff;

/// While a plan is being made, the `pass` of a target that has not been drawn yet.
inline constexpr std::uint32_t still_to_come = none - 1;

template <class T>
std::uint32_t count(const std::vector<T>& list) {
    return static_cast<std::uint32_t>(list.size());
}

/// A stretch of one of the Plan's lists.
struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    template <class T>
    [[nodiscard]] std::span<const T> of(const std::vector<T>& list) const {
        return std::span<const T>(list).subspan(first, count);
    }
};

enum class Sampling : std::uint8_t {
    nearest,
    linear,
    /// `linear` with each fraction f replaced by clamp((f - 0.5) * pixels per texel + 0.5, 0, 1), which gives
    /// each texel its share of the pixel's area. Only for upright quads, enlarged.
    area,
};

/// A texture as this frame uses it.
struct Texture {
    const draw::Picture* picture = nullptr; ///< Null when `pass` is set, or the frame does not use it.
    std::uint32_t pass = none;              ///< The earlier pass whose picture this is.
    /// `min` applies where a step of one pixel along x or y moves more than one texel (beyond rounding).
    /// Under perspective, the middle of a quad's or triangle's box on the canvas decides for all of it.
    Sampling min = Sampling::linear;
    Sampling mag = Sampling::linear;
    Wrap wrap_x = Wrap::clamp;
    Wrap wrap_y = Wrap::clamp;
    bool alone = false; ///< Too large for an atlas page, or a pass's picture.
    /// Its maps, in Plan::textures: pictures of the same size and sampling, and so `alone` only if it is.
    std::uint32_t normal = none;
    std::uint32_t emission = none;
};

/// One of a shader's images: a frame of a texture, which is the whole texture to the shader.
struct ShaderImage {
    std::uint32_t texture = 0; ///< In Plan::textures. It is sampled with that texture's `mag` and wraps.
    draw::FrameAxis x;
    draw::FrameAxis y;
    bool raw = false; ///< It holds data and not colours, so it is never made straight.
};

/// A shader, with the values to run it with. It replaces "texture times colour"; all after that is the same.
///
/// Its first image is the frame of each draw's Look, sampled as the draw would be. A pixel in a gap between
/// copies is dropped before the shader runs. Derivatives are taken in squares of 2 x 2 canvas pixels.
struct Shading {
    const shader::Program* program = nullptr;
    Range words;  ///< In Plan::words: its uniform block.
    Range images; ///< In Plan::images: one for each of the program's images after the first.
    /// The colour and what it reads, after filtering, are divided by their alpha. Its result is held to
    /// 0 to 1, with 0 for NaN, and then multiplied by its alpha if this is set, or else held to its alpha.
    bool straight = true;
};

/// What a batch writes. All but `color` ignore the blend and the light, and replace each pixel where the
/// draw's alpha byte, after any shader, is at least the batch's cutoff.
enum class Paints : std::uint8_t {
    color,
    mark,     ///< The run's `mark`.
    normal,   ///< n * 0.5 + 0.5 at alpha 1, with x to the right and y up the canvas.
    emission, ///< The emission map's colour, at alpha 1.
};

enum class RunKind : std::uint8_t {
    quads,  ///< quads[i] for each i in `items`.
    tiles,  ///< The tiles in `cells` of `grid`, as GridData::for_each_tile gives them.
    mesh,   ///< `indices` into `vertices`, at height `z`, showing looks[0].
    copies, ///< The stretch `items` of `copies`, each of its kind in `kinds`. A few may be out of view.
};

/// Consecutive draws from one source, under one placement.
struct Run {
    RunKind kind = RunKind::quads;
    std::uint32_t placement = 0;
    /// Premultiplied. It multiplies each quad's or vertex's colour, rounding to bytes, before the texture.
    std::uint32_t tint = 0xffffffff;
    /// Added to the bits of the float nearness before the depth test, to settle equal depths.
    std::uint32_t depth_bias = 0;
    Vec4 custom;            ///< For a shader; zero without one.
    std::uint32_t mark = 0; ///< For Paints::mark. It need not be a premultiplied colour.
    const draw::Look* looks = nullptr;
    /// For picking: the frame's quad that stands for the whole run, unless `quads` are the frame's own.
    /// A run with this and no items is a hit area that holds the point.
    std::uint32_t marker = none;

    const draw::Quad* quads = nullptr;
    Range items;
    const draw::ChunkData* chunk = nullptr; ///< Set when `quads` is a chunk's.

    const draw::Copy* copies = nullptr;
    std::span<const draw::Quad> kinds;

    const draw::GridData* grid = nullptr;
    PixelRect cells;

    std::span<const draw::MeshVertex> vertices;
    std::span<const std::uint32_t> indices;
    double z = 0;
    const draw::MeshData* mesh = nullptr; ///< Set when the triangles are retained.
};

/// One shape of a stencil: the pixels of its runs' quads whose alpha byte is at least `cutoff`.
struct StencilStep {
    Range runs;
    std::uint8_t cutoff = 0;
    bool intersect = false; ///< With the steps before it; otherwise it is united with them.
};

/// The pixels that a combination of masks lets through. It starts empty, and belongs to one pass.
/// Its steps follow those of the stencil before it, or are those and some more.
struct Stencil {
    Range steps;
};

enum class BatchKind : std::uint8_t {
    sprites,   ///< Runs of quads from any sources, which a GPU is sent anew each frame.
    triangles, ///< Runs of meshes that are not retained.
    retained,  ///< One run of a chunk, a grid or a Mesh, which a GPU draws from its own copy.
    fill,      ///< No runs: every pixel in `clip` is replaced by `color`.
};

/// Depth is nearness as a float, 0 where empty. A pixel passes when it is at least what is there.
/// Only batches under perspective use it: elsewhere, sorting gives the same picture.
enum class Depth : std::uint8_t { unused, test, write };

/// What a GPU can draw with one call.
struct Batch {
    BatchKind kind = BatchKind::sprites;
    Range runs;
    PixelRect clip; ///< On the canvas; never empty, and within the pass's region.
    Blend blend = Blend::alpha;
    std::uint8_t cutoff = 0; ///< Pixels whose alpha byte is under this are dropped.
    Paints paints = Paints::color;
    std::uint32_t shading = none;
    std::uint32_t lighting = none;     ///< In LightLists::lightings. It is ignored unless it paints colour.
    std::uint32_t lone_texture = none; ///< The one `alone` texture that its draws may use besides the pages.
    std::uint32_t stencil = none;
    bool outside = false; ///< Keep the pixels that the stencil does not hold.
    Depth depth = Depth::unused;
    bool clear_depth = false; ///< Empty the whole pass's depth first.
    bool perspective = false; ///< True of all its placements or of none.
    bool flat = false;        ///< Ignore textures and colours: every covered pixel gets its run's tint.
    std::uint32_t color = 0;  ///< For `fill`; premultiplied.

    std::size_t draws = 0; ///< 0 for what the counters leave out: fills, composites and instruments.
    std::int32_t layer = 0;
    std::string_view ended;
};

/// Fills one picture. The last pass's is the output; each other is read by later passes as a Texture.
struct Pass {
    Size canvas;             ///< The whole picture, which placements and clips are measured in.
    PixelRect region;        ///< The part of it to make. A Look that reads the pass measures from its corner.
    std::uint32_t clear = 0; ///< Premultiplied.
    Range batches;
    Range stencils; ///< Those that its batches use.
};

struct Plan {
    std::vector<Pass> passes;
    std::vector<Batch> batches;
    std::vector<Run> runs;
    std::vector<std::uint32_t> items;
    std::vector<Placement> placements;
    std::vector<Stencil> stencils;
    std::vector<StencilStep> stencil_steps;
    std::vector<Texture> textures; ///< By Look::texture.
    std::vector<Shading> shadings;
    std::vector<std::uint32_t> words;
    std::vector<ShaderImage> images;
    LightLists light;

    std::size_t sprites = 0;
    std::size_t culled = 0;

    /// Empties it, and keeps the memory.
    void clear() {
        const auto clear_each = [](auto&... lists) { (lists.clear(), ...); };
        clear_each(passes, batches, runs, items, placements, stencils, stencil_steps, textures, shadings,
                   words, images);
        sprites = culled = 0;
    }

    /// Whether a batch lays an earlier pass's picture on its own.
    [[nodiscard]] bool pastes_a_pass(const Batch& batch) const {
        return batch.draws == 0 && batch.lone_texture != none && textures[batch.lone_texture].pass != none;
    }

    /// Calls visit(quad, look) for each quad, copy or tile of a run, in order.
    template <class Visit>
    void for_each_quad(const Run& run, Visit&& visit) const {
        if (run.kind == RunKind::tiles) {
            run.grid->for_each_tile(
                run.cells, [&](const draw::Quad& quad, int, int) { visit(quad, run.looks[quad.look]); });
            return;
        }
        if (run.kind == RunKind::copies) {
            for (const draw::Copy& copy : std::span(run.copies + run.items.first, run.items.count)) {
                const draw::Quad& kind = run.kinds[copy.kind];
                visit(copy.of(kind), run.looks[kind.look]);
            }
            return;
        }
        const std::span<const std::uint32_t> order = run.items.of(items);
        for (std::size_t i = 0; i < order.size(); ++i) {
            // Sorted quads are scattered, and each would otherwise be waited for.
            const draw::Quad& later = run.quads[order[i + 12 < order.size() ? i + 12 : i]];
            __builtin_prefetch(&later.x);
            __builtin_prefetch(&later.facing);
            visit(run.quads[order[i]], run.looks[run.quads[order[i]].look]);
        }
    }
};

} // namespace diorama::internal::plan
