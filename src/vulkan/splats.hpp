#pragma once

#include "vulkan/encoder.hpp"

/// The two ways to fill a light map. The encoder has begun it, and its paint has the lighting.
namespace diorama::internal::vulkan {

/// The trait::light_kinds that a light needs, but for masked_lights, which goes by the tile.
Traits kind_of(const plan::Light& light);

/// One quad, whose pixels each add up the lights of their tile.
void splat_all_lights(Traits traits, Encoder& encoder);

/// A quad for each light in each tile, to be added by the blend.
void splat_each_light(const plan::Lighting& lighting, Traits traits, Encoder& encoder);

} // namespace diorama::internal::vulkan
