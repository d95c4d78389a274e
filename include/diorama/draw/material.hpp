#pragma once

#include <diorama/draw/blend.hpp>
#include <diorama/draw/uniforms.hpp>
#include <diorama/shader/shader.hpp>

namespace diorama {

/// How a draw's pixels are coloured, and how they meet what is under them. Equal materials share a batch.
struct Material {
    Blend blend = Blend::alpha;
    float alpha_cutoff = 0.5F; ///< For Blend::opaque, from 0 to 1.
    Shader shader{};           ///< None shows the texture times the colour.
    Uniforms uniforms{};

    friend bool operator==(const Material&, const Material&) = default;
};

} // namespace diorama
