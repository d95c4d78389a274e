// Reading textures: taps() and sample() in fragment.cpp, made wider and specialised by case.

using plan::Sampling;

/// A plane over a tile's spots.
class SpotPlane {
public:
    /// (x, y) is the tile's corner, from the plane's anchor.
    SpotPlane(const Plane& plane, int x, int y)
        : base_(hn::Set(df, plane.base)), dx_(hn::Set(df, plane.dx)), dy_(hn::Set(df, plane.dy)),
          columns_(count_from(x)), row_(hn::Set(df, static_cast<float>(y))) {}

    [[nodiscard]] HWY_INLINE Floats at(Spot spot) const {
        const Floats x = hn::Add(columns_, hn::Set(df, counting<float>[spot.offset % tile_side]));
        const Floats y = hn::Add(row_, hn::Set(df, counting<float>[spot.offset / tile_side]));
        return hn::Add(hn::Add(base_, hn::Mul(dy_, y)), hn::Mul(dx_, x));
    }

    /// The same tile and anchor, which lets the compiler work out x and y once for both.
    [[nodiscard]] HWY_INLINE SpotPlane beside(const Plane& plane) const {
        SpotPlane other = *this;
        other.base_ = hn::Set(df, plane.base);
        other.dx_ = hn::Set(df, plane.dx);
        other.dy_ = hn::Set(df, plane.dy);
        return other;
    }

private:
    Floats base_;
    Floats dx_;
    Floats dy_;
    Floats columns_;
    Floats row_;
};

HWY_INLINE Floats divided(Floats value, Floats divisor) {
    return hn::Div(value, hn::Max(divisor, hn::Set(df, least_divisor)));
}

HWY_INLINE Floats clamped(Floats value, float low, float high) {
    return hn::Min(hn::Max(value, hn::Set(df, low)), hn::Set(df, high));
}

/// For values that are 0 or more.
HWY_INLINE Ints nearest_whole(Floats value) {
    return hn::NearestInt(hn::Floor(hn::Add(value, hn::Set(df, 0.5F))));
}

struct Taps {
    Ints first;
    Ints second;
    Ints weight; ///< In both halves of each lane.
    Ints in_gap; ///< All ones or all zeros.
};

HWY_INLINE Ints texel_index(const Axis& axis, Floats whole) {
    if (axis.wrap != Wrap::clamp) {
        const Floats period =
            hn::Set(df, static_cast<float>(axis.wrap == Wrap::mirror ? 2 * axis.size : axis.size));
        whole =
            hn::Sub(whole, hn::Mul(hn::Floor(hn::Div(hn::Add(whole, hn::Set(df, 0.5F)), period)), period));
        if (axis.wrap == Wrap::mirror) {
            whole = hn::Min(whole, hn::Sub(hn::Sub(period, hn::Set(df, 1)), whole));
        }
    }
    const Ints index = hn::Add(hn::NearestInt(whole), hn::Set(di, axis.offset));
    return hn::Min(hn::Max(index, hn::Set(di, axis.first)), hn::Set(di, axis.last));
}

HWY_INLINE Ints weight_of(Floats fraction) {
    const Ints weight = nearest_whole(hn::Mul(fraction, hn::Set(df, full_weight)));
    return hn::BitCast(di, rearrange(hn::BitCast(du, weight), 0x01000100));
}

HWY_INLINE Taps taps(const Axis& axis, Sampling sampling, Floats at) {
    Taps result{hn::Zero(di), hn::Zero(di), hn::Zero(di), hn::Zero(di)};
    at = clamped(at, -farthest_texel, farthest_texel);
    if (axis.period > 0) {
        const Floats period = hn::Set(df, axis.period);
        at = hn::Sub(at, hn::Mul(hn::Floor(hn::Div(at, period)), period));
        if (axis.has_gaps()) {
            result.in_gap =
                hn::BitCast(di, hn::VecFromMask(df, hn::Ge(at, hn::Set(df, static_cast<float>(axis.size)))));
        }
        at = clamped(at, -farthest_texel, farthest_texel);
    }
    if (sampling == Sampling::nearest) {
        result.first = texel_index(axis, hn::Floor(at));
        return result;
    }
    const Floats half = hn::Set(df, 0.5F);
    at = hn::Sub(at, half);
    const Floats whole = hn::Floor(at);
    Floats fraction = hn::Sub(at, whole);
    if (sampling == Sampling::area) {
        fraction =
            clamped(hn::Add(hn::Mul(hn::Sub(fraction, half), hn::Set(df, axis.area_scale)), half), 0, 1);
    }
    result.first = texel_index(axis, whole);
    result.second = texel_index(axis, hn::Add(whole, hn::Set(df, 1)));
    result.weight = weight_of(fraction);
    return result;
}

/// a + round((b - a) weight / 2^15)
HWY_INLINE Wide mix(const Wide& a, const Wide& b, Ints weight) {
    const auto by = hn::BitCast(di16, weight);
    const auto red_blue = hn::MulFixedPoint15(hn::BitCast(di16, hn::Sub(b.red_blue, a.red_blue)), by);
    const auto green_alpha =
        hn::MulFixedPoint15(hn::BitCast(di16, hn::Sub(b.green_alpha, a.green_alpha)), by);
    return {hn::Add(a.red_blue, hn::BitCast(d16, red_blue)),
            hn::Add(a.green_alpha, hn::BitCast(d16, green_alpha))};
}

HWY_INLINE Wide mix(Pixels a, Pixels b, Ints weight) {
    return mix(widen(a), widen(b), weight);
}

