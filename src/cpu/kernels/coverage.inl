// Which pixels of a tile a primitive covers, and the vectors that it takes to reach them.

/// A primitive's spots in a tile, and a vector of colours for each.
struct Spots {
    Spot* spots;
    std::uint32_t* colors;
    int count;
};

/// Narrows each row's columns, `from` up to `to`, to an edge's side. The quotient of two whole numbers under
/// 2^53 never rounds across a whole number, so this is exact.
HWY_INLINE void cut_rows(const Edge& edge, int tile_x, int tile_y, const Box& box, double* from, double* to) {
    const auto step = hn::Set(dd, edge.b * (lanes / 2.0));
    const auto slope = hn::Set(dd, std::abs(edge.a));
    auto at_left = hn::Add(hn::Set(dd, edge.at(tile_x, tile_y + box.top)),
                           hn::Mul(hn::Set(dd, edge.b), hn::LoadU(dd, counting<double>.data())));
    for (int y = box.top; y < box.bottom; y += lanes / 2, at_left = hn::Add(at_left, step)) {
        if (edge.a == 0) {
            hn::StoreU(hn::IfThenZeroElse(hn::Lt(at_left, hn::Zero(dd)), hn::LoadU(dd, to + y)), dd, to + y);
            continue;
        }
        const auto steps = hn::Floor(hn::Div(at_left, slope));
        if (edge.a > 0) {
            hn::StoreU(hn::Max(hn::LoadU(dd, from + y), hn::Neg(steps)), dd, from + y);
        } else {
            hn::StoreU(hn::Min(hn::LoadU(dd, to + y), hn::Add(steps, hn::Set(dd, 1))), dd, to + y);
        }
    }
}

/// Sets the box's rows of `covered`. The tile's corner is given on the canvas.
HWY_INLINE void cover(const Primitive& primitive, int tile_x, int tile_y, const Box& box, RowBits& covered) {
    std::array<const Edge*, 4> cutting;
    int count = 0;
    for (int i = 0; i < primitive.edge_count; ++i) {
        const Edge& edge = primitive.edges[i];
        const int x = tile_x + (edge.a > 0 ? box.left : box.right - 1);
        const int y = tile_y + (edge.b > 0 ? box.top : box.bottom - 1);
        cutting[count] = &edge;
        count += edge.at(x, y) < 0 ? 1 : 0;
    }
    if (count == 0) {
        std::fill(&covered[box.top], &covered[box.bottom], bits_between(box.left, box.right));
        return;
    }
    std::array<double, std::tuple_size_v<RowBits>> from;
    std::array<double, std::tuple_size_v<RowBits>> to;
    for (int y = box.top; y < box.bottom; y += lanes / 2) {
        hn::StoreU(hn::Set(dd, box.left), dd, &from[y]);
        hn::StoreU(hn::Set(dd, box.right), dd, &to[y]);
    }
    for (int i = 0; i < count; ++i) {
        cut_rows(*cutting[i], tile_x, tile_y, box, from.data(), to.data());
    }
    // Adding 2^52 leaves a small whole number in a double's low bits.
    const auto low_bits = hn::Set(dd, 0x1p52);
    const Words all = hn::Set(d64, ~std::uint64_t{0});
    const Words below_64 = hn::Set(d64, 63);
    for (int y = box.top; y < box.bottom; y += lanes / 2) {
        const auto first = hn::LoadU(dd, &from[y]);
        const auto end = hn::LoadU(dd, &to[y]);
        const Words skipped = hn::And(hn::BitCast(d64, hn::Add(first, low_bits)), below_64);
        const Words spare =
            hn::And(hn::BitCast(d64, hn::Add(hn::Sub(hn::Set(dd, 64), end), low_bits)), below_64);
        const Words any = hn::BitCast(d64, hn::VecFromMask(dd, hn::Lt(first, end)));
        hn::StoreU(hn::And(any, hn::And(hn::Shl(all, skipped), hn::Shr(all, spare))), d64, &covered[y]);
    }
}

/// Lays vectors over the set bits of the box's rows, each starting at the first bit that is left.
HWY_INLINE int find_spots(const RowBits& wanted, const Box& box, Spot* spots) {
    std::uint64_t empty_rows = 0;
    for (int y = box.top; y < box.bottom; y += lanes / 2) {
        empty_rows |= bits_of(d64, hn::Eq(hn::LoadU(d64, &wanted[y]), hn::Zero(d64))) << y;
    }
    constexpr std::uint64_t vector = (1 << lanes) - 1;
    Spot* out = spots;
    for (std::uint64_t rows = bits_between(box.top, box.bottom) & ~empty_rows; rows != 0; rows &= rows - 1) {
        const int y = std::countr_zero(rows);
        std::uint64_t bits = wanted[y];
        do {
            const int x = std::min(std::countr_zero(bits), tile_side - lanes);
            *out++ = {static_cast<std::uint16_t>(y * tile_side + x),
                      static_cast<std::uint16_t>(bits >> x & vector)};
            bits &= ~(vector << x);
        } while (bits != 0);
    }
    return static_cast<int>(out - spots);
}
