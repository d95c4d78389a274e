#pragma once

#include "plan/plan.hpp"
#include "vulkan/inks.hpp"
#include "vulkan/shader_data.hpp"

namespace diorama::internal::vulkan {

/// What a draw needs of its pipeline, as bits. A pipeline with more of them draws the same, only slower.
using Traits = std::uint32_t;

namespace trait {
inline constexpr Traits from_pages = 1;
inline constexpr Traits from_lone = 2;
inline constexpr Traits nearest = 4; ///< Shifted by a plan::Sampling, it gives these three.
inline constexpr Traits linear = 8;
inline constexpr Traits area = 16;
inline constexpr Traits wraps = 32;   ///< A texel index may wrap around the frame.
inline constexpr Traits repeats = 64; ///< The frame is laid again at a period.
inline constexpr Traits tinted = 128; ///< The colour is not white.
/// Each pixel must be kept in its frame. Without this a quad is drawn directly: the vertex shader trims it to
/// its ink and, for `nearest`, moves it to whole pixels, and all that is left for a pixel is one fetch.
inline constexpr Traits clamps = 256;
inline constexpr Traits cuts = 512;         ///< Blend::opaque, or a mask's cutoff.
inline constexpr Traits blends = 1024;      ///< A pixel may be less than opaque.
inline constexpr Traits white = 2048;       ///< Untextured. Among textured draws it reads the white texel.
inline constexpr Traits borders = 1 << 12;  ///< FrameAxis::bordered.
inline constexpr Traits straight = 1 << 13; ///< A user's program reads straight alpha.
inline constexpr Traits shaded = 1 << 14;   ///< By a user's program.
/// These three stand for the plan::Paints after `color`.
inline constexpr Traits paints_mark = 1 << 15;
inline constexpr Traits paints_normal = 1 << 16;
inline constexpr Traits paints_emission = 1 << 17;

inline constexpr Traits lit = 1 << 18;          ///< With neither of the next two, by the ambient light alone.
inline constexpr Traits lit_by_map = 1 << 19;   ///< A flat pixel finds its light in a light map.
inline constexpr Traits lit_by_tiles = 1 << 20; ///< Any other adds up the lights of its tile.
inline constexpr Traits normal_mapped = 1 << 21;
inline constexpr Traits emissive = 1 << 22;
inline constexpr Traits tilted = 1 << 23;        ///< plan::Lighting::perspective.
inline constexpr Traits whitened = 1 << 24;      ///< plan::Lighting::whiten.
inline constexpr Traits shaped_lights = 1 << 25; ///< A light may have a cone, or a falloff other than 1 or 2.
inline constexpr Traits soft_lights = 1 << 26;
inline constexpr Traits cookie_lights = 1 << 27;
inline constexpr Traits masked_lights = 1 << 28; ///< A light may have a hard shadow.

inline constexpr Traits on_software = 1 << 29; ///< Of all a device's pipelines or of none.

inline constexpr Traits samplings = nearest | linear | area;
inline constexpr Traits textured = from_pages | from_lone;
inline constexpr Traits paints_data = paints_mark | paints_normal | paints_emission;
inline constexpr Traits maps = normal_mapped | emissive;
inline constexpr Traits light_kinds = shaped_lights | soft_lights | cookie_lights | masked_lights;
/// Any of these takes the shaders that are built with RICH.
inline constexpr Traits rich = shaded | paints_data | maps | lit_by_tiles;

constexpr Traits of_color(std::uint32_t color) {
    return color == 0xffffffff ? 0 : color >= 0xff000000 ? tinted : tinted | blends;
}
} // namespace trait

/// What matters of some looks, whatever the sampler. Each flag is set when it holds for any of them.
struct LookUse {
    bool leaves_frame = false;  ///< Where a wrap would apply.
    bool repeats = false;       ///< It has a period.
    bool splits_texels = false; ///< An edge lies inside a texel.
    bool passes_edge = false;   ///< Even trimmed to its ink, it reaches past the texels it may read.
    bool nears_edge = false;    ///< Even trimmed, it comes within a filter's reach of that.
    bool translucent = false;
    bool bordered = false;

    /// The worst, for when the texels or the coordinates are not known.
    [[nodiscard]] LookUse unmeasured() const {
        return {leaves_frame, repeats, true, true, true, true, bordered};
    }

    /// For a user's program, which may read anywhere.
    [[nodiscard]] LookUse shaded() const { return {true, repeats, true, true, true, true, bordered}; }

    void add(const draw::Look& look, const Ink& ink);
};

/// How a quad's texels lie on the screen's pixels.
enum class Fit : std::uint8_t {
    loose,
    blocks, ///< Upright, each a whole number of pixels wide and high, up to largest_block.
    exact,  ///< Each is one pixel, so a filter changes nothing.
};

/// A sampler may round a coordinate to 1/256 of a texel, and a float across a large image is little finer. In
/// a larger block, the outermost pixels would be near enough to the next texel to take it.
inline constexpr int largest_block = 64;

Traits traits_of(const plan::Texture& texture, const LookUse& use, Fit fit);

constexpr Traits white_traits(const LookUse& use) {
    return trait::white | (use.repeats ? trait::repeats : 0) | (use.bordered ? trait::borders : 0);
}

shader::Look to_shader(const draw::Look& look, const Ink& ink);

shader::Extra extra_of(const plan::Run& run, std::uint32_t look);

/// Whether rows of the frame may show again above or below it.
bool cycles_down(const draw::Look& look, const plan::Texture& texture);

/// Whole cycles of the look's wrap or period, near `uv`. Taking them off changes nothing, and leaves numbers
/// that floats hold well.
Vec2 whole_cycles(const draw::Look& look, const plan::Texture& texture, Vec2 uv);

/// The like for an axis that has no cycle, and 0 for one that has: the texel boundary nearest to `uv`.
Vec2 whole_texels(const draw::Look& look, const plan::Texture& texture, Vec2 uv);

} // namespace diorama::internal::vulkan
