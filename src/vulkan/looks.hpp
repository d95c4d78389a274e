#pragma once

#include "plan/plan.hpp"
#include "vulkan/shader_data.hpp"

namespace diorama::vulkan {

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
inline constexpr Traits blends = 256; ///< A pixel may be less than opaque.
inline constexpr Traits cuts = 512;   ///< Blend::opaque, or a mask's cutoff. A whole batch has it or not.
/// Untextured. In a call with textures it reads the white texel, which is on the pages.
inline constexpr Traits white = 1024;

constexpr Traits of_color(std::uint32_t color) {
    return color == 0xffffffff ? 0 : color >= 0xff000000 ? tinted : tinted | blends;
}
} // namespace trait

/// What matters of some looks, whatever their texture.
struct LookUse {
    bool leaves_frame = false;
    bool repeats = false;

    void add(const draw::Look& look);
};

/// All but trait::blends.
Traits traits_of(const plan::Texture& texture, const LookUse& use);

shader::Look to_shader(const draw::Look& look);

/// Whole cycles of the look's wrap or period, near `uv`. Taking them off changes nothing, and leaves numbers
/// that floats hold well.
Vec2 whole_cycles(const draw::Look& look, const plan::Texture& texture, Vec2 uv);

/// Whether every texel of the look's frame is opaque.
bool is_solid(const draw::Look& look, const draw::Picture& picture);

} // namespace diorama::vulkan
