// Upright sprites that `nearest` enlarges or mirrors, as all pixel art is. Each row of texels is spread out
// once, however many rows of pixels show it, and those are then painted as a blit's are.

/// Finds a stroke's texels for each row of a tile, on the shelf.
class SpreadRows {
public:
    HWY_INLINE explicit SpreadRows(const Stroke& stroke)
        : shelf_(stroke.source + stroke.part.left), places_(stroke.shelf_rows.data()) {}
    HWY_INLINE const std::uint32_t* operator[](int y) const { return shelf_ + places_[y] * tile_side; }

private:
    const std::uint32_t* shelf_;
    const std::uint8_t* places_;
};

/// A bit for each column of a tile.
struct RowAlpha {
    std::uint64_t ink = 0;
    std::uint64_t solid = 0;
};

HWY_INLINE RowAlpha spread_row(const std::uint32_t* row, const TapTable& columns, const Box& box,
                               std::uint32_t* out) {
    // The texels are fewer than the pixels, and are often all clear or all opaque.
    const auto [lowest, highest] = std::minmax(columns.first[box.left], columns.first[box.right - 1]);
    Pixels any = hn::Zero(du);
    Pixels all = hn::Set(du, ~0U);
    for (int x = lowest; x <= highest; x += lanes) {
        any = hn::Or(any, hn::LoadU(du, row + x));
        all = hn::And(all, hn::LoadU(du, row + x));
    }
    if (hn::AllTrue(du, hn::Eq(any, hn::Zero(du)))) {
        return {};
    }
    const bool mixed = !hn::AllTrue(du, alpha_at_least(all, 255));
    std::uint64_t clear = 0;
    std::uint64_t solid = mixed ? 0 : ~std::uint64_t{0};
    for (int x = box.left / lanes * lanes; x < box.right; x += lanes) {
        const Pixels color = fetch<true>(row, &columns.first[x]);
        hn::Store(color, du, out + x);
        if (mixed) {
            clear |= bits_of(du, hn::Eq(color, hn::Zero(du))) << x;
            solid |= bits_of(du, alpha_at_least(color, 255)) << x;
        }
    }
    const std::uint64_t inside = bits_between(box.left, box.right);
    return {inside & ~clear, inside & solid};
}

/// Puts the rows that can be seen on the shelf, and returns how many. (x, y) is the tile's corner, from the
/// primitive's anchor. With `hide`, the opaque pixels are added to `hidden`.
HWY_NOINLINE int stretch(const Op& op, int x, int y, const Box& box, bool hide, RowBits& hidden,
                         std::uint32_t* shelf, Stroke& out) {
    const Primitive& primitive = *op.primitive;
    const TapTable columns(primitive.u, Sampling::nearest, primitive.u.coordinate.dx, x, box.left, box.right);
    const TapTable rows(primitive.v, Sampling::nearest, primitive.v.coordinate.dy, y, box.top, box.bottom);
    const std::uint64_t inside = bits_between(box.left, box.right);
    std::uint64_t seen_rows = 0;
    std::uint64_t solid_rows = 0;
    std::uint64_t seen_columns = 0;
    int shelved = 0;
    int spread = -1;
    RowAlpha alpha;
    for (int row = box.top; row < box.bottom; ++row) {
        if (rows.first[row] != spread && (inside & ~hidden[row]) != 0) {
            spread = rows.first[row];
            alpha = spread_row(primitive.texels->data + spread * primitive.texels->pitch, columns, box,
                               shelf + shelved * tile_side);
            shelved += alpha.ink != 0 ? 1 : 0;
            alpha.solid = op.may_hide ? alpha.solid : 0;
        }
        const std::uint64_t seen = alpha.ink & ~hidden[row];
        if (seen == 0) {
            continue;
        }
        out.shelf_rows[row] = static_cast<std::uint8_t>(shelved - 1);
        seen_columns |= seen;
        seen_rows |= std::uint64_t{1} << row;
        solid_rows |= std::uint64_t{alpha.solid == inside} << row;
        hidden[row] |= hide ? alpha.solid : 0;
    }
    out.part = {seen_rows & ~solid_rows, seen_rows & solid_rows, std::countr_zero(seen_columns),
                64 - std::countl_zero(seen_columns)};
    out.source = shelf;
    out.color = primitive.color;
    choose_row_kernel<SpreadRows>(op.blend, out);
    return shelved;
}
