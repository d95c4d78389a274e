#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace diorama::internal::shader {
struct Program;
}

namespace diorama::internal::vulkan {

/// The specialisation constant that holds the traits of a program's first image. The others' follow it.
inline constexpr std::uint32_t first_image_constant = 1;

/// Joins a user's program to one of the fragment shaders that include shaders/program.glsl. Its arithmetic is
/// left as it is. The result has been validated; otherwise this throws Error.
std::vector<std::uint32_t> link(std::span<const std::uint32_t> host,
                                const diorama::internal::shader::Program& program);

} // namespace diorama::internal::vulkan
