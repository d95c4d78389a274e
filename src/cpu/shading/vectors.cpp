// The vector machine. As with kernels.cpp, Highway compiles this file once for each instruction set.

#include "cpu/shading/pixel.hpp"
#include "cpu/shading/workspace.hpp"
#include "cpu/tile.hpp"

#include <diorama/core/limits.hpp>

#include <algorithm>
#include <bit>
#include <functional>
#include <limits>
#include <numbers>
#include <utility>

#include "cpu/kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/shading/vectors.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace diorama::internal::cpu::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
namespace {
#include "cpu/kernels/colors.inl"

namespace machine {
using namespace shading;
using shading::Op;

#include "cpu/shading/lanes.inl"

#define DIORAMA_STEP HWY_INLINE
#include "cpu/shading/arithmetic.inl"
#include "cpu/shading/pixels.inl"
#undef DIORAMA_STEP

#include "cpu/shading/registers.inl"

#include "cpu/shading/images.inl"
#include "cpu/shading/machine.inl"
#include "cpu/shading/patches.inl"
} // namespace machine
} // namespace

void run_shader(const Primitive& primitive, int tile_x, int tile_y, std::span<Spot> spots,
                std::uint32_t* colors, shading::Workspace& workspace) {
    if (machine::SpotShader(primitive, tile_x, tile_y, workspace).shade(spots, colors)) {
        return;
    }
    // Only a pixel on its own can tell whether it is past the limit.
    for (Spot& spot : spots) {
        for (unsigned bits = spot.lanes; bits != 0; bits &= bits - 1) {
            const int lane = std::countr_zero(bits);
            const auto color = shading::shade_pixel(primitive, tile_x + spot.offset % tile_side + lane,
                                                    tile_y + spot.offset / tile_side, workspace.words);
            colors[lane] = color.value_or(0);
            spot.lanes ^= static_cast<std::uint16_t>(color ? 0 : 1 << lane);
        }
        colors += lanes;
    }
}
#endif

} // namespace diorama::internal::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
