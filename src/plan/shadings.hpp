#pragma once

#include "draw/frame_data.hpp"
#include "plan/plan.hpp"
#include "shader/program.hpp"

#include <array>

namespace diorama::internal::plan {

/// What a shader is given that the user does not set.
struct Givens {
    Size resolution;
    Vec2 pixel_offset; ///< From the pass's canvas to the pixels that `resolution` counts.
    bool effect = false;
    int pass_index = 0;
    int step = 0;
    std::array<ShaderImage, static_cast<std::size_t>(shader::Given::emission) + 1> images{};

    ShaderImage& image(shader::Given which) { return images[static_cast<std::size_t>(which)]; }
    [[nodiscard]] const ShaderImage& image(shader::Given which) const {
        return images[static_cast<std::size_t>(which)];
    }
};

/// Completes one of a frame's shadings, and adds it to the plan's.
std::uint32_t add_shading(Plan& plan, const draw::FrameData& frame, std::uint32_t shading,
                          const Givens& givens);

} // namespace diorama::internal::plan
