// Highway compiles this file once for each instruction set, each time in a namespace of its own. The .inl
// files are its parts, and so have no include guards.

#include "cpu/light.hpp"
#include "cpu/stamps.hpp"
#include "cpu/tile.hpp"
#include "image/premultiply.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <numbers>
#include <tuple>
#include <utility>

#include "cpu/kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kernels/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace diorama::internal::cpu::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
/// Fills the spots' colours from the primitive's shader, and drops the lanes that it does not paint. The
/// tile's corner is given on the canvas. It is in shading/vectors.cpp.
void run_shader(const Primitive& primitive, int tile_x, int tile_y, std::span<Spot> spots,
                std::uint32_t* colors, shading::Workspace& workspace);

namespace {
#include "cpu/kernels/colors.inl"

#include "cpu/kernels/blit.inl"
#include "cpu/kernels/cells.inl"
#include "cpu/kernels/coverage.inl"
#include "cpu/kernels/output.inl"
#include "cpu/kernels/sampling.inl"
#include "cpu/kernels/stamps.inl"
#include "cpu/kernels/upright.inl"

#include "cpu/kernels/shading.inl"
#include "cpu/kernels/stretch.inl"

#include "cpu/kernels/light.inl"
#include "cpu/kernels/lit.inl"

#include "cpu/kernels/tile_painter.inl"

void paint_tile(const Tile& tile, Workbench& bench) {
    TilePainter(tile, bench).paint();
}
} // namespace

Kernels kernels(std::string_view name) {
    return {name, paint_tile, cell_width};
}
#endif

} // namespace diorama::internal::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "core/vector_targets.hpp"

namespace diorama::internal::cpu {

std::vector<Kernels> supported_kernels() {
    std::vector<Kernels> found;
    const auto offer = [&, supported = core::vector_targets()](std::int64_t target, std::string_view name,
                                                               Kernels (*make)(std::string_view)) {
        if ((supported & target) != 0 && make != nullptr) {
            found.push_back(make(name));
        }
    };
    offer(HWY_AVX3, "avx512", HWY_CHOOSE_AVX3(kernels));
    offer(HWY_AVX2, "avx2", HWY_CHOOSE_AVX2(kernels));
    offer(HWY_SSE4, "sse4", HWY_CHOOSE_SSE4(kernels));
    offer(HWY_SSSE3, "ssse3", HWY_CHOOSE_SSSE3(kernels));
    offer(HWY_NEON, "neon", HWY_CHOOSE_NEON(kernels));
    return found;
}

} // namespace diorama::internal::cpu
#endif
