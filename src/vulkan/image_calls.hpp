#pragma once

#include "vulkan/spirv_module.hpp"

#include <array>
#include <map>

namespace diorama::internal::vulkan {

/// The functions of shaders/program.glsl that stand for image instructions.
inline constexpr std::array<std::string_view, 5> image_functions{"image_sample", "image_project",
                                                                 "image_fetch", "image_gather", "image_size"};

/// Rewrites a program's image instructions as calls of image_functions, which it asks the linker for.
/// `images` maps the ids of its sampler2D variables, which are gone, to their places in Program::images.
/// Throws Error for an instruction that has no such function.
void replace_images(SpirvModule& program, const std::map<std::uint32_t, std::uint32_t>& images);

} // namespace diorama::internal::vulkan
