#include "plan/batcher.hpp"

#include <algorithm>
#include <utility>

// The part of Batcher that turns masks into stencils.
namespace diorama::internal::plan {
namespace {

/// How many of the latest stencils are searched for one to share.
constexpr std::uint32_t stencils_searched = 16;

} // namespace

std::uint32_t Batcher::stencil(std::uint32_t style, std::int16_t order) {
    const MaskReach::Standing standing = reach_.standing(style, order);
    if (std::exchange(last_standing_, standing) == standing) {
        return last_stencil_;
    }
    const std::span<const std::uint32_t> masks = reach_.deciding(standing);
    if (masks.empty()) {
        return last_stencil_ = none;
    }
    const std::uint32_t made = count(plan_->stencils);
    for (std::uint32_t i = made; i > first_stencil_ && made - i < stencils_searched; --i) {
        if (std::ranges::equal(masks, plan_->stencils[i - 1].steps.of(step_markers_))) {
            return last_stencil_ = i - 1;
        }
    }
    // Each mask that joins a chain makes a stencil one step longer than the last, which lends it its steps.
    Range steps{count(plan_->stencil_steps)};
    if (made > first_stencil_) {
        const Range last = plan_->stencils.back().steps;
        if (last.count < masks.size() &&
            std::ranges::equal(masks.first(last.count), last.of(step_markers_))) {
            steps = last;
        }
    }
    for (; steps.count < masks.size(); ++steps.count) {
        add_stencil_step(masks[steps.count], steps.count == 0);
    }
    plan_->stencils.push_back({steps});
    ++plan_->passes.back().stencils.count;
    return last_stencil_ = made;
}

void Batcher::add_stencil_step(std::uint32_t marker, bool first) {
    const draw::FrameData& frame = stage_->frame();
    const draw::Quad& quad = frame.recorder.quads[marker];
    const draw::MaskDraw& shape = frame.masks[quad.look];
    const bool ready =
        shape.count == 0 || !is_to_come(frame.recorder.looks[frame.mask_quads[shape.first].look].texture);
    const std::uint32_t pieces = ready ? shape.count : 0;
    step_markers_.push_back(marker);
    plan_->stencil_steps.push_back({.runs = {count(plan_->runs), 1},
                                    .cutoff = cutoff_byte(shape.mask.alpha_cutoff),
                                    .intersect = !first && shape.mask.combine == MaskCombine::intersect});
    plan_->runs.push_back({.placement = placement(0, stage_->treatments()[quad.style].sight),
                           .looks = frame.recorder.looks.data(),
                           .quads = frame.mask_quads.data(),
                           .items = {count(plan_->items), pieces}});
    for (std::uint32_t i = 0; i < pieces; ++i) {
        plan_->items.push_back(shape.first + i);
    }
}

} // namespace diorama::internal::plan
