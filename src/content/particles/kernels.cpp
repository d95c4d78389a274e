// Highway compiles this file once for each instruction set, each time in a namespace of its own. The .inl
// files are its parts, and so have no include guards.

#include "content/particles/kernels.hpp"

#include <array>
#include <numbers>

#include "core/vector_options.hpp"
// SSSE3 cannot round.
#define HWY_DISABLED_TARGETS (DIORAMA_UNSIZED_TARGETS | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "content/particles/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace diorama::internal::content::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#include "content/particles/lanes.inl"

#include "content/particles/posing.inl"

} // namespace

Extent fly(Columns& columns, const Flight& flight, double time, std::vector<std::uint32_t>& dead) {
    const auto endless = Set(doubles, draw::Bounds::endless);
    auto left = endless;
    auto top = endless;
    auto right = Neg(endless);
    auto bottom = Neg(endless);
    auto scale = Zero(narrow);
    auto speed = Zero(narrow);
    const Flight step = flight;
    for (std::size_t i = 0; i < columns.count; i += Lanes(narrow)) {
        const auto [offset, velocity] = flown(narrow, columns, i, step);
        StoreU(offset.x, narrow, &columns.x[i]);
        StoreU(offset.y, narrow, &columns.y[i]);
        StoreU(velocity.x, narrow, &columns.velocity_x[i]);
        StoreU(velocity.y, narrow, &columns.velocity_y[i]);
        const auto present = FirstN(narrow, std::min(columns.count - i, Lanes(narrow)));
        const auto alive = And(present, age_at(columns, i, time) <
                                            LoadU(narrow, &columns.lifetime[i]) * Set(narrow, end_of_life));
        std::array<std::uint8_t, 8> died{};
        StoreMaskBits(narrow, AndNot(alive, present), died.data());
        for (unsigned bits = died[0]; bits != 0; bits &= bits - 1) {
            dead.push_back(static_cast<std::uint32_t>(i + hwy::Num0BitsBelowLS1Bit_Nonzero32(bits)));
        }
        const auto counts = PromoteTo(doubles, IfThenElseZero(alive, Set(narrow, 1))) > Zero(doubles);
        const auto x = place(columns.origin_x, i, offset.x);
        const auto y = place(columns.origin_y, i, offset.y);
        left = IfThenElse(And(counts, x < left), x, left);
        top = IfThenElse(And(counts, y < top), y, top);
        right = IfThenElse(And(counts, x > right), x, right);
        bottom = IfThenElse(And(counts, y > bottom), y, bottom);
        scale = Max(scale,
                    IfThenElseZero(alive, length_squared(load(narrow, columns.axis_x, columns.axis_y, i))));
        speed = Max(speed, IfThenElseZero(alive, length_squared(velocity)));
    }
    return {{{GetLane(MinOfLanes(doubles, left)), GetLane(MinOfLanes(doubles, top))},
             {GetLane(MaxOfLanes(doubles, right)), GetLane(MaxOfLanes(doubles, bottom))}},
            GetLane(MaxOfLanes(narrow, scale)),
            GetLane(MaxOfLanes(narrow, speed))};
}

void pose(const Columns& columns, std::size_t first, const Sitting& sitting, draw::Stamps& stamps) {
    stamps.count = std::min(columns.count - first, draw::Stamps::capacity);
    Poser poser(columns, first, sitting, stamps);
    poser.place_and_age();
    poser.turn_and_scale();
    poser.tint();
    poser.choose_frames();
}

} // namespace diorama::internal::content::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "core/vector_targets.hpp"

namespace diorama::internal::content {

std::vector<ParticleKernels> supported_particle_kernels() {
    std::vector<ParticleKernels> found;
    const auto offer = [&, supported = core::vector_targets()](std::int64_t target, ParticleKernels kernels) {
        if ((supported & target) != 0 && kernels.fly != nullptr) {
            found.push_back(kernels);
        }
    };
    offer(HWY_AVX3, {HWY_CHOOSE_AVX3(fly), HWY_CHOOSE_AVX3(pose)});
    offer(HWY_AVX2, {HWY_CHOOSE_AVX2(fly), HWY_CHOOSE_AVX2(pose)});
    offer(HWY_SSE4, {HWY_CHOOSE_SSE4(fly), HWY_CHOOSE_SSE4(pose)});
    offer(HWY_NEON, {HWY_CHOOSE_NEON(fly), HWY_CHOOSE_NEON(pose)});
    found.push_back({HWY_STATIC_DISPATCH(fly), HWY_STATIC_DISPATCH(pose)});
    return found;
}

ParticleKernels& particle_kernels() {
    static ParticleKernels chosen = supported_particle_kernels().front();
    return chosen;
}

Extent fly(Columns& columns, const Flight& flight, double time, std::vector<std::uint32_t>& dead) {
    return particle_kernels().fly(columns, flight, time, dead);
}

void pose(const Columns& columns, std::size_t first, const Sitting& sitting, draw::Stamps& stamps) {
    particle_kernels().pose(columns, first, sitting, stamps);
}

} // namespace diorama::internal::content
#endif
