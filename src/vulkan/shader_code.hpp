#pragma once

#include "vulkan/pipeline_key.hpp"

namespace diorama::internal::vulkan {

/// SPIR-V.
using Code = std::span<const std::uint32_t>;

/// What the build compiled from shaders/ for a kind of draw.
Code vertex_code(const PipelineKey& key);
Code fragment_code(const PipelineKey& key);

} // namespace diorama::internal::vulkan
