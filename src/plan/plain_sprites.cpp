#include "plan/plain_sprites.hpp"

#include "image/premultiply.hpp"
#include "plan/rounding.hpp"

#include <cmath>

namespace diorama::internal::plan {
namespace {

bool is_plain(const Batch& batch, const Pass& pass) {
    return batch.kind != BatchKind::fill && batch.blend == Blend::alpha && batch.paints == Paints::color &&
           batch.shading == none && batch.lighting == none && batch.stencil == none && !batch.perspective &&
           batch.clip == pass.region && batch.draws > 0;
}

/// Moves two edges to the pixels that they cover. False unless there is a texel for each.
bool land(double from, double to, int texels, double& low, double& high) {
    const double start = to_subpixels(from);
    low = std::ceil(start / subpixels - 0.5);
    high = low + texels;
    return std::abs(from) < 0x1p15 && to_subpixels(to) - start == static_cast<double>(texels) * subpixels;
}

bool land(const Plan& plan, const Run& run, const draw::Quad& quad, draw::Look& look) {
    const Texture& texture = plan.textures[look.texture];
    const std::array<Corner, 4> at = corners(quad, look, plan.placements[run.placement]);
    return look.texture != 0 && texture.picture != nullptr && texture.mag == Sampling::nearest &&
           is_shown_once(look) && at[0].y == at[1].y && at[0].x == at[3].x &&
           land(at[0].x, at[1].x, look.x.size, look.left, look.right) &&
           land(at[0].y, at[3].y, look.y.size, look.top, look.bottom);
}

} // namespace

bool PlainSprites::read(const Plan& plan, const Pass& pass) {
    count_ = 0;
    bool plain = pass.stencils.count == 0;
    for (const Batch& batch : pass.batches.of(plan.batches)) {
        for (const Run& run : batch.runs.of(plan.runs)) {
            if (!plain || !is_plain(batch, pass) || run.kind != RunKind::quads ||
                count_ + run.items.count > sprites_.size()) {
                return false;
            }
            plan.for_each_quad(run, [&](const draw::Quad& quad, const draw::Look& look) {
                PlainSprite& sprite = sprites_[count_++];
                sprite = {look, image::multiply(quad.color, run.tint), batch.layer};
                plain = plain && land(plan, run, quad, sprite.look);
            });
        }
    }
    return plain;
}

bool PlainSprites::overlap() const {
    for (std::size_t i = 0; i < count_; ++i) {
        const draw::Look& one = sprites_[i].look;
        for (const PlainSprite& other : all().first(i)) {
            if (one.left < other.look.right && other.look.left < one.right && one.top < other.look.bottom &&
                other.look.top < one.bottom) {
                return true;
            }
        }
    }
    return false;
}

} // namespace diorama::internal::plan
