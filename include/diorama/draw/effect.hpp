#pragma once

#include <diorama/draw/uniforms.hpp>
#include <diorama/shader/shader.hpp>

#include <cstdint>
#include <vector>

namespace diorama {

/// A shader run over a whole picture.
struct EffectPass {
    Shader shader{};
    Uniforms uniforms{};
    bool enabled = true;

    friend bool operator==(const EffectPass&, const EffectPass&) = default;
};

/// The picture that a layer's effect works on.
enum class EffectScope : std::uint8_t {
    below, ///< The layer and all under it, background included.
    layer, ///< The layer alone, drawn on a clear picture; the result is laid over what is under it.
};

/// Passes over a layer, each reading the one before.
struct Effect {
    std::vector<EffectPass> passes{};
    Uniforms uniforms{}; ///< For each pass that declares them, unless it has its own value.
    EffectScope scope = EffectScope::below;

    friend bool operator==(const Effect&, const Effect&) = default;
};

} // namespace diorama
