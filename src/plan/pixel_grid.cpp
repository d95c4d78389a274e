#include "plan/pixel_grid.hpp"

#include "draw/coverage.hpp"
#include "image/premultiply.hpp"
#include "plan/plain_sprites.hpp"

#include <cmath>

namespace diorama::internal::plan {
namespace {

/// A sheet with more draws than this is taken to fill the view, without looking.
constexpr std::size_t most_draws_measured = 64;

Vec2 glide_of(const Sight& sight) {
    return sight.lens ? sight.lens->glide : Vec2();
}

draw::FrameAxis sheet_axis(int canvas, int start, int size) {
    return {.offset = -start, .size = canvas, .first = start, .last = start + size - 1, .clamp = true};
}

Canvas canvas_for(Vec2 glide, const PixelRect& clip) {
    constexpr int margin = PixelGrid::margin;
    return {.corner = Vec2(margin, margin) - glide, .device = false, .clip = clip, .margin = margin};
}

} // namespace

Size PixelGrid::view_size(const Viewport& viewport) {
    return {static_cast<int>(std::ceil(viewport.view_size().x)),
            static_cast<int>(std::ceil(viewport.view_size().y))};
}

Size PixelGrid::canvas_size(const Viewport& viewport) {
    const Size view = view_size(viewport);
    return {view.width + 2 * margin, view.height + 2 * margin};
}

void PixelGrid::add_sheets(const Stage& stage, const DrawList& list, const PixelRect& clip,
                           std::optional<std::uint32_t> background, bool picking) {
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
    while (background && end < entries.size() && glide(end) == glide(0)) {
        ++end;
    }
    if (background) {
        add_sheet(entries.first(end), end > 0 ? glide(0) : Vec2(), Blend::alpha, *background, true);
    }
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
    const Size size = canvas_size(viewport);
    Canvas canvas = canvas_for(glide, {0, 0, size.width, size.height});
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
    if (!picking_) {
        canvas.clip = from_even_corner(canvas.clip);
    }
    batcher_->begin_pass(size, canvas.clip, clear);
    batcher_->add(entries, canvas);
    if (skips_sheets_ && blend == Blend::alpha && skip_sheet(corner, clip, bottom)) {
        return;
    }
    const std::uint32_t texture = enlarged(count(plan_->passes) - 1, scale);

    // The quad is always the whole canvas, so that a region of the output samples exactly as the whole does.
    sheets_.push_back({.look = {.right = size.vec().x,
                                .bottom = size.vec().y,
                                .u_right = size.vec().x,
                                .v_bottom = size.vec().y,
                                .x = sheet_axis(size.width, canvas.clip.x, canvas.clip.width),
                                .y = sheet_axis(size.height, canvas.clip.y, canvas.clip.height),
                                .texture = texture},
                       .placement = rescaled({}, scale, corner),
                       .blend = blend,
                       .clip = clip,
                       .replaces = bottom});
}

/// Puts its sprites in the place of the pass just written, if that changes no pixel.
bool PixelGrid::skip_sheet(Vec2 corner, const PixelRect& clip, bool bottom) {
    const double scale = stage_->viewport().scale();
    const Pass pass = plan_->passes.back();
    PlainSprites found;
    // Blending is not associative to the last bit, so sprites may overlap only where they lie on the bottom.
    if (scale != std::floor(scale) || corner != Vec2(std::floor(corner.x), std::floor(corner.y)) ||
        !found.read(*plan_, pass) || (!bottom && found.overlap()) || found.all().empty()) {
        return false;
    }
    for (const PlainSprite& sprite : found.all()) {
        sheets_.push_back({.look = sprite.look,
                           .placement = rescaled({}, scale, corner),
                           .clip = clip,
                           .replaces = bottom && &sprite == found.all().data(),
                           .clear = pass.clear,
                           .tint = sprite.tint,
                           .draws = 1,
                           .layer = sprite.layer});
    }
    plan_->runs.resize(plan_->batches[pass.batches.first].runs.first);
    plan_->batches.resize(pass.batches.first);
    plan_->passes.pop_back();
    return true;
}

/// A texture that reads a pass, for enlarging it.
std::uint32_t PixelGrid::enlarged(std::uint32_t pass, double scale) {
    const Sampling sampling = scale == std::floor(scale) ? Sampling::nearest : Sampling::area;
    plan_->textures.push_back({.pass = pass, .min = sampling, .mag = sampling, .alone = true});
    return count(plan_->textures) - 1;
}

void PixelGrid::add_picture(const Viewport& viewport, const ShaderImage& image, Vec2 glide,
                            const PixelRect& clip, bool replaces) {
    if (clip.empty()) {
        return;
    }
    const Vec2 end(image.x.size + margin, image.y.size + margin);
    sheets_.push_back({.look = {.left = -margin,
                                .top = -margin,
                                .right = end.x,
                                .bottom = end.y,
                                .u_left = -margin,
                                .v_top = -margin,
                                .u_right = end.x,
                                .v_bottom = end.y,
                                .x = image.x,
                                .y = image.y,
                                .texture = enlarged(plan_->textures[image.texture].pass, viewport.scale())},
                       .placement = rescaled({}, viewport.scale(), viewport.view_to_screen(glide)),
                       .clip = clip,
                       .replaces = replaces});
}

void PixelGrid::add_unshifted(const Stage& stage, const DrawList& list, const PixelRect& clip,
                              CommonGlide& common) {
    // What is out of view counts too, or the gliding would start and stop as things came and went.
    for (const Treatment& treatment : stage.treatments()) {
        if (treatment.drawn) {
            common.add(glide_of(stage.sights()[treatment.sight]));
        }
    }
    const std::span<const Entry> entries = list.entries();
    const auto glide = [&](std::size_t i) { return glide_of(stage.sight_of(entries[i].style)); };
    for (std::size_t first = 0, end = 0; first < entries.size() && !clip.empty(); first = end) {
        while (end < entries.size() && glide(end) == glide(first)) {
            ++end;
        }
        batcher_->add(entries.subspan(first, end - first), canvas_for(glide(first), clip));
    }
}

/// The part of the canvas's clip that the draws may touch, and an untouched pixel around it to filter with.
PixelRect PixelGrid::painted(std::span<const Entry> entries, const Canvas& canvas) const {
    draw::Bounds around;
    for (const Entry& entry : entries) {
        const Source& source = list_->sources[entry.source];
        const Placement place = batcher_->placement_on(canvas, stage_->sight_of(entry.style), source);
        if (source.whole || place.perspective || stage_->frame().recorder.growth(entry.style) > 0) {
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
    for (const Sheet& sheet : sheets_) {
        if (sheet.replaces) {
            batcher_->fill(sheet.clip, sheet.clear);
        }
        batcher_->paste(
            sheet.look, sheet.placement,
            {.clip = sheet.clip, .blend = sheet.blend, .draws = sheet.draws, .layer = sheet.layer},
            sheet.tint);
    }
}

} // namespace diorama::internal::plan
