#include "plan/pixel_grid.hpp"

#include "draw/coverage.hpp"
#include "image/premultiply.hpp"

#include <cmath>

namespace diorama::plan {
namespace {

/// A sheet with more draws than this is taken to fill the view, without looking.
constexpr std::size_t most_draws_measured = 64;

Vec2 glide_of(const Sight& sight) {
    return sight.lens ? sight.lens->glide : Vec2();
}

draw::FrameAxis sheet_axis(int canvas, int start, int size) {
    return {.offset = -start, .size = canvas, .first = start, .last = start + size - 1, .clamp = true};
}

} // namespace

void PixelGrid::add_sheets(const Stage& stage, const DrawList& list, const PixelRect& clip,
                           std::uint32_t background, bool picking) {
    stage_ = &stage;
    list_ = &list;
    clip_ = clip;
    picking_ = picking;
    const std::span<const Entry> entries = list.entries();
    const auto glide = [&](std::size_t i) { return glide_of(stage.sight_of(entries[i].style)); };
    // Only the first sheet has the picture below it. A later one gathers draws of one blend, and is then
    // laid on with that blend, which comes to the same.
    const auto blend = [&](std::size_t i) {
        const Blend own = stage.frame().recorder.styles[entries[i].style].material.blend;
        return own == Blend::opaque ? Blend::alpha : own;
    };
    std::size_t end = 0;
    while (end < entries.size() && glide(end) == glide(0)) {
        ++end;
    }
    add_sheet(entries.first(end), end > 0 ? glide(0) : Vec2(), Blend::alpha, background, true);
    for (std::size_t first = end; first < entries.size(); first = end) {
        while (end < entries.size() && glide(end) == glide(first) && blend(end) == blend(first)) {
            ++end;
        }
        add_sheet(entries.subspan(first, end - first), glide(first), blend(first),
                  blend(first) == Blend::multiply ? image::white : 0, false);
    }
}

void PixelGrid::add_sheet(std::span<const Entry> entries, Vec2 glide, Blend blend, std::uint32_t clear,
                          bool bottom) {
    const Viewport& viewport = stage_->viewport();
    const double scale = viewport.scale();
    const Size size{static_cast<int>(std::ceil(viewport.view_size().x)) + 2 * margin,
                    static_cast<int>(std::ceil(viewport.view_size().y)) + 2 * margin};
    Canvas canvas{
        .corner = Vec2(margin, margin) - glide, .device = false, .clip = {0, 0, size.width, size.height}};
    const Vec2 corner = viewport.view_to_screen(-canvas.corner);

    PixelRect clip = clip_;
    const Rect shown((Rect(clip).min() - corner) / scale, Rect(clip).size() / scale);
    const Vec2 reach = picking_ ? Vec2(0.5, 0.5) - shown.size() / 2 : Vec2(1.5, 1.5);
    const Vec2 lean = picking_ ? Vec2(1, 1) * (1.0 / 256) : Vec2(); // A tie goes to the right or below.
    canvas.clip = draw::covered_pixels(shown.min() - reach + lean, shown.max() + reach + lean, canvas.clip);
    if (!bottom && !picking_ && entries.size() <= most_draws_measured) {
        canvas.clip = painted(entries, canvas);
        clip = draw::covered_pixels(corner + Rect(canvas.clip).min() * scale,
                                    corner + Rect(canvas.clip).max() * scale, clip);
    }
    if (canvas.clip.empty() || clip.empty()) {
        return;
    }
    const Sampling sampling = scale == std::floor(scale) ? Sampling::nearest : Sampling::area;
    plan_->textures.push_back({.pass = static_cast<std::uint32_t>(plan_->passes.size()),
                               .min = sampling,
                               .mag = sampling,
                               .alone = true});
    batcher_->begin_pass(size, canvas.clip, clear);
    batcher_->add(entries, canvas);

    // The quad is always the whole canvas, so that a region of the output samples exactly as the whole does.
    if (sheets_used_ == sheets_.size()) {
        sheets_.emplace_back();
    }
    sheets_[sheets_used_++] = {.quad = {.x_axis = {static_cast<float>(size.width), 0},
                                        .y_axis = {0, static_cast<float>(size.height)},
                                        .color = image::white},
                               .look = {.u_right = static_cast<double>(size.width),
                                        .v_bottom = static_cast<double>(size.height),
                                        .x = sheet_axis(size.width, canvas.clip.x, canvas.clip.width),
                                        .y = sheet_axis(size.height, canvas.clip.y, canvas.clip.height),
                                        .texture = static_cast<std::uint32_t>(plan_->textures.size() - 1)},
                               .placement = rescaled({}, scale, corner),
                               .blend = blend,
                               .clip = clip,
                               .replaces = bottom};
}

/// The part of the canvas's clip that the draws may touch, and an untouched pixel around it to filter with.
PixelRect PixelGrid::painted(std::span<const Entry> entries, const Canvas& canvas) const {
    draw::Bounds around;
    for (const Entry& entry : entries) {
        const Source& source = list_->sources[entry.source];
        const Placement place = batcher_->placement_on(canvas, stage_->sight_of(entry.style), source);
        if (source.whole || place.perspective) {
            return canvas.clip;
        }
        const draw::Quad& quad = list_->quad(entry);
        for (const Corner& point : corners(quad, source.run.looks[quad.look], place)) {
            around.add(Vec2(point.x, point.y));
        }
    }
    return draw::covered_pixels(around.min - Vec2(2, 2), around.max + Vec2(2, 2), canvas.clip);
}

void PixelGrid::paste_sheets() {
    for (std::size_t i = 0; i < sheets_used_; ++i) {
        const Sheet& sheet = sheets_[i];
        if (sheet.replaces) {
            batcher_->fill(sheet.clip, 0);
        }
        batcher_->paste(sheet.quad, sheet.look, sheet.placement, sheet.blend, sheet.clip);
    }
}

} // namespace diorama::plan
