#include "plan/views.hpp"

#include "draw/coverage.hpp"
#include "image/premultiply.hpp"

#include <algorithm>

namespace diorama::internal::plan {
namespace {

Canvas device_canvas(const Viewport& viewport, const PixelRect& clip) {
    return {.scale = viewport.scale(), .corner = viewport.view_to_screen({}), .clip = clip};
}

/// Adds the up to four rectangles that make `whole` less `hole`.
void subtract(const PixelRect& whole, const PixelRect& hole, std::vector<PixelRect>& rest) {
    const PixelRect cut = intersection(whole, hole);
    if (cut.empty()) {
        rest.push_back(whole);
        return;
    }
    for (const PixelRect& side : {PixelRect{whole.x, whole.y, whole.width, cut.y - whole.y},
                                  {whole.x, cut.y, cut.x - whole.x, cut.height},
                                  {cut.right(), cut.y, whole.right() - cut.right(), cut.height},
                                  {whole.x, cut.bottom(), whole.width, whole.bottom() - cut.bottom()}}) {
        if (!side.empty()) {
            rest.push_back(side);
        }
    }
}

/// The pixels of the grid under some of the view's. What meets the view's edge runs on to that of `region`.
PixelRect on_grid(const Viewport& viewport, const PixelRect& pixels, const PixelRect& region) {
    constexpr double beyond = draw::Bounds::endless;
    const PixelRect view = viewport.view_pixels();
    const Vec2 margin(PixelGrid::margin, PixelGrid::margin);
    const Vec2 min = viewport.screen_to_view(Rect(pixels).min()) + margin;
    const Vec2 max = viewport.screen_to_view(Rect(pixels).max()) + margin;
    return draw::covered_pixels(
        {pixels.x == view.x ? -beyond : min.x, pixels.y == view.y ? -beyond : min.y},
        {pixels.right() == view.right() ? beyond : max.x, pixels.bottom() == view.bottom() ? beyond : max.y},
        region);
}

} // namespace

void Views::reset(std::optional<Vec2> pick_at) {
    pick_at_ = pick_at;
    culler_.reset();
}

/// Each viewport shows its camera's world and the whole view's view space, in one order. What no viewport
/// covers shows view space alone.
void Views::look_at(const Subject& subject) {
    frame_ = subject.frame;
    const Viewport& main = main_.emplace(subject.main());
    const PixelRect view = main.view_pixels();
    const Shows shows = subject.world_only ? Shows::world : Shows::world_and_view;
    panes_.clear();
    panes_.push_back({main, subject.stack.empty() ? shows : Shows::view, subject.view.background, view});
    for (const Camera& camera : subject.stack) {
        const Viewport viewport(subject.output, subject.view, camera);
        panes_.push_back({viewport, shows, camera.background.value_or(subject.view.background),
                          intersection(viewport.pixels(), view)});
    }
}

/// Leaves in `parts_` what no later viewport hides of `clip`.
void Views::find_uncovered(std::size_t pane, const PixelRect& clip) {
    parts_.assign(1, clip);
    for (const Pane& upper : std::span(panes_).subspan(pane + 1)) {
        cut_.clear();
        for (const PixelRect& part : parts_) {
            subtract(part, upper.pixels, cut_);
        }
        parts_.swap(cut_);
    }
}

/// Gathers each viewport that is seen in `region`, and calls add(pane, pixels) for each part of it to draw.
template <class Add>
void Views::for_each_part(const Slice& slice, const PixelRect& region, bool on_grid, Add add) {
    const PixelRect visible = intersection(main_->view_pixels(), region);
    std::size_t first = panes_.size() - 1;
    while (first > 0 && intersection(panes_[first].pixels, visible) != visible) {
        --first;
    }
    for (std::size_t i = first; i < panes_.size(); ++i) {
        const Pane& pane = panes_[i];
        const PixelRect clip = intersection(pane.pixels, visible);
        if (clip.empty()) {
            continue;
        }
        // Where sheets are cut, and how a depth layer's standing and lying draws interleave, depend on which
        // draws are left. A region must get the bytes of the whole, so there it is culled as the whole is.
        const std::optional<Camera>& camera = pane.viewport.camera();
        const bool tilted = camera && camera->projection == Projection::perspective;
        gather(pane.viewport, pane.shows, slice.layers, tilted || (on_grid && !pick_at_) ? pane.pixels : clip,
               on_grid ? PixelGrid::margin : 0);
        // A later viewport's background hides what is under it. Without one, that has to be left out.
        find_uncovered(slice.backgrounds ? panes_.size() - 1 : i, clip);
        for (const PixelRect& part : parts_) {
            add(pane, part);
        }
    }
}

void Views::add(const Slice& slice, const PixelRect& region) {
    for_each_part(slice, region, false, [&](const Pane& pane, const PixelRect& clip) {
        if (slice.backgrounds) {
            batcher_->fill(clip, image::premultiply(pane.background));
        }
        batcher_->add(list_.entries(), device_canvas(pane.viewport, clip));
    });
}

void Views::add_screen(LayerRange layers, const PixelRect& region) {
    gather(*main_, Shows::screen, layers, region, 0);
    batcher_->add(list_.entries(), device_canvas(*main_, region));
}

void Views::add_sheets(const Slice& slice, const PixelRect& region) {
    for_each_part(slice, region, true, [&](const Pane& pane, const PixelRect& clip) {
        grid_->add_sheets(stage_, list_, clip,
                          slice.backgrounds ? std::optional(image::premultiply(pane.background))
                                            : std::nullopt,
                          pick_at_.has_value());
    });
}

void Views::add_on_grid(const Slice& slice, const PixelRect& region, CommonGlide& glide) {
    for_each_part(slice, main_->view_pixels(), true, [&](const Pane& pane, const PixelRect& pixels) {
        const PixelRect clip = on_grid(pane.viewport, pixels, region);
        if (slice.backgrounds) {
            batcher_->fill(clip, image::premultiply(pane.background));
        }
        grid_->add_unshifted(stage_, list_, clip, glide);
    });
}

/// Leaves a stage's draws in `list_`, in order, and the batcher ready for them.
void Views::gather(const Viewport& viewport, Shows shows, LayerRange layers, const PixelRect& clip,
                   double margin) {
    stage_.begin(*frame_, viewport, shows, layers, clip, margin);
    list_.clear();
    if (stage_.draws_anything()) {
        // Each draw has its own depth.
        const bool one_by_one = pick_at_ || batcher_->buffer() == Buffer::depth;
        const std::size_t culled = culler_.cull(stage_, plan_->textures, pick_at_, one_by_one, list_);
        plan_->culled += batcher_->buffer() == Buffer::color ? culled : 0;
    }
    orderer_.order(stage_, list_);
    batcher_->begin_stage(stage_, list_, pick_at_ ? std::span<const Entry>() : orderer_.masks());
}

} // namespace diorama::internal::plan
