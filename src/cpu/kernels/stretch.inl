// Upright sprites that `nearest` enlarges or mirrors, as all pixel art is. Each row of texels is spread out
// once, however many rows of pixels show it, and those are then painted as a blit's are.

/// Finds a stroke's texels for each row of a tile, on the shelf.
class SpreadRows {
public:
    HWY_INLINE explicit SpreadRows(const Stroke& stroke)
        : shelf_(stroke.source + stroke.part.left), places_(stroke.shelf_rows.data()) {}
    HWY_INLINE const std::uint32_t* operator[](int y) const { return shelf_ + places_[y] * tile_side; }
    HWY_INLINE static void expect_more(const std::uint32_t* /*texels*/) {}

private:
    const std::uint32_t* shelf_;
    const std::uint8_t* places_;
};

/// A bit for each column of a tile.
struct RowAlpha {
    std::uint64_t ink = 0;
    std::uint64_t solid = 0;
};

/// Spreads rows of texels over a box's columns.
class Spreader {
public:
    HWY_INLINE Spreader(const TapTable& columns, const Box& box)
        : left_(box.left / lanes * lanes), right_(box.right), inside_(bits_between(box.left, box.right)),
          lowest_(std::min(columns.first[box.left], columns.first[box.right - 1])),
          highest_(std::max(columns.first[box.left], columns.first[box.right - 1])) {
        for (int x = left_; x < right_; x += lanes) {
            const int start = std::min(columns.first[x], columns.first[x + lanes - 1]);
            starts_[x / lanes] = start;
            hn::Store(hn::Sub(hn::Load(di, &columns.first[x]), hn::Set(di, start)), di, &choices_[x]);
        }
    }

    HWY_INLINE RowAlpha spread(const std::uint32_t* row, std::uint32_t* out) const {
        // The texels are fewer than the pixels, and are often all clear or all opaque.
        Pixels any = hn::Zero(du);
        Pixels all = hn::Set(du, ~0U);
        for (int x = lowest_; x <= highest_; x += lanes) {
            any = hn::Or(any, hn::LoadU(du, row + x));
            all = hn::And(all, hn::LoadU(du, row + x));
        }
        if (hn::AllTrue(du, hn::Eq(any, hn::Zero(du)))) {
            return {};
        }
        if (hn::AllTrue(du, alpha_at_least(all, 255))) {
            for_each_vector(row, out, [](Pixels, std::size_t) HWY_ATTR {});
            return {inside_, inside_};
        }
        std::uint64_t clear = 0;
        std::uint64_t solid = 0;
        for_each_vector(row, out, [&](Pixels color, std::size_t x) HWY_ATTR {
            clear |= bits_of(du, hn::Eq(color, hn::Zero(du))) << x;
            solid |= bits_of(du, alpha_at_least(color, 255)) << x;
        });
        return {inside_ & ~clear, inside_ & solid};
    }

private:
    template <class Look>
    HWY_INLINE void for_each_vector(const std::uint32_t* row, std::uint32_t* out, Look look) const {
        const auto one = [&](std::size_t x) HWY_ATTR {
            const Pixels color = hn::TableLookupLanes(hn::LoadU(du, row + starts_[x / lanes]),
                                                      hn::IndicesFromVec(du, hn::Load(di, &choices_[x])));
            hn::Store(color, du, out + x);
            look(color, x);
        };
        if (inside_ == ~std::uint64_t{0}) {
#pragma GCC unroll 16
            for (std::size_t x = 0; x < tile_side; x += lanes) {
                one(x);
            }
            return;
        }
        for (int x = left_; x < right_; x += lanes) {
            one(x);
        }
    }

    int left_;
    int right_;
    std::uint64_t inside_;
    int lowest_;
    int highest_;
    std::array<std::ptrdiff_t, tile_side / lanes> starts_;    ///< The first texel that each vector needs.
    alignas(64) std::array<std::int32_t, tile_side> choices_; ///< Each column's texel, from there.
};

/// Whether a picture's bits show that a box of a stretch has nothing in it. (x, y) is as for stretch().
HWY_INLINE bool is_clear(const Primitive& primitive, int x, int y, const Box& box) {
    const draw::Picture* picture = primitive.texels->picture;
    if (picture == nullptr || !primitive.v.plain()) {
        return false;
    }
    const auto ends = [](const Axis& axis, float step, int from, int to) {
        const int first = nearest_texel(axis, step, from);
        const int last = nearest_texel(axis, step, to - 1);
        return std::pair(std::min(first, last), std::max(first, last));
    };
    const auto [left, right] = ends(primitive.u, primitive.u.coordinate.dx, x + box.left, x + box.right);
    const auto [top, bottom] = ends(primitive.v, primitive.v.coordinate.dy, y + box.top, y + box.bottom);
    for (int column = left / 64; column <= right / 64; ++column) {
        const std::uint64_t* ink = picture->ink(column);
        std::uint64_t any = 0;
        for (int row = top; row <= bottom; ++row) {
            any |= ink[row];
        }
        if ((any & bits_between(std::max(left - column * 64, 0), std::min(right + 1 - column * 64, 64))) !=
            0) {
            return false;
        }
    }
    return true;
}

/// Puts the rows that can be seen on the shelf, and returns how many. (x, y) is the tile's corner, from the
/// primitive's anchor. With `hide`, the opaque pixels are added to `hidden`.
HWY_NOINLINE int stretch(const Op& op, int x, int y, const Box& box, bool hide, RowBits& hidden,
                         std::uint32_t* shelf, Stroke& out) {
    const Primitive& primitive = *op.primitive;
    const std::uint64_t inside = bits_between(box.left, box.right);
    std::uint64_t open_rows = 0;
    for (int row = box.top / (lanes / 2) * (lanes / 2); row < box.bottom; row += lanes / 2) {
        const Words open = hn::AndNot(hn::Load(d64, &hidden[row]), hn::Set(d64, inside));
        open_rows |= bits_of(d64, hn::Not(hn::Eq(open, hn::Zero(d64)))) << row;
    }
    open_rows &= bits_between(box.top, box.bottom);
    out.part = {};
    if (open_rows == 0 || is_clear(primitive, x, y, box)) {
        return 0;
    }
    const Spreader spreader(
        {primitive.u, Sampling::nearest, primitive.u.coordinate.dx, x, box.left, box.right}, box);
    const TapTable rows(primitive.v, Sampling::nearest, primitive.v.coordinate.dy, y, box.top, box.bottom);
    const auto [texels, pitch, picture] = *primitive.texels;
    std::uint64_t seen_rows = 0;
    std::uint64_t solid_rows = 0;
    std::uint64_t seen_columns = 0;
    int shelved = 0;
    int spread = -1;
    RowAlpha alpha;
    for (; open_rows != 0; open_rows &= open_rows - 1) {
        const int row = std::countr_zero(open_rows);
        if (rows.first[row] != spread) {
            spread = rows.first[row];
            alpha = spreader.spread(texels + spread * pitch, shelf + shelved * tile_side);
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
