#include "cpu/shading/bindings.hpp"

#include "cpu/shading/pixel.hpp"
#include "plan/room.hpp"
#include "shader/program.hpp"

#include <algorithm>

namespace diorama::internal::cpu::shading {
namespace {

ImageAxis axis_of(const draw::FrameAxis& frame, Wrap wrap) {
    return {frame.whole(),
            frame.offset - frame.before,
            frame.offset + frame.first,
            frame.offset + frame.last,
            frame.clamp ? Wrap::clamp : wrap,
            frame.bordered};
}

Sampler sampler_of(const plan::ShaderImage& image, const plan::Texture& texture, const Texels& texels,
                   bool straight) {
    if (texels.data == nullptr) {
        // Picking draws no passes, so their pictures are clear to it.
        static constexpr std::array<std::uint32_t, 2 * draw::Picture::slack + 1> clear{};
        return {&clear[draw::Picture::slack], 0, {.size = image.x.whole()}, {.size = image.y.whole()}};
    }
    return {texels.data,
            texels.pitch,
            axis_of(image.x, texture.wrap_x),
            axis_of(image.y, texture.wrap_y),
            texture.mag != plan::Sampling::nearest,
            straight && !image.raw};
}

std::size_t table_words(const shader::Program& program, const Code& code) {
    return 2 * program.images.size() + program.defaults.size() + code.constants.size();
}

} // namespace

const Code& Bindings::code_of(const shader::Program& program) {
    auto found = translations_.find(program.identity);
    if (found == translations_.end()) {
        found =
            translations_.emplace(program.identity, Translation{program.weak_from_this(), translate(program)})
                .first;
    }
    return found->second.code;
}

std::span<const Binding> Bindings::bind(const plan::Plan& plan, std::span<const Texels> texels) {
    std::erase_if(translations_, [](const auto& entry) { return entry.second.program.expired(); });
    const std::span<Binding> bindings = plan::room(bindings_, plan.shadings.size());
    std::size_t word_count = 0;
    std::size_t sampler_count = 0;
    std::size_t scratch_count = 0;
    for (std::size_t i = 0; i < bindings.size(); ++i) {
        const plan::Shading& shading = plan.shadings[i];
        const Code& code = code_of(*shading.program);
        bindings[i] = {.code = &code, .name = shading.program->name, .straight = shading.straight};
        word_count += table_words(*shading.program, code) + code.fixed;
        sampler_count += shading.images.count;
        scratch_count = std::max(scratch_count, scratch_words(code));
    }
    std::uint32_t* words = plan::room(words_, word_count).data();
    Sampler* samplers = plan::room(samplers_, sampler_count).data();
    for (std::size_t i = 0; i < bindings.size(); ++i) {
        const plan::Shading& shading = plan.shadings[i];
        const shader::Program& program = *shading.program;
        Binding& binding = bindings[i];
        binding.scratch = plan::room(scratch_, scratch_count);
        binding.samplers = {samplers, shading.images.count};
        binding.table = {words, table_words(program, *binding.code)};
        std::uint32_t* sizes = words + 2;
        for (const plan::ShaderImage& image : shading.images.of(plan.images)) {
            *samplers++ =
                sampler_of(image, plan.textures[image.texture], texels[image.texture], shading.straight);
            *sizes++ = image.x.whole();
            *sizes++ = image.y.whole();
        }
        words += 2 * program.images.size();
        std::ranges::copy(shading.words.of(plan.words), words);
        words = std::ranges::copy(binding.code->constants, words + program.defaults.size()).out;
        binding.fixed = {words, binding.code->fixed};
        run_prologue(*binding.code, binding.table, {words, binding.code->fixed});
        words += binding.code->fixed;
    }
    return bindings;
}

} // namespace diorama::internal::cpu::shading
