#pragma once

#include "plan/plan.hpp"

/// These rewrite a finished plan, so every backend shows them alike. Batches that the counters leave out
/// stay as they are.
namespace diorama::plan {

/// Each draw adds the same glow to the pixels it covers, on black.
void show_overdraw(Plan& plan);

/// Each batch is tinted differently from its neighbours.
void show_batches(Plan& plan);

} // namespace diorama::plan
