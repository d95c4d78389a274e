#pragma once

#include "draw/frame_data.hpp"
#include "plan/plan.hpp"

namespace diorama::internal::plan {

/// How a picture is read in a frame with that view.
Texture texture_of(const draw::Picture& picture, Sampler sampler, const View& view);

/// Adds a binding's normal and emission maps to the plan, for the texture that was made from it.
void add_maps(const draw::Bindings::Binding& binding, std::uint32_t texture, Plan& plan);

} // namespace diorama::internal::plan
