#pragma once

#include "plan/plan.hpp"

/// These rewrite a finished plan, so every backend shows them alike. Batches that the counters leave out
/// stay as they are.
namespace diorama::internal::plan {

/// Each draw adds the same glow to the pixels it covers, on black.
void show_overdraw(Plan& plan);

/// Each batch is tinted differently from its neighbours.
void show_batches(Plan& plan);

/// These two need a plan in which every lit batch has a Lighting.
void show_light(Plan& plan);
void show_normals(Plan& plan);

} // namespace diorama::internal::plan
