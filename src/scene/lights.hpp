#pragma once

#include "scene/drawables.hpp"

#include <diorama/draw/caster.hpp>
#include <diorama/draw/light.hpp>
#include <diorama/scene/component_types.hpp>

/// The components `light` and `caster`.
namespace diorama::internal::scene {

ComponentType light_table();
ComponentType caster_table();

void submit(const Light& light, const Submission& to);
void submit(const Caster& caster, const Submission& to);

} // namespace diorama::internal::scene
