#include "plan/planner.hpp"

#include "image/premultiply.hpp"

#include <diorama/core/error.hpp>

#include <algorithm>

namespace diorama::plan {
namespace {

Canvas device_canvas(const Viewport& viewport, const PixelRect& clip) {
    return {.scale = viewport.scale(), .corner = viewport.view_to_screen({}), .clip = clip};
}

} // namespace

Plan& Planner::plan(const draw::FrameData& frame) {
    pick_at_.reset();
    make(frame, frame.output.drawn());
    return plan_;
}

const Plan& Planner::plan_for_picking(const draw::FrameData& frame, int x, int y) {
    pick_at_ = Vec2(x + 0.5, y + 0.5);
    make(frame, {x, y, 1, 1});
    return plan_;
}

void Planner::make(const draw::FrameData& frame, const PixelRect& region) {
    if (frame.open_group != draw::no_group) {
        throw Error("the frame has a begin_group() with no end_group()");
    }
    frame_ = &frame;
    const auto clear_each = [](auto&... lists) { (lists.clear(), ...); };
    clear_each(plan_.passes, plan_.batches, plan_.runs, plan_.items, plan_.placements, plan_.stencils,
               plan_.stencil_steps);
    plan_.sprites = plan_.culled = 0;
    culler_.reset();
    grid_.reset();
    bind_textures();

    const Viewport main(frame.output, frame.view,
                        frame.stack.empty() ? std::nullopt : std::optional(frame.stack.front()));
    on_grid_ = frame.view.pixel_art && main.scale() > 1;
    if (on_grid_) {
        add_views(main, region);
    }
    batcher_.begin_pass(frame.output.size, region, image::premultiply(frame.view.bars));
    if (on_grid_) {
        grid_.paste_sheets();
    } else {
        add_views(main, region);
    }
    gather(main, Shows::screen, region, 0);
    batcher_.add(list_.entries(), device_canvas(main, region));
}

void Planner::bind_textures() {
    const draw::Bindings& bindings = frame_->bindings;
    const auto sampling = [&](Filter filter) {
        const bool nearest =
            filter == Filter::nearest || (filter == Filter::automatic && frame_->view.pixel_art);
        return nearest ? Sampling::nearest : Sampling::linear;
    };
    plan_.textures.assign(bindings.size(), {});
    for (const std::uint32_t slot : bindings.held()) {
        const draw::Picture& picture = *bindings[slot].picture;
        const Sampler sampler = bindings[slot].sampler;
        plan_.textures[slot] = {.picture = &picture,
                                .min = sampling(sampler.min_filter),
                                .mag = sampling(sampler.mag_filter),
                                .wrap_x = sampler.wrap_x,
                                .wrap_y = sampler.wrap_y,
                                .alone = std::max(picture.size().width, picture.size().height) >
                                         shared_texture_side};
    }
}

/// Each viewport shows its camera's world and the whole view's view space, in one order. What no viewport
/// covers shows view space alone.
void Planner::add_views(const Viewport& main, const PixelRect& region) {
    const View& view = frame_->view;
    const PixelRect visible = intersection(main.view_pixels(), region);
    const std::span<const Camera> stack = frame_->stack;
    if (stack.empty()) {
        add_view(main, Shows::world_and_view, visible, view.background);
        return;
    }
    const auto through = [&](const Camera& camera) { return Viewport(frame_->output, view, camera); };
    const auto topmost_full = std::find_if(stack.rbegin(), stack.rend(), [&](const Camera& camera) {
        return intersection(through(camera).pixels(), visible) == visible;
    });
    if (topmost_full == stack.rend()) {
        add_view(main, Shows::view, visible, view.background);
    }
    for (const Camera& camera :
         stack.last(std::min<std::size_t>(stack.size(), topmost_full - stack.rbegin() + 1))) {
        const Viewport viewport = through(camera);
        add_view(viewport, Shows::world_and_view, intersection(viewport.pixels(), visible),
                 camera.background.value_or(view.background));
    }
}

void Planner::add_view(const Viewport& viewport, Shows shows, const PixelRect& clip, Color background) {
    if (clip.empty()) {
        return;
    }
    // Where sheets are cut, and how a depth layer's standing and lying draws interleave, depend on which
    // draws are left. A region must get the bytes of the whole, so there it is culled as the whole is.
    const bool tilted = viewport.camera() && viewport.camera()->projection == Projection::perspective;
    const PixelRect whole = shows == Shows::view ? viewport.view_pixels()
                                                 : intersection(viewport.pixels(), viewport.view_pixels());
    gather(viewport, shows, tilted || (on_grid_ && !pick_at_) ? whole : clip,
           on_grid_ ? PixelGrid::margin : 0);
    if (on_grid_) {
        grid_.add_sheets(stage_, list_, clip, image::premultiply(background), pick_at_.has_value());
    } else {
        batcher_.fill(clip, image::premultiply(background));
        batcher_.add(list_.entries(), device_canvas(viewport, clip));
    }
}

/// Leaves a stage's draws in `list_`, in order, and the batcher ready for them.
void Planner::gather(const Viewport& viewport, Shows shows, const PixelRect& clip, double margin) {
    stage_.begin(*frame_, viewport, shows, clip, margin);
    list_.clear();
    if (stage_.draws_anything()) {
        plan_.culled += culler_.cull(stage_, plan_.textures, pick_at_, list_);
    }
    orderer_.order(stage_, list_);
    batcher_.begin_stage(stage_, list_, pick_at_ ? std::span<const Entry>() : orderer_.masks());
}

} // namespace diorama::plan
