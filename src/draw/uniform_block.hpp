#pragma once

#include "shader/program.hpp"

#include <diorama/draw/uniforms.hpp>

#include <span>
#include <string>

/// How the values that a user gives meet the uniforms that a shader declares.
namespace diorama::internal::draw {

/// Why there is no uniform of that name, and which there are.
std::string undeclared(std::string_view name, std::span<const Shader* const> shaders);

/// Writes a value to its uniform in `words`, or to its image in `textures`, which follows Program::images.
/// With empty spans it only checks. Throws Error, with the uniform's name as its place, for a value that is
/// of another type or not finite. False when the shader does not declare it.
bool put(const shader::Slot& shader, const Uniforms::Entry& value, std::span<std::uint32_t> words,
         std::span<TextureId> textures);

/// Writes as many numbers as a uniform has rows.
void put(const shader::Uniform& uniform, const std::array<double, 4>& numbers,
         std::span<std::uint32_t> words);

/// The largest magnitude among the numbers of a uniform's first column.
double magnitude(const shader::Uniform& uniform, std::span<const std::uint32_t> words);

} // namespace diorama::internal::draw
