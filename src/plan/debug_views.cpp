#include "plan/debug_views.hpp"

#include "image/premultiply.hpp"

#include <array>

namespace diorama::plan {
namespace {

std::span<Run> runs_of(Plan& plan, const Batch& batch) {
    return std::span(plan.runs).subspan(batch.runs.first, batch.runs.count);
}

} // namespace

void show_overdraw(Plan& plan) {
    constexpr std::uint32_t black = 0xff000000;
    // Red fills after 6 draws, green after 13 and blue after 32, so the glow runs through yellow to
    // white.
    constexpr std::uint32_t glow = 0xff08142b;
    for (Pass& pass : plan.passes) {
        pass.clear = black;
    }
    for (Batch& batch : plan.batches) {
        batch.color = black;
        if (batch.draws > 0 || plan.pastes_a_pass(batch)) {
            batch.blend = Blend::additive;
        }
        if (batch.draws > 0) {
            batch.flat = true;
            batch.shading = none;
            for (Run& run : runs_of(plan, batch)) {
                run.tint = glow;
            }
        }
    }
}

void show_batches(Plan& plan) {
    constexpr std::array<std::uint32_t, 7> tints{0xff5555ff, 0xff55ff55, 0xffff8855, 0xff44eeff,
                                                 0xffff55ff, 0xffffff55, 0xff3399ff};
    std::size_t counted = 0;
    for (const Batch& batch : plan.batches) {
        if (batch.draws > 0) {
            const std::uint32_t tint = tints[counted++ % tints.size()];
            for (Run& run : runs_of(plan, batch)) {
                run.tint = image::multiply(run.tint, tint);
            }
        }
    }
}

} // namespace diorama::plan
