#include "cpu/reference.hpp"

#include "cpu/fragment.hpp"
#include "cpu/light.hpp"
#include "cpu/setup.hpp"

#include <algorithm>

namespace diorama::internal::cpu {
namespace {

/// Calls visit(x, y, index in the region) for each pixel of a box.
template <class Visit>
void for_each_pixel(const PixelRect& box, const PixelRect& region, Visit&& visit) {
    for (int y = box.y; y < box.bottom(); ++y) {
        for (int x = box.x; x < box.right(); ++x) {
            visit(x, y, static_cast<std::size_t>(y - region.y) * region.width + (x - region.x));
        }
    }
}

/// What a batch makes of a fragment before the blend.
std::uint32_t source_color(const PassJob& job, const plan::Batch& batch, const plan::Run& run,
                           const Primitive& primitive, std::uint32_t color, int x, int y) {
    switch (batch.paints) {
    case plan::Paints::mark:
        return run.mark;
    case plan::Paints::normal:
        return painted_normal(primitive, x, y);
    case plan::Paints::emission:
        return painted_emission(primitive, x, y);
    default:
        return batch.lighting == plan::none
                   ? color
                   : lit(color, primitive, {job.plan, job.texels, job.plan.light.lightings[batch.lighting]},
                         x, y);
    }
}

/// Calls visit(fragment, index in the region) for each pixel that some runs paint, in order. A stencil's runs
/// have no batch.
template <class Visit>
void for_each_fragment(const PassJob& job, plan::Range runs, const plan::Batch* batch, std::uint8_t cutoff,
                       Visit&& visit) {
    for (const plan::Run& run : runs.of(job.plan.runs)) {
        Setup setup(job.plan, run, job.texels, job.pass.canvas,
                    batch != nullptr ? batch->clip : job.pass.region, batch != nullptr && batch->flat,
                    job.shader_of(batch));
        setup.use_maps_for(batch);
        setup.for_each([&](const Primitive& primitive) {
            for_each_pixel(primitive.box, job.pass.region, [&](int x, int y, std::size_t index) {
                if (auto fragment = fragment_at(primitive, x, y); fragment && paints(*fragment, cutoff)) {
                    if (batch != nullptr) {
                        fragment->color = source_color(job, *batch, run, primitive, fragment->color, x, y);
                    }
                    visit(*fragment, index);
                }
            });
        });
    }
}

} // namespace

void Reference::paint(const PassJob& job) {
    const PixelRect& region = job.pass.region;
    color_.assign(static_cast<std::size_t>(region.size().area()), job.pass.clear);
    std::uint32_t stencil = plan::none;
    for (const plan::Batch& batch : job.pass.batches.of(job.plan.batches)) {
        if (batch.clear_depth) {
            depth_.assign(color_.size(), 0);
        }
        if (batch.stencil != plan::none && batch.stencil != stencil) {
            stencil = batch.stencil;
            make_stencil(job, job.plan.stencils[stencil]);
        }
        paint_batch(job, batch);
    }
    for_each_pixel(region, region, [&](int x, int y, std::size_t index) {
        job.target.pixels[(y - region.y) * job.target.stride + (x - region.x)] =
            job.target.bgra ? swap_red_and_blue(color_[index]) : color_[index];
    });
}

void Reference::paint_batch(const PassJob& job, const plan::Batch& batch) {
    if (batch.kind == plan::BatchKind::fill) {
        for_each_pixel(batch.clip, job.pass.region,
                       [&](int, int, std::size_t i) { color_[i] = batch.color; });
        return;
    }
    for_each_fragment(job, batch.runs, &batch, batch.cutoff, [&](const Fragment& fragment, std::size_t i) {
        if ((batch.stencil != plan::none && stencil_[i] == batch.outside) ||
            (batch.depth != plan::Depth::unused && fragment.depth < depth_[i])) {
            return;
        }
        if (batch.depth == plan::Depth::write) {
            depth_[i] = fragment.depth;
        }
        color_[i] = batch.paints != plan::Paints::color ? fragment.color
                                                        : blend(batch.blend, fragment.color, color_[i]);
    });
}

void Reference::make_stencil(const PassJob& job, const plan::Stencil& stencil) {
    stencil_.assign(color_.size(), false);
    for (const plan::StencilStep& step : stencil.steps.of(job.plan.stencil_steps)) {
        std::vector<bool>& marked = step.intersect ? shape_ : stencil_;
        if (step.intersect) {
            shape_.assign(color_.size(), false);
        }
        for_each_fragment(job, step.runs, nullptr, step.cutoff, [&](const Fragment&, std::size_t i) {
            marked[i] = !step.intersect || stencil_[i];
        });
        if (step.intersect) {
            stencil_.swap(shape_);
        }
    }
}

} // namespace diorama::internal::cpu