/// Mixes the texels at some places with those to their right, fetching each pair as one word.
HWY_INLINE Wide mix_pairs(const std::uint32_t* texels, Ints index, Ints weight) {
    const auto* words = reinterpret_cast<const std::uint64_t*>(texels);
    const Words bytes = hn::BitCast(d64, hn::ShiftLeft<2>(index));
    const Words even =
        hn::GatherOffset(d64, words, hn::BitCast(di64, hn::And(bytes, hn::Set(d64, 0xffffffff))));
    const Words odd = hn::GatherOffset(d64, words, hn::BitCast(di64, hn::ShiftRight<32>(bytes)));
    return mix(hn::OddEven(hn::BitCast(du, hn::ShiftLeft<32>(odd)), hn::BitCast(du, even)),
               hn::OddEven(hn::BitCast(du, odd), hn::BitCast(du, hn::ShiftRight<32>(even))), weight);
}

HWY_INLINE void drop_lanes(Spot& spot, Ints dropped) {
    spot.lanes &= static_cast<std::uint16_t>(~bits_of(di, hn::MaskFromVec(dropped)));
}

HWY_INLINE Pixels gather(const Texels& source, Sampling sampling, const Taps& across, const Taps& down) {
    const std::uint32_t* texels = source.data;
    const Ints pitch = hn::Set(di, source.pitch);
    const Ints upper = hn::Mul(down.first, pitch);
    const Pixels color = hn::GatherIndex(du, texels, hn::Add(upper, across.first));
    if (sampling == Sampling::nearest) {
        return color;
    }
    const Ints lower = hn::Mul(down.second, pitch);
    return narrow(mix(mix(color, hn::GatherIndex(du, texels, hn::Add(upper, across.second)), across.weight),
                      mix(hn::GatherIndex(du, texels, hn::Add(lower, across.first)),
                          hn::GatherIndex(du, texels, hn::Add(lower, across.second)), across.weight),
                      down.weight));
}

/// Any primitive at all.
HWY_NOINLINE void sample_anyhow(const Primitive& primitive, int x, int y, const Spots& out) {
    const SpotPlane u(primitive.u.coordinate, x, y);
    const SpotPlane v = u.beside(primitive.v.coordinate);
    const SpotPlane divisor = u.beside(primitive.divisor);
    const Texels texels = *primitive.texels;
    for (int i = 0; i < out.count; ++i) {
        const Spot spot = out.spots[i];
        const Taps across = taps(primitive.u, primitive.sampling,
                                 primitive.perspective ? divided(u.at(spot), divisor.at(spot)) : u.at(spot));
        const Taps down = taps(primitive.v, primitive.sampling,
                               primitive.perspective ? divided(v.at(spot), divisor.at(spot)) : v.at(spot));
        hn::Store(gather(texels, primitive.sampling, across, down), du, out.colors + i * lanes);
        drop_lanes(out.spots[i], hn::Or(across.in_gap, down.in_gap));
    }
}

/// A clamped axis. Clamping the coordinate to the outermost texel centres gives what clamping each tap does,
/// and leaves the second tap no weight wherever it would be outside.
struct ClampedAxis {
    Floats low;
    Floats high;
    Ints offset;

    explicit ClampedAxis(const Axis& axis)
        : low(hn::Set(df, static_cast<float>(axis.first - axis.offset))),
          high(hn::Set(df, static_cast<float>(axis.last - axis.offset))), offset(hn::Set(di, axis.offset)) {}

    [[nodiscard]] HWY_INLINE Floats inside(Floats at) const { return hn::Min(hn::Max(at, low), high); }
    [[nodiscard]] HWY_INLINE Ints index(Floats whole) const { return hn::Add(hn::NearestInt(whole), offset); }
};

/// Rotated or sheared, with both axes clamped.
template <bool Linear, bool Perspective>
HWY_NOINLINE void sample_clamped(const Primitive& primitive, int x, int y, const Spots& out) {
    const SpotPlane u(primitive.u.coordinate, x, y);
    const SpotPlane v = u.beside(primitive.v.coordinate);
    const SpotPlane divisor = u.beside(primitive.divisor);
    const ClampedAxis across(primitive.u);
    const ClampedAxis down(primitive.v);
    const std::uint32_t* texels = primitive.texels->data;
    const Ints pitch = hn::Set(di, primitive.texels->pitch);
    const Floats half = hn::Set(df, Linear ? 0.5F : 0);
    const auto [spots, colors, count] = out;
    for (int i = 0; i < count; ++i) {
        const Spot spot = spots[i];
        const Floats s =
            across.inside(hn::Sub(Perspective ? divided(u.at(spot), divisor.at(spot)) : u.at(spot), half));
        const Floats t =
            down.inside(hn::Sub(Perspective ? divided(v.at(spot), divisor.at(spot)) : v.at(spot), half));
        const Floats column = hn::Floor(s);
        const Floats row = hn::Floor(t);
        const Ints upper = hn::Add(hn::Mul(down.index(row), pitch), across.index(column));
        if constexpr (Linear) {
            const Ints lower =
                hn::Add(upper, hn::IfThenElseZero(hn::RebindMask(di, hn::Lt(row, down.high)), pitch));
            const Ints weight = weight_of(hn::Sub(s, column));
            hn::Store(narrow(mix(mix_pairs(texels, upper, weight), mix_pairs(texels, lower, weight),
                                 weight_of(hn::Sub(t, row)))),
                      du, colors + i * lanes);
        } else {
            hn::Store(hn::GatherIndex(du, texels, upper), du, colors + i * lanes);
        }
    }
}
