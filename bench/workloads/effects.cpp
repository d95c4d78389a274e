#include "renderers/diorama.hpp"
#include "workloads/discs.hpp"
#include "workloads/workloads.hpp"

#include <diorama/draw/effect.hpp>

namespace diorama::bench {
namespace {

// The files in bench/shaders.
constexpr std::string_view blur_source =
#include "blur.glsl.inc"
    ;
constexpr std::string_view wave_source =
#include "wave.glsl.inc"
    ;
constexpr std::string_view vignette_source =
#include "vignette.glsl.inc"
    ;

} // namespace

/// A blurred layer that fills the screen, 2,000 rippling sprites over it and a vignette, all by a user's
/// shaders. No peer has those, so the CPU backend meets Vulkan.
void effects(Match& match) {
    Discs discs(match);
    const Sprite backdrop{.texture = discs.resources.add_texture(discs.peers.textures[0]),
                          .size = match.screen().vec(),
                          .pivot = {0, 0},
                          .tile_size = discs.peers.textures[0].size().vec(),
                          .layer = layer::background};
    const Shader blur = Shader::compile(blur_source);
    const Effect blurred{{{blur, {{"direction", Vec2(1, 0)}}}, {blur, {{"direction", Vec2(0, 1)}}}}};
    const EffectPass vignette{Shader::compile(vignette_source)};
    const MaterialId wave = discs.resources.add_material({.shader = Shader::compile(wave_source)});
    for (Sprite& kind : discs.kinds) {
        kind.material = wave;
    }
    const std::vector<Instance> instances = discs.instances(discs.scatter(match.count(2'000)));
    const Build build = [&](Frame& frame) {
        frame.draw(backdrop);
        frame.set_effect(layer::background, blurred);
        frame.draw(discs.kinds, instances);
        frame.add_post(vignette);
    };
    enter_cpu(match, discs.frame, build);
    enter_vulkan(match, discs.frame, build);
    match.play([&](int number) { discs.resources.set_uniform(wave, "time", number / 60.0); });
}

} // namespace diorama::bench
