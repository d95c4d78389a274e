#pragma once

// This goes before Highway's headers, in each file of kernels.

// These need vectors whose size is known when compiling; and without real vectors, the reference is as fast.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
