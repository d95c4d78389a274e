#include "plan/shadings.hpp"

#include "draw/uniform_block.hpp"

namespace diorama::internal::plan {
namespace {

using shader::Given;

std::array<double, 4> numbers_of(Given given, const draw::FrameData& frame, const Givens& givens) {
    switch (given) {
    case Given::time:
        return {frame.time};
    case Given::resolution:
        return {givens.resolution.vec().x, givens.resolution.vec().y, 1, 0};
    case Given::pixel_offset:
        return {givens.pixel_offset.x, givens.pixel_offset.y};
    case Given::pass_index:
        return {static_cast<double>(givens.pass_index)};
    default:
        return {static_cast<double>(givens.step)};
    }
}

} // namespace

std::uint32_t add_shading(Plan& plan, const draw::FrameData& frame, std::uint32_t shading,
                          const Givens& givens) {
    const draw::Shadings& shadings = frame.recorder.shadings;
    const draw::ShadingRecord& record = shadings[shading];
    const shader::Program& program = *record.program;
    const std::span<const std::uint32_t> words = shadings.words(record);
    plan.shadings.push_back({.program = &program,
                             .words = {count(plan.words), static_cast<std::uint32_t>(words.size())},
                             .images = {count(plan.images), count(program.images) - 1},
                             .straight = program.alpha == shader::Alpha::by_use
                                             ? !givens.effect
                                             : program.alpha == shader::Alpha::straight});
    plan.words.insert(plan.words.end(), words.begin(), words.end());
    for (const shader::Uniform& uniform : program.uniforms) {
        if (uniform.given != Given::none) {
            draw::put(uniform, numbers_of(uniform.given, frame, givens),
                      std::span(plan.words).last(words.size()));
        }
    }
    for (std::size_t i = 1; i < program.images.size(); ++i) {
        const draw::Look& look = frame.recorder.looks[shadings.looks(record)[i]];
        if (program.images[i].given != Given::none) {
            plan.images.push_back(givens.image(program.images[i].given));
        } else {
            // A target that is still to be drawn has no picture to give, so it reads as no texture does.
            const bool ready = plan.textures[look.texture].pass != still_to_come;
            plan.images.push_back(ready ? ShaderImage{look.texture, look.x, look.y} : ShaderImage());
        }
    }
    return count(plan.shadings) - 1;
}

} // namespace diorama::internal::plan
