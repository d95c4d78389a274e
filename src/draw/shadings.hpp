#pragma once

#include "draw/records.hpp"

#include <diorama/draw/effect.hpp>
#include <diorama/draw/material.hpp>

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace diorama::internal::shader {
struct Program;
}

namespace diorama::internal::draw {

class Recorder;

/// A shader as it was when it was drawn with, and the values that the user gave it.
struct ShadingRecord {
    std::shared_ptr<const shader::Program> program;
    std::size_t first_word = 0;
    std::size_t first_look = 0;
    float growth = 0; ///< Whole texels by which a sprite's drawn area grows on each side.
};

/// The shaders that a frame draws with. Equal ones are kept once, which is what lets them share a batch.
class Shadings {
public:
    void clear();

    /// Takes from `shared` what the shader declares, and then all of `own`. `recorder` holds the textures.
    std::uint32_t add(const Shader& shader, const Uniforms& shared, const Uniforms& own, Recorder& recorder);

    [[nodiscard]] std::size_t size() const { return records_.size(); }
    [[nodiscard]] const ShadingRecord& operator[](std::size_t index) const { return records_[index]; }

    /// The uniform block.
    [[nodiscard]] std::span<const std::uint32_t> words(const ShadingRecord& record) const;

    /// The recorder's Look of each of the program's images; that of white where none was given.
    [[nodiscard]] std::span<const std::uint32_t> looks(const ShadingRecord& record) const;

private:
    std::uint32_t keep_once(ShadingRecord record);

    std::vector<ShadingRecord> records_;
    std::vector<std::uint32_t> words_;
    std::vector<std::uint32_t> looks_;
    std::array<std::uint32_t, 512> by_hash_{}; ///< A guess, which is checked, so it never needs clearing.
};

/// Each throws Error for what a shader cannot be run with. The place is a key's, as in "uniforms.width".
void validate(const Shader& shader, const Uniforms::Entry& value);
void validate(const Material& material);
void validate(const EffectPass& pass);
void validate(const Effect& effect);

} // namespace diorama::internal::draw
