#pragma once

#include <diorama/scene/component_types.hpp>

/// The tables of what a scene file describes that is not a component. Each lasts as long as the program.
namespace diorama {

const ComponentType& view_table();     ///< Of a View.
const ComponentType& layer_table();    ///< Of a Layer.
const ComponentType& sampler_table();  ///< Of a Sampler.
const ComponentType& material_table(); ///< Of a Material, but for its shader and uniforms.
const ComponentType& effect_table();   ///< Of an Effect, but for its passes and uniforms.
const ComponentType& tween_table();    ///< Of a Tween, but for its keys.

} // namespace diorama
