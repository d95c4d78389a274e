#include "vulkan/painter.hpp"

#include "vulkan/retained_runs.hpp"

namespace diorama::internal::vulkan {

bool needs_depth_stencil(const plan::Plan& plan, const plan::Pass& pass) {
    return std::ranges::any_of(pass.batches.of(plan.batches), [](const plan::Batch& batch) {
        return batch.stencil != plan::none || batch.depth != plan::Depth::unused;
    });
}

void Painter::paint(const plan::Pass& pass) {
    stencil_ = plan::none;
    has_depth_ = false;
    bool on_nothing = pass.clear == 0;
    for (const plan::Batch& batch : pass.batches.of(plan_.batches)) {
        paint(batch, std::exchange(on_nothing, false));
    }
}

void Painter::paint(const plan::Batch& batch, bool on_nothing) {
    if (batch.clear_depth && std::exchange(has_depth_, false)) {
        encoder_.clear(VK_IMAGE_ASPECT_DEPTH_BIT);
    }
    if (batch.kind == plan::BatchKind::fill) {
        encoder_.fill(batch.clip, batch.color);
        return;
    }
    const Sheets::Seen& seen = sheets_.seen(&batch - plan_.batches.data());
    if (seen.clip.empty()) {
        return;
    }
    // An effect's quad is all that its pass draws, and so has nothing to blend with.
    const bool replaces = on_nothing && batch.blend == Blend::alpha && plan_.pastes_a_pass(batch) &&
                          batch.runs.count == 1 && plan_.runs[batch.runs.first].items.count == 1;
    const bool paints_color = batch.paints == plan::Paints::color;
    Paint paint{.blend = paints_color ? batch.blend : Blend::opaque,
                .cutoff = batch.cutoff,
                .depth = batch.depth,
                .solid = seen.solid || (replaces && paints_color),
                .paints = batch.paints,
                .shading = batch.flat ? plan::none : batch.shading,
                .light = paints_color && !batch.flat && batch.lighting != plan::none
                             ? &lights_.sent(batch.lighting)
                             : nullptr};
    if (batch.stencil != plan::none) {
        if (batch.stencil != stencil_) {
            build(plan_.stencils[batch.stencil]);
            stencil_ = batch.stencil;
        }
        paint.stencil = batch.outside ? StencilUse::outside : StencilUse::inside;
    }
    has_depth_ = has_depth_ || batch.depth == plan::Depth::write;
    encoder_.set_clip(seen.clip);
    encoder_.set_paint(paint);
    if (batch.kind != plan::BatchKind::retained || !draw_retained(batch, geometry_, encoder_)) {
        stream(batch.runs, batch.flat ? Streamer::Coloring::tint : Streamer::Coloring::textured);
    }
}

void Painter::build(const plan::Stencil& stencil) {
    if (stencil_ != plan::none) {
        encoder_.clear(VK_IMAGE_ASPECT_STENCIL_BIT);
    }
    encoder_.set_clip(encoder_.region());
    for (const plan::StencilStep& step : stencil.steps.of(plan_.stencil_steps)) {
        // A mask drops pixels as an opaque material does, and with no cutoff its texels do not matter.
        const bool by_alpha = step.cutoff > 0;
        encoder_.set_paint({.blend = by_alpha ? Blend::opaque : Blend::alpha,
                            .cutoff = step.cutoff,
                            .stencil = step.intersect ? StencilUse::intersect : StencilUse::unite});
        stream(step.runs, by_alpha ? Streamer::Coloring::textured : Streamer::Coloring::tint);
        if (step.intersect) {
            encoder_.set_paint({.stencil = StencilUse::lower});
            streamer_.cover();
            streamer_.flush();
        }
    }
}

void Painter::stream(plan::Range runs, Streamer::Coloring coloring) {
    for (const plan::Run& run : runs.of(plan_.runs)) {
        streamer_.add(run, coloring);
    }
    streamer_.flush();
}

} // namespace diorama::internal::vulkan
