#pragma once

#include "cpu/shading/code.hpp"

#include <diorama/draw/texture.hpp>

#include <string_view>

namespace diorama::internal::cpu::shading {

/// The shader's texel i is the picture's clamp(wrap(i) + offset, first, last).
struct ImageAxis {
    int size = 1;
    int offset = 0;
    int first = 0;
    int last = 0;
    Wrap wrap = Wrap::clamp;
    bool bordered = false; ///< A texel that is not from 0 up to `size` is clear.
};

/// What a shader sees as a texture.
struct Sampler {
    const std::uint32_t* texels = nullptr; ///< With Picture::slack on both ends.
    int pitch = 0;
    ImageAxis x;
    ImageAxis y;
    bool linear = false;
    bool straight = false;
};

/// A plan::Shading, ready to run.
struct Binding {
    const Code* code = nullptr;
    std::string_view name;
    std::span<const std::uint32_t> table;
    std::span<const std::uint32_t> fixed; ///< What the prologue gave.
    std::span<const Sampler> samplers;    ///< For the images after the first.
    std::span<std::uint32_t> scratch;     ///< For shade_pixel(), on the thread that runs the plan.
    bool straight = true;
};

} // namespace diorama::internal::cpu::shading
