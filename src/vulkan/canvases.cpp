#include "vulkan/canvases.hpp"

#include <algorithm>

namespace diorama::internal::vulkan {
namespace {

/// Calls visit(texture) for at least every texture of a pass that may be another pass's picture.
template <class Visit>
void for_each_input(const plan::Plan& plan, const plan::Pass& pass, Visit&& visit) {
    for (const plan::Batch& batch : pass.batches.of(plan.batches)) {
        if (batch.lone_texture != plan::none) {
            visit(batch.lone_texture);
        }
        if (batch.shading != plan::none) {
            for (const plan::ShaderImage& image : plan.shadings[batch.shading].images.of(plan.images)) {
                visit(image.texture);
            }
        }
    }
    std::uint32_t next_step = 0; // Stencils share their first steps.
    for (const plan::Stencil& stencil : pass.stencils.of(plan.stencils)) {
        for (next_step = std::max(next_step, stencil.steps.first);
             next_step < stencil.steps.first + stencil.steps.count; ++next_step) {
            for (const plan::Run& run : plan.stencil_steps[next_step].runs.of(plan.runs)) {
                plan.for_each_quad(run,
                                   [&](const draw::Quad&, const draw::Look& look) { visit(look.texture); });
            }
        }
    }
}

} // namespace

void Canvases::find_readers(const plan::Plan& plan) {
    last_readers_.resize(plan.passes.size());
    last_readers_[0] = 0;
    for (std::size_t i = 1; i < plan.passes.size(); ++i) {
        last_readers_[i] = i;
        for_each_input(plan, plan.passes[i], [&](std::uint32_t texture) {
            if (const std::uint32_t pass = plan.textures[texture].pass; pass < i) {
                last_readers_[pass] = i;
            }
        });
    }
}

void Canvases::assign(const plan::Plan& plan, Canvas* output, Flight& flight) {
    find_readers(plan);
    pool_.begin(flight);
    by_pass_.assign(plan.passes.size(), output);
    for (std::size_t i = 0; i < plan.passes.size() - (output != nullptr ? 1 : 0); ++i) {
        by_pass_[i] = &pool_.take(plan.passes[i].region.size(), i, last_readers_[i]);
    }
}

} // namespace diorama::internal::vulkan
