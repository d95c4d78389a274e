#include "content/text/glyph_placer.hpp"

#include "draw/coverage.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace diorama::internal::content {
namespace {

constexpr int steps = GlyphKey::steps;

/// In pixels. With its border, the largest picture still shares a batch with other textures.
constexpr double longest_ink = 1016;
constexpr double largest_em = 8192;

/// What is out of view gets this em at any zoom. It is still drawn, as a camera may yet be moved or added.
constexpr double unseen_em = 32;

/// Above this em, the eye no longer minds a glyph that is half a pixel out of place.
constexpr double largest_shifted_em = 64;

/// A linear filter blurs a picture at its own size, and skips texels at half of it.
constexpr double oversampling = 1.25;

/// Rounds up to one of four sizes in each octave.
std::uint16_t bucket(double em) {
    const auto wanted = static_cast<unsigned>(std::clamp(em, 2.0, largest_em) * steps);
    const unsigned step = std::bit_floor(wanted) / 4;
    return static_cast<std::uint16_t>((wanted + step - 1) / step * step);
}

/// The nearest whole number. Half goes up, and so does what rounding has left a hair short of it.
double nearest(double value) {
    return std::floor(value + (0.5 + 1e-6));
}

} // namespace

GlyphPlacer::GlyphPlacer(GlyphCache& cache, const Showing& showing, double em)
    : cache_(&cache), em_(em), scale_(showing.scale), seen_(showing.seen) {
    const Vec2 origin = showing.origin.value_or(Vec2());
    upright_ = showing.origin && std::isfinite(origin.x + origin.y);
    if (upright_) {
        nudge_ = (Vec2(draw::first_pixel(origin.x), draw::first_pixel(origin.y)) - origin) / scale_;
    }
    // Room for the nudge, for a picture's border and for what a material adds around it.
    const double margin = em / 8 + (scale_ > 0 ? 2 / scale_ : 0);
    seen_ = {seen_.min - Vec2(margin, margin), seen_.max + Vec2(margin, margin)};
    cache.begin();
}

GlyphPlacer::Placed GlyphPlacer::place(const PlacedGlyph& glyph) {
    if (!glyph.face->info().scalable) {
        const GlyphCache::Entry& entry = cache_->find(*glyph.face, {glyph.face->identity(), glyph.id});
        return {entry.texture, entry.frame, {glyph.ink.min() + nudge_, glyph.ink.size()}};
    }
    const double largest =
        std::min(largest_em, longest_ink * em_ / std::max(glyph.ink.width, glyph.ink.height));
    const auto largest_steps = static_cast<std::uint16_t>(std::max(1.0, largest * steps));
    const double shown = em_ * scale_;
    if (!seen_.touches(draw::Bounds::of(glyph.ink)) || !std::isfinite(shown)) {
        return scaled(glyph, std::min(bucket(unseen_em), largest_steps));
    }
    return upright_ && shown >= 1 && shown <= largest
               ? exact(glyph)
               : scaled(glyph, std::min(bucket(shown * oversampling), largest_steps));
}

GlyphPlacer::Placed GlyphPlacer::exact(const PlacedGlyph& glyph) {
    const double em = nearest(em_ * scale_ * steps);
    const double shifts = em <= largest_shifted_em * steps ? steps : 1;
    const double x = nearest(glyph.pen.x * scale_ * shifts) / shifts;
    const Vec2 pen(std::floor(x), nearest(glyph.pen.y * scale_));
    const GlyphCache::Entry& entry =
        cache_->find(*glyph.face, {glyph.face->identity(), glyph.id, static_cast<std::uint16_t>(em),
                                   static_cast<std::uint16_t>((x - pen.x) * steps)});
    return {entry.texture,
            entry.frame,
            {(pen + entry.corner) / scale_ + nudge_, entry.frame.size().vec() / scale_}};
}

GlyphPlacer::Placed GlyphPlacer::scaled(const PlacedGlyph& glyph, std::uint16_t em_steps) {
    const GlyphCache::Entry& entry = cache_->find(*glyph.face, {glyph.face->identity(), glyph.id, em_steps});
    const double texel = em_ * steps / em_steps;
    return {entry.texture,
            entry.frame,
            {glyph.pen + entry.corner * texel + nudge_, entry.frame.size().vec() * texel}};
}

} // namespace diorama::internal::content
