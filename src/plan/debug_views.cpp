#include "plan/debug_views.hpp"

#include "image/premultiply.hpp"

#include <algorithm>
#include <array>

namespace diorama::internal::plan {
namespace {

constexpr std::uint32_t backdrop = 0xff000000;

std::span<Run> runs_of(Plan& plan, const Batch& batch) {
    return std::span(plan.runs).subspan(batch.runs.first, batch.runs.count);
}

} // namespace

void show_overdraw(Plan& plan) {
    // Red fills after 6 draws, green after 13 and blue after 32, so the glow runs through yellow to
    // white.
    constexpr std::uint32_t glow = 0xff08142b;
    for (Pass& pass : plan.passes) {
        pass.clear = backdrop;
    }
    for (Batch& batch : plan.batches) {
        batch.color = backdrop;
        if (batch.draws > 0 || plan.pastes_a_pass(batch)) {
            batch.blend = Blend::additive;
        }
        if (batch.draws > 0) {
            batch.flat = true;
            batch.shading = none;
            batch.lighting = none;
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

void show_light(Plan& plan) {
    for (Lighting& lighting : plan.light.lightings) {
        lighting.whiten = 1;
    }
}

void show_normals(Plan& plan) {
    constexpr std::uint8_t half_alpha = 128;
    for (Batch& batch : plan.batches) {
        if (batch.draws > 0) {
            batch.paints = batch.lighting != none ? Paints::normal : Paints::mark;
            batch.lighting = none;
            batch.blend = Blend::alpha;
            batch.cutoff = std::max(batch.cutoff, half_alpha);
            for (Run& run : runs_of(plan, batch)) {
                run.mark = backdrop;
            }
        }
    }
}

} // namespace diorama::internal::plan
