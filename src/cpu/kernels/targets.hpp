#pragma once

// This goes before Highway's headers, in each file of kernels.

#include "core/vector_options.hpp"

#define HWY_DISABLED_TARGETS DIORAMA_UNSIZED_TARGETS
