// Sampling upright sprites, where each column and each row has its own taps whatever the other is.

/// The taps of each column, or each row, of a tile.
struct TapTable {
    static constexpr int size = tile_side + lanes;
    alignas(64) std::array<std::int32_t, size> first;
    alignas(64) std::array<std::int32_t, size> second;
    alignas(64) std::array<std::int32_t, size> weight;
    std::uint64_t in_gap = 0;

    /// Fills places `from` up to `to`, where place 0 is `start` pixels from the anchor.
    HWY_INLINE TapTable(const Axis& axis, Sampling sampling, float step, int start, int from, int to) {
        for (int i = from / lanes * lanes; i < to; i += lanes) {
            const Floats pixel = count_from(start + i);
            const Taps found =
                taps(axis, sampling,
                     hn::Add(hn::Set(df, axis.coordinate.base), hn::Mul(hn::Set(df, step), pixel)));
            hn::Store(found.first, di, &first[i]);
            hn::Store(found.second, di, &second[i]);
            hn::Store(found.weight, di, &weight[i]);
            in_gap |= bits_of(di, hn::MaskFromVec(found.in_gap)) << i;
        }
    }
};

/// Whether the taps from `from` up to `to` move by at most a texel each, all one way. Any vector's worth of
/// them then lies within one vector of texels.
HWY_INLINE bool creeps(const std::int32_t* taps, int from, int to, int direction) {
    bool steady = true;
    for (int i = from + 1; i < to; ++i) {
        steady &= static_cast<unsigned>((taps[i] - taps[i - 1]) * direction) <= 1;
    }
    return steady;
}

/// Reads a row's texels at a vector of taps. When those are known to lie within one or two `Vectors` of
/// texels, it loads them and shuffles; with 0 it gathers, which takes several times as long.
template <int Vectors>
HWY_INLINE Pixels fetch(const std::uint32_t* row, const std::int32_t* taps) {
    if constexpr (Vectors == 0) {
        return hn::GatherIndex(du, row, hn::LoadU(di, taps));
    } else {
        const int start = std::min(taps[0], taps[lanes - 1]);
        const Ints index = hn::Sub(hn::LoadU(di, taps), hn::Set(di, start));
        const auto lane =
            hn::IndicesFromVec(du, Vectors == 1 ? index : hn::And(index, hn::Set(di, lanes - 1)));
        const Pixels near = hn::TableLookupLanes(hn::LoadU(du, row + start), lane);
        if constexpr (Vectors == 1) {
            return near;
        }
        return hn::IfThenElse(hn::RebindMask(du, hn::Gt(index, hn::Set(di, lanes - 1))),
                              hn::TableLookupLanes(hn::LoadU(du, row + start + lanes), lane), near);
    }
}

template <bool Linear, int Vectors>
HWY_NOINLINE void sample_tables(const Texels& source, const TapTable& columns, const TapTable& rows,
                                const Spots& out) {
    const auto [spots, colors, count] = out;
    const auto [texels, pitch, picture] = source;
    for (int i = 0; i < count; ++i) {
        const int x = spots[i].offset % tile_side;
        const int y = spots[i].offset / tile_side;
        const std::uint32_t* upper = texels + rows.first[y] * pitch;
        Pixels color = fetch<Vectors>(upper, &columns.first[x]);
        if constexpr (Linear) {
            const std::uint32_t* lower = texels + rows.second[y] * pitch;
            const Ints weight = hn::LoadU(di, &columns.weight[x]);
            color = narrow(mix(mix(color, fetch<Vectors>(upper, &columns.second[x]), weight),
                               mix(fetch<Vectors>(lower, &columns.first[x]),
                                   fetch<Vectors>(lower, &columns.second[x]), weight),
                               hn::Set(di, rows.weight[y])));
        }
        hn::Store(color, du, colors + i * lanes);
    }
}

/// Upright: u depends on the column alone and v on the row, so each is worked out once.
HWY_NOINLINE void sample_upright(const Primitive& primitive, int x, int y, const Box& box, const Spots& out) {
    const int from = std::min(box.left, tile_side - lanes);
    const int to = std::min(box.right + lanes - 1, tile_side);
    const float step = primitive.u.coordinate.dx;
    const TapTable columns(primitive.u, primitive.sampling, step, x, from, to);
    const TapTable rows(primitive.v, primitive.sampling, primitive.v.coordinate.dy, y, box.top, box.bottom);
    const bool linear = primitive.sampling != Sampling::nearest;
    const int direction = step < 0 ? -1 : 1;
    // A clamped coordinate goes one way, so its step bounds a vector's taps, with a little left for rounding.
    const auto within = [&](int vectors) {
        return primitive.u.plain() &&
               std::abs(step) * (lanes - 1) <= static_cast<float>(vectors * lanes - 1) - 0.125F;
    };
    const bool creeping = within(1) || ((!primitive.u.plain() || std::abs(step) <= 1) &&
                                        creeps(columns.first.data(), from, to, direction) &&
                                        (!linear || creeps(columns.second.data(), from, to, direction)));
    static constexpr std::array kernels{sample_tables<false, 0>, sample_tables<false, 1>,
                                        sample_tables<false, 2>, sample_tables<true, 0>,
                                        sample_tables<true, 1>,  sample_tables<true, 2>};
    kernels[(linear ? 3 : 0) + (creeping ? 1 : within(2) ? 2 : 0)](*primitive.texels, columns, rows, out);
    for (int i = 0; (columns.in_gap | rows.in_gap) != 0 && i < out.count; ++i) {
        Spot& spot = out.spots[i];
        const bool row_in_gap = (rows.in_gap >> spot.offset / tile_side & 1) != 0;
        spot.lanes &=
            static_cast<std::uint16_t>(row_in_gap ? 0 : ~(columns.in_gap >> spot.offset % tile_side));
    }
}
