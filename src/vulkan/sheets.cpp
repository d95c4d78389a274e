#include "vulkan/sheets.hpp"

#include "draw/bounds.hpp"
#include "draw/coverage.hpp"
#include "vulkan/looks.hpp"

#include <utility>

namespace diorama::internal::vulkan {
namespace {

/// A sheet with more quads than this is not looked into.
constexpr std::int64_t most_quads_measured = 4096;

PixelRect with_rows(PixelRect rect, int top, int bottom) {
    rect.y = top;
    rect.height = std::max(bottom - top, 0);
    return rect;
}

/// For two of one width: the rows of both, and those between.
PixelRect spanning(const PixelRect& a, const PixelRect& b) {
    return a.empty() ? b : b.empty() ? a : with_rows(a, std::min(a.y, b.y), std::max(a.bottom(), b.bottom()));
}

/// For two of one width: both if they touch, or else the taller.
PixelRect joined(const PixelRect& a, const PixelRect& b) {
    if (a.y <= b.bottom() && b.y <= a.bottom()) {
        return spanning(a, b);
    }
    return a.size().area() > b.size().area() ? a : b;
}

/// Carries a strip on sideways with a rectangle that touches it, or else starts a new one.
PixelRect extended(const PixelRect& strip, const PixelRect& next) {
    const int left = std::min(strip.x, next.x);
    const PixelRect both = with_rows({left, 0, std::max(strip.right(), next.right()) - left, 0},
                                     std::max(strip.y, next.y), std::min(strip.bottom(), next.bottom()));
    return next.x <= strip.right() && strip.x <= next.right() && !both.empty() ? both : next;
}

/// Takes rows off the top or bottom of `rect` where `cover` hides them.
PixelRect uncovered(const PixelRect& rect, const PixelRect& cover) {
    if (cover.empty() || cover.x > rect.x || cover.right() < rect.right()) {
        return rect;
    }
    return with_rows(rect, cover.y <= rect.y ? std::max(rect.y, cover.bottom()) : rect.y,
                     cover.bottom() >= rect.bottom() ? std::min(rect.bottom(), cover.y) : rect.bottom());
}

/// A quad on its canvas.
struct Placed {
    const draw::Look& look;
    std::array<plan::Corner, 4> corners;

    [[nodiscard]] bool upright() const {
        return corners[0].y == corners[1].y && corners[0].x == corners[3].x;
    }

    [[nodiscard]] PixelRect pixels(const PixelRect& clip) const {
        draw::Bounds around;
        for (const plan::Corner& corner : corners) {
            around.add(Vec2(corner.x, corner.y));
        }
        return draw::covered_pixels(around.min, around.max, clip);
    }

