#pragma once

// This goes before Highway's headers, in each file of kernels.

// The kernels need vectors whose size is known when compiling.
#define DIORAMA_UNSIZED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

// This turns off Highway's choosing at run time on Arm, where it would ask for AES as well as NEON. Every
// 64-bit Arm has NEON but not all have AES, and GCC could not then inline vectors into the standard library's
// code.
#define TOOLCHAIN_MISS_SYS_AUXV_H
