#pragma once

#include "io/json.hpp"

#include <diorama/draw/effect.hpp>
#include <diorama/draw/material.hpp>

#include <filesystem>
#include <vector>

namespace diorama {
class Assets;
class Scene;
} // namespace diorama

/// How the scene file spells materials, effects and post passes.
namespace diorama::internal::io {

class References;

bool names_a_built_in(std::string_view text);

/// Throws Error for what a frame would refuse later, so that the message has a place in the file.
class ShadingReader {
public:
    /// `settings` has the file's textures.
    ShadingReader(const Scene& settings, const std::filesystem::path& folder, Assets& assets)
        : settings_(settings), folder_(folder), assets_(assets) {}

    Material material(const Json& object);
    Effect effect(const Json& object);
    std::vector<EffectPass> passes(const Json& list);

private:
    Shader shader(const Json& json);
    TextureId texture(const std::string& text);
    Uniforms uniforms(const Json& owner);
    void add_uniform(const std::string& name, const Json& json, Uniforms& uniforms);

    const Scene& settings_;
    const std::filesystem::path& folder_;
    Assets& assets_;
};

Json write_material(const Material& material, References& references);
Json write_effect(const Effect& effect, References& references);
Json write_passes(const std::vector<EffectPass>& passes, References& references);

} // namespace diorama::internal::io
