// The steps from a texture to the tile, each a loop over a primitive's spots.

/// Fills the spots' colours from the texture, and drops their lanes that are in gaps. (x, y) is the tile's
/// corner, from the primitive's anchor.
HWY_INLINE void sample(const Primitive& primitive, int x, int y, const Box& box, const Spots& out) {
    const bool linear = primitive.sampling == Sampling::linear;
    if (!primitive.perspective && primitive.u.coordinate.dy == 0 && primitive.v.coordinate.dx == 0) {
        sample_upright(primitive, x, y, box, out);
    } else if (!primitive.u.plain() || !primitive.v.plain() || primitive.sampling == Sampling::area) {
        sample_anyhow(primitive, x, y, out);
    } else if (primitive.perspective) {
        (linear ? sample_clamped<true, true> : sample_clamped<false, true>)(primitive, x, y, out);
    } else {
        (linear ? sample_clamped<true, false> : sample_clamped<false, false>)(primitive, x, y, out);
    }
}

/// Multiplies by the colours blended between a triangle's corners.
HWY_NOINLINE void shade(const Primitive& primitive, int x, int y, const Spots& out) {
    const SpotPlane divisor(primitive.divisor, x, y);
    for (int i = 0; i < out.count; ++i) {
        Ints alpha = hn::Set(di, 255);
        Ints color = hn::Zero(di);
        for (int channel = 3; channel >= 0; --channel) {
            Floats value = divisor.beside(primitive.shade[channel]).at(out.spots[i]);
            if (primitive.perspective) {
                value = divided(value, divisor.at(out.spots[i]));
            }
            const Ints byte = hn::Min(nearest_whole(clamped(value, 0, 255)), alpha);
            alpha = channel == 3 ? byte : alpha;
            color = hn::Or(hn::ShiftLeft<8>(color), byte);
        }
        std::uint32_t* colors = out.colors + i * lanes;
        hn::Store(multiply(hn::Load(du, colors), widen(hn::BitCast(du, color))), du, colors);
    }
}

HWY_INLINE void tint(std::uint32_t color, const Spots& out) {
    const Wide by = widen(hn::Set(du, color));
    for (std::uint32_t *colors = out.colors, *end = colors + out.count * lanes; colors != end;
         colors += lanes) {
        hn::Store(multiply(hn::Load(du, colors), by), du, colors);
    }
}

HWY_INLINE void fill(std::uint32_t color, const Spots& out) {
    for (std::uint32_t *colors = out.colors, *end = colors + out.count * lanes; colors != end;
         colors += lanes) {
        hn::Store(hn::Set(du, color), du, colors);
    }
}

/// Drops the lanes whose alpha is under a cutoff, and makes the others opaque.
HWY_NOINLINE void cut_out(int cutoff, const Spots& out) {
    for (int i = 0; i < out.count; ++i) {
        std::uint32_t* colors = out.colors + i * lanes;
        const Pixels color = hn::Load(du, colors);
        out.spots[i].lanes &= static_cast<std::uint16_t>(bits_of(du, alpha_at_least(color, cutoff)));
        if ((out.spots[i].lanes & ~bits_of(du, alpha_at_least(color, 255))) != 0) {
            hn::Store(make_opaque(color), du, colors);
        }
    }
}

/// A primitive's depths over a tile whose corner is at (x, y) on the canvas.
class Depths {
public:
    Depths(const Primitive& primitive, int x, int y)
        : nearness_(primitive.nearness, x, y), primitive_(&primitive) {}

    /// Drops the lanes that are clipped or, given a buffer, behind it, and then the spots with none left.
    void test(const std::uint32_t* buffer, Spots& out) const {
        int kept = 0;
        for (int i = 0; i < out.count; ++i) {
            Spot spot = out.spots[i];
            const Floats nearness = nearness_.at(spot);
            const auto clipped = hn::Or(hn::Lt(nearness, hn::Set(df, primitive_->least_nearness)),
                                        hn::Gt(nearness, hn::Set(df, primitive_->most_nearness)));
            Ints dropped = hn::BitCast(di, hn::VecFromMask(df, clipped));
            if (buffer != nullptr) {
                const Ints held = hn::BitCast(di, hn::LoadU(du, buffer + spot.offset));
                dropped =
                    hn::Or(dropped, hn::VecFromMask(di, hn::Lt(hn::BitCast(di, depth(nearness)), held)));
            }
            drop_lanes(spot, dropped);
            out.spots[kept] = spot;
            kept += spot.lanes != 0 ? 1 : 0;
        }
        out.count = kept;
    }

    void write(const Spots& spots, std::uint32_t* buffer) const {
        for (const Spot spot : std::span(spots.spots, spots.count)) {
            std::uint32_t* held = buffer + spot.offset;
            hn::StoreU(hn::IfThenElse(mask_of(spot.lanes), depth(nearness_.at(spot)), hn::LoadU(du, held)),
                       du, held);
        }
    }

private:
    [[nodiscard]] HWY_INLINE Pixels depth(Floats nearness) const {
        return hn::Add(hn::BitCast(du, nearness), hn::Set(du, primitive_->depth_bias));
    }

    SpotPlane nearness_;
    const Primitive* primitive_;
};

/// Marks the opaque lanes as hiding what is under them, and drops the spots that are all clear.
HWY_INLINE void hide_behind(Spots& out, RowBits& hidden) {
    const auto [spots, colors, count] = out;
    int kept = 0;
    for (int i = 0; i < count; ++i) {
        const Spot spot = spots[i];
        const Pixels color = hn::Load(du, colors + i * lanes);
        hidden[spot.offset / tile_side] |= (spot.lanes & bits_of(du, alpha_at_least(color, 255)))
                                           << spot.offset % tile_side;
        spots[kept] = spot;
        hn::Store(color, du, colors + kept * lanes);
        kept += (spot.lanes & ~bits_of(du, hn::Eq(color, hn::Zero(du)))) != 0 ? 1 : 0;
    }
    out.count = kept;
}

template <Blend Mode>
void blend_spots(const Stroke& stroke, std::uint32_t* pixels) {
    const std::uint32_t* colors = stroke.source;
    for (const Spot spot : stroke.spots) {
        const Pixels source = hn::IfThenElseZero(mask_of(spot.lanes), hn::Load(du, colors));
        hn::StoreU(blend<Mode>(source, hn::LoadU(du, pixels + spot.offset)), du, pixels + spot.offset);
        colors += lanes;
    }
}

inline void replace_spots(const Stroke& stroke, std::uint32_t* pixels) {
    const std::uint32_t* colors = stroke.source;
    for (const Spot spot : stroke.spots) {
        std::uint32_t* held = pixels + spot.offset;
        hn::StoreU(hn::IfThenElse(mask_of(spot.lanes), hn::Load(du, colors), hn::LoadU(du, held)), du, held);
        colors += lanes;
    }
}

HWY_INLINE void make_spot_stroke(plan::Paints paints, Blend mode, const Spots& spots, Stroke& stroke) {
    stroke.source = spots.colors;
    stroke.spots = {spots.spots, static_cast<std::size_t>(spots.count)};
    // Blend::opaque has made its colours opaque by now, and is then the same as alpha.
    stroke.paint = paints != plan::Paints::color ? replace_spots
                   : mode == Blend::additive     ? blend_spots<Blend::additive>
                   : mode == Blend::multiply     ? blend_spots<Blend::multiply>
                                                 : blend_spots<Blend::alpha>;
}