    /// The pixels of an upright quad that show some rows of its frame, widened by `slack` texels. A first or
    /// last row is clamped outward, and so runs to the quad's edge.
    [[nodiscard]] PixelRect showing(const PixelRect& texels, double slack, const PixelRect& clip) const {
        const auto [least, most] = std::minmax(look.v_top, look.v_bottom);
        const double from = texels.y > look.y.first ? std::max(texels.y - slack, least) : least;
        const double to = texels.bottom() <= look.y.last ? std::min(texels.bottom() + slack, most) : most;
        if (texels.empty() || from >= to) {
            return {};
        }
        const auto y = [&](double v) {
            return std::lerp(corners[0].y, corners[3].y, (v - look.v_top) / (look.v_bottom - look.v_top));
        };
        const PixelRect all = pixels(clip);
        return draw::covered_pixels({all.x, std::min(y(from), y(to))},
                                    {all.right(), std::max(y(from), y(to))}, all);
    }
};

/// Half a texel for the filter, and a little for rounding.
constexpr double filter_slack = 0.625;

bool is_measurable(const plan::Plan& plan, const plan::Pass& pass) {
    std::int64_t quads = 0;
    for (const plan::Batch& batch : pass.batches.of(plan.batches)) {
        for (const plan::Run& run : batch.runs.of(plan.runs)) {
            quads += run.kind == plan::RunKind::mesh ? most_quads_measured + 1
                                                     : run.items.count + run.cells.size().area();
        }
        if (batch.kind == plan::BatchKind::fill || batch.perspective || batch.flat ||
            batch.shading != plan::none || batch.paints != plan::Paints::color) {
            return false;
        }
    }
    return quads <= most_quads_measured;
}

/// Whether a batch lays a pass's picture as it is. A game's own draws of a render target count as draws.
bool is_plain_paste(const plan::Plan& plan, const plan::Batch& batch) {
    return plan.pastes_a_pass(batch) && batch.draws == 0 && batch.blend == Blend::alpha &&
           batch.shading == plan::none && batch.stencil == plan::none &&
           batch.paints == plan::Paints::color && !batch.flat && !batch.perspective &&
           batch.runs.count == 1 && plan.runs[batch.runs.first].items.count == 1;
}

} // namespace

Sheets::Rows Sheets::measure(const plan::Plan& plan, const plan::Pass& pass) {
    const PixelRect& region = pass.region;
    const bool opaque = pass.clear >= 0xff000000;
    if (!is_measurable(plan, pass)) {
        return {region, {}};
    }
    Rows rows{pass.clear != 0 ? region : PixelRect(), opaque ? region : PixelRect()};
    PixelRect strip;
    const auto add = [&](const plan::Batch& batch, const plan::Run& run, const draw::Quad& quad,
                         const draw::Look& look) {
        const plan::Texture& texture = plan.textures[look.texture];
        const Placed placed{look, plan::corners(quad, look, plan.placements[run.placement])};
        const bool rows_known = placed.upright() && texture.picture != nullptr &&
                                look.v_top != look.v_bottom && batch.blend != Blend::opaque &&
                                !cycles_down(look, texture);
        const Ink ink = rows_known ? inks_.find(look, *texture.picture) : Ink();
        const PixelRect inked =
            rows_known ? placed.showing(ink.bounds, filter_slack, batch.clip) : placed.pixels(batch.clip);
        rows.inked = spanning(rows.inked, with_rows(region, inked.y, inked.bottom()));

        const bool covers = batch.blend == Blend::alpha && batch.stencil == plan::none &&
                            look.x.period == 0 && (quad.color & run.tint) >= 0xff000000;
        if (rows_known && covers && !ink.solid_rows.empty()) {
            strip = extended(strip, placed.showing(ink.solid_rows, -filter_slack, batch.clip));
            rows.solid =
                strip.width == region.width ? joined(rows.solid, std::exchange(strip, {})) : rows.solid;
        }
    };
    for (const plan::Batch& batch : pass.batches.of(plan.batches)) {
        for (const plan::Run& run : batch.runs.of(plan.runs)) {
            plan.for_each_quad(
                run, [&](const draw::Quad& quad, const draw::Look& look) { add(batch, run, quad, look); });
        }
    }
    return rows;
}

void Sheets::survey(const plan::Plan& plan) {
    seen_.resize(plan.batches.size());
    PixelRect cover;
    for (std::size_t i = plan.batches.size(); i-- > 0;) {
        const plan::Batch& batch = plan.batches[i];
        Seen& seen = seen_[i] = {batch.clip};
        if (i < plan.passes.back().batches.first || !is_plain_paste(plan, batch)) {
            continue;
        }
        const std::uint32_t pass = plan.textures[batch.lone_texture].pass;
        const plan::Run& run = plan.runs[batch.runs.first];
        plan.for_each_quad(run, [&](const draw::Quad& quad, const draw::Look& look) {
            const Placed placed{look, plan::corners(quad, look, plan.placements[run.placement])};
            if (!placed.upright() || look.y.offset != -plan.passes[pass].region.y) {
                return;
            }
            const Rows rows = measure(plan, plan.passes[pass]);
            const bool opaque = (quad.color & run.tint) >= 0xff000000;
            const PixelRect solid =
                opaque ? placed.showing(rows.solid, -filter_slack, batch.clip) : PixelRect();
            seen.clip = uncovered(placed.showing(rows.inked, filter_slack, batch.clip), cover);
            seen.solid = intersection(seen.clip, solid) == seen.clip;
            const bool as_wide = solid.x == cover.x && solid.width == cover.width;
            cover = as_wide                                     ? joined(cover, solid)
                    : solid.size().area() > cover.size().area() ? solid
                                                                : cover;
        });
    }
}

} // namespace diorama::internal::vulkan
