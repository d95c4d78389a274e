#include "draw/shadings.hpp"

#include "core/place.hpp"
#include "draw/checks.hpp"
#include "draw/recorder.hpp"
#include "draw/uniform_block.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace diorama::internal::draw {
namespace {

using shader::Slot;

void check_uniforms(const Shader& shader, const Uniforms& uniforms) {
    for (const Uniforms::Entry& value : uniforms.entries()) {
        validate(shader, value);
    }
}

void check_shared(const Uniforms::Entry& value, std::span<const EffectPass> passes) {
    bool declared = false;
    for (const EffectPass& pass : passes) {
        // A pass with its own value may declare the name as another type.
        declared = pass.uniforms.find(value.name) != nullptr || put(Slot::of(pass.shader), value, {}, {}) ||
                   declared;
    }
    if (!declared) {
        std::vector<const Shader*> shaders;
        for (const EffectPass& pass : passes) {
            shaders.push_back(&pass.shader);
        }
        throw Error({}, value.name, undeclared(value.name, shaders));
    }
}

} // namespace

void Shadings::clear() {
    records_.clear();
    words_.clear();
    looks_.clear();
}

std::span<const std::uint32_t> Shadings::words(const ShadingRecord& record) const {
    return std::span(words_).subspan(record.first_word, record.program->defaults.size());
}

std::span<const std::uint32_t> Shadings::looks(const ShadingRecord& record) const {
    return std::span(looks_).subspan(record.first_look, record.program->images.size());
}

std::uint32_t Shadings::add(const Shader& shader, const Uniforms& shared, const Uniforms& own,
                            Recorder& recorder) {
    const Slot& slot = Slot::of(shader);
    const shader::Program& program = *slot.program;
    ShadingRecord record{slot.program, words_.size(), looks_.size()};
    words_.insert(words_.end(), program.defaults.begin(), program.defaults.end());
    const std::span<std::uint32_t> block = std::span(words_).subspan(record.first_word);
    std::array<TextureId, shader::most_images + 1> textures{};
    for (const Uniforms::Entry& value : shared.entries()) {
        if (own.find(value.name) == nullptr) {
            put(slot, value, block, textures);
        }
    }
    for (const Uniforms::Entry& value : own.entries()) {
        put(slot, value, block, textures);
    }
    for (std::size_t i = 0; i < program.images.size(); ++i) {
        core::at(program.images[i].name, [&] { looks_.push_back(recorder.whole_texture(textures.at(i))); });
    }
    double growth = program.grow_texels;
    for (const std::uint32_t uniform : program.grow_uniforms) {
        growth += magnitude(program.uniforms[uniform], block);
    }
    record.growth = static_cast<float>(std::ceil(std::min<double>(shader::most_growth, growth)));
    return keep_once(std::move(record));
}

std::uint32_t Shadings::keep_once(ShadingRecord record) {
    std::uint64_t hash = record.program->identity;
    for (const auto list : {words(record), looks(record)}) {
        for (const std::uint32_t word : list) {
            hash = (hash ^ word) * 0x9e3779b97f4a7c15;
            hash ^= hash >> 32;
        }
    }
    std::uint32_t& index = by_hash_[hash % by_hash_.size()];
    if (index < records_.size()) {
        const ShadingRecord& old = records_[index];
        if (old.program->identity == record.program->identity &&
            std::ranges::equal(words(old), words(record)) && std::ranges::equal(looks(old), looks(record))) {
            words_.resize(record.first_word);
            looks_.resize(record.first_look);
            return index;
        }
    }
    index = static_cast<std::uint32_t>(records_.size());
    records_.push_back(std::move(record));
    return index;
}

void validate(const Shader& shader, const Uniforms::Entry& value) {
    core::at("uniforms", [&] {
        if (!shader) {
            throw Error({}, value.name, fmt::format("there is no shader for the uniform \"{}\"", value.name));
        }
        if (!put(Slot::of(shader), value, {}, {})) {
            throw Error({}, value.name, undeclared(value.name, std::array{&shader}));
        }
    });
}

void validate(const Material& material) {
    require_fraction("alpha_cutoff", material.alpha_cutoff);
    check_uniforms(material.shader, material.uniforms);
    if (!material.shader) {
        return;
    }
    const shader::Program& program = *Slot::of(material.shader).program;
    const auto refuse = [&](std::string_view why) {
        throw Error({}, "shader",
                    fmt::format("the shader \"{}\" can be an effect but not a material, as it {}",
                                program.name, why));
    };
    if (program.steps.size() > 1) {
        refuse("takes several steps");
    }
    for (const shader::Image& image : program.images) {
        if (image.read && image.given != shader::Given::none && image.given != shader::Given::own) {
            refuse("reads " + image.name);
        }
    }
}

void validate(const EffectPass& pass) {
    if (!pass.shader) {
        throw Error("a pass needs a shader");
    }
    check_uniforms(pass.shader, pass.uniforms);
}

void validate(const Effect& effect) {
    for (std::size_t i = 0; i < effect.passes.size(); ++i) {
        core::at("passes", [&] { core::at(i, [&] { validate(effect.passes[i]); }); });
    }
    for (const Uniforms::Entry& value : effect.uniforms.entries()) {
        core::at("uniforms", [&] { check_shared(value, effect.passes); });
    }
}

} // namespace diorama::internal::draw
