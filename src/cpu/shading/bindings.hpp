#pragma once

#include "cpu/primitive.hpp"
#include "cpu/shading/binding.hpp"

#include <memory>
#include <unordered_map>

namespace diorama::internal::cpu::shading {

/// Makes a plan's shadings ready to run. Each program is translated once, and kept while it lives.
class Bindings {
public:
    /// One for each of the plan's shadings, good until the next call. `texels` go with its textures.
    std::span<const Binding> bind(const plan::Plan& plan, std::span<const Texels> texels);

private:
    struct Translation {
        std::weak_ptr<const shader::Program> program;
        Code code;
    };

    const Code& code_of(const shader::Program& program);

    std::unordered_map<std::uint64_t, Translation> translations_;
    std::vector<Binding> bindings_;
    std::vector<Sampler> samplers_;
    std::vector<std::uint32_t> words_;
    std::vector<std::uint32_t> scratch_;
};

} // namespace diorama::internal::cpu::shading
