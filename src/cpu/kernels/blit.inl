// Sprites whose texels land one to a pixel. Their pictures know which texels are clear and which are opaque,
// so what can be seen of them is worked out from bits, before any texel is read.

/// An operation's part of a tile, from the tile's corner.
struct Box {
    int left;
    int top;
    int right;
    int bottom;
};

HWY_INLINE Box box_in(const Op& op, const PixelRect& tile) {
    return {std::max(op.left - tile.x, 0), std::max(op.top - tile.y, 0),
            std::min(op.right - tile.x, tile.width), std::min(op.bottom - tile.y, tile.height)};
}

/// All ones in the lanes from `first` on.
HWY_INLINE Words lanes_from(unsigned first) {
    static constexpr auto ramp = [] {
        std::array<std::uint64_t, lanes> words{};
        std::fill(words.begin() + lanes / 2, words.end(), ~std::uint64_t{0});
        return words;
    }();
    return hn::LoadU(d64, ramp.data() + (lanes / 2 - first));
}

/// Walks a blit's rows, several at a time, and calls look(row, seen, opaque) with the bits of the tile's
/// columns where it has ink that `hidden` does not hide, and where it is opaque. With Hide, those are added
/// to `hidden`.
template <bool Hide, class Look>
HWY_INLINE void walk_bits(const Op& op, const PixelRect& tile, const Box& box, RowBits& hidden, Look look) {
    constexpr unsigned rows_at_once = lanes / 2;
    const int texel_x = op.texel_x + tile.x;
    // A row's bits are in at most two of the picture's words. When both are the same word, this rotates it.
    const std::uint64_t* ink = op.picture->ink((texel_x + box.left) >> 6);
    const std::uint64_t* next_ink = op.picture->ink((texel_x + box.right - 1) >> 6);
    const std::uint64_t* solid = op.picture->solid((texel_x + box.left) >> 6);
    const std::uint64_t* next_solid = solid + (next_ink - ink);
    const std::ptrdiff_t texel_y = op.texel_y + tile.y;
    const Words right = hn::Set(d64, texel_x & 63);
    const Words left = hn::And(hn::Sub(hn::Zero(d64), right), hn::Set(d64, 63));
    const auto in_tile = [&](const std::uint64_t* first, const std::uint64_t* next, std::ptrdiff_t row)
                             HWY_ATTR {
                                 return hn::Or(hn::Shr(hn::LoadU(d64, first + (texel_y + row)), right),
                                               hn::Shl(hn::LoadU(d64, next + (texel_y + row)), left));
                             };
    const Words columns = hn::Set(d64, bits_between(box.left, box.right));
    const Words hiding = op.may_hide ? columns : hn::Zero(d64);
    const auto step = [&](std::ptrdiff_t row, Words inside) HWY_ATTR {
        const Words covered = hn::Load(d64, hidden.data() + row);
        const Words seen = hn::And(hn::AndNot(covered, inside), in_tile(ink, next_ink, row));
        const Words opaque = hn::And(hn::And(inside, hiding), in_tile(solid, next_solid, row));
        if constexpr (Hide) {
            hn::Store(hn::Or(covered, opaque), d64, hidden.data() + row);
        }
        look(row, seen, opaque);
    };
    // Whole vectors of `hidden`, so that each is read as the operation before wrote it, without a stall.
    const auto top = static_cast<unsigned>(box.top);
    const unsigned last = static_cast<unsigned>(box.bottom - 1) / rows_at_once * rows_at_once;
    Words inside = hn::And(columns, lanes_from(top % rows_at_once));
    for (std::ptrdiff_t row = top - top % rows_at_once; row < last; row += rows_at_once) {
        step(row, inside);
        inside = columns;
    }
    step(last, hn::AndNot(lanes_from(box.bottom - last), inside));
}

HWY_INLINE BlitPart whole_part(const Op& op, const PixelRect& tile) {
    const Box box = box_in(op, tile);
    return {bits_between(box.top, box.bottom), 0, box.left, box.right};
}

/// Finds a stroke's texels for each row of a tile, in a picture.
class PictureRows {
public:
    HWY_INLINE explicit PictureRows(const Stroke& stroke)
        : texels_(stroke.source), first_(stroke.first + stroke.part.left), pitch_(stroke.pitch) {}
    HWY_INLINE const std::uint32_t* operator[](int y) const { return texels_ + (first_ + y * pitch_); }

    /// A wide picture's rows are too far apart for the processor to see the next ones coming.
    HWY_INLINE void expect_more(const std::uint32_t* texels) const {
        __builtin_prefetch(
            std::bit_cast<const void*>(std::bit_cast<std::uintptr_t>(texels) + 3 * pitch_ * 4));
    }

private:
    const std::uint32_t* texels_;
    std::ptrdiff_t first_;
    std::ptrdiff_t pitch_;
};

/// Stores put(texels, pixels, lanes to keep, offset in the tile) over some rows, whose last vector overhangs
/// them. `Count` vectors to a row, if it is not 0, saves a loop.
template <class Rows, int Count, class Put>
HWY_INLINE void for_each_vector(const Stroke& stroke, std::uint64_t rows, std::uint32_t* pixels, Put put) {
    const Rows source(stroke);
    const int width = stroke.part.right - stroke.part.left;
    const int last = Count > 0 ? (Count - 1) * lanes : (width - 1) / lanes * lanes;
    const Pixels all_lanes = hn::Set(du, ~0U);
    const Pixels last_lanes = hn::VecFromMask(du, hn::FirstN(du, width - last));
    for (const int left = stroke.part.left; rows != 0; rows &= rows - 1) {
        const int y = std::countr_zero(rows);
        const std::uint32_t* from = source[y];
        const std::size_t start = y * tile_side + left;
        std::uint32_t* to = pixels + start;
#pragma GCC unroll 4
        for (int x = 0; x < last; x += lanes) {
            if constexpr (Count == 0) {
                source.expect_more(from + x + lanes);
            }
            hn::StoreU(put(hn::LoadU(du, from + x), hn::LoadU(du, to + x), all_lanes, start + x), du, to + x);
        }
        hn::StoreU(put(hn::LoadU(du, from + last), hn::LoadU(du, to + last), last_lanes, start + last), du,
                   to + last);
    }
}

template <class Rows, Blend Mode, bool Tinted, int Count = 0>
void blend_rows(const Stroke& stroke, std::uint32_t* pixels) {
    const Wide tint = widen(hn::Set(du, stroke.color));
    const std::uint64_t rows = stroke.part.blended_rows | (Tinted ? stroke.part.copied_rows : 0);
    for_each_vector<Rows, Count>(stroke, rows, pixels,
                                 [&](Pixels texels, Pixels under, Pixels kept, std::size_t) HWY_ATTR {
                                     texels = hn::And(texels, kept);
                                     return blend<Mode>(Tinted ? multiply(texels, tint) : texels, under);
                                 });
}

template <class Rows>
void copy_and_blend_rows(const Stroke& stroke, std::uint32_t* pixels) {
    for_each_vector<Rows, 0>(stroke, stroke.part.copied_rows, pixels,
                             [](Pixels texels, Pixels under, Pixels kept, std::size_t)
                                 HWY_ATTR { return hn::Or(hn::And(kept, texels), hn::AndNot(kept, under)); });
    blend_rows<Rows, Blend::alpha, false>(stroke, pixels);
}

/// Chooses the kernel for a stroke whose part and colour are set.
template <class Rows>
HWY_INLINE void choose_row_kernel(Blend mode, Stroke& stroke) {
    static constexpr std::array by_count{
        blend_rows<Rows, Blend::alpha, false, 1>, blend_rows<Rows, Blend::alpha, false, 2>,
        blend_rows<Rows, Blend::alpha, false, 3>, blend_rows<Rows, Blend::alpha, false, 4>,
        blend_rows<Rows, Blend::alpha, false>};
    if (mode != Blend::alpha) {
        stroke.paint = mode == Blend::additive ? blend_rows<Rows, Blend::additive, true>
                                               : blend_rows<Rows, Blend::multiply, true>;
    } else if (stroke.color != image::white) {
        stroke.paint = blend_rows<Rows, Blend::alpha, true>;
    } else if (stroke.part.copied_rows != 0) {
        stroke.paint = copy_and_blend_rows<Rows>;
    } else {
        stroke.paint =
            by_count[std::min(static_cast<unsigned>(stroke.part.right - stroke.part.left - 1) / lanes, 4U)];
    }
}

HWY_INLINE void aim_at_picture(const Op& op, const PixelRect& tile, Stroke& stroke) {
    const int pitch = op.picture->size().width;
    stroke.first = (op.texel_y + tile.y) * pitch + op.texel_x + tile.x;
    stroke.pitch = pitch;
    stroke.source = op.picture->row(0);
    stroke.color = op.color;
}

HWY_INLINE void prepare_whole_blit(const Op& op, const PixelRect& tile, Stroke& stroke) {
    stroke.part = whole_part(op, tile);
    aim_at_picture(op, tile, stroke);
    choose_row_kernel<PictureRows>(op.blend, stroke);
}

/// For a blit that is largely solid: it finds the rows to copy, and those to blend. False when there are
/// none.
template <bool Hide>
HWY_NOINLINE bool prepare_blit_rows(const Op& op, const PixelRect& tile, RowBits& hidden, Stroke& stroke) {
    const Box box = box_in(op, tile);
    const Words columns = hn::Set(d64, bits_between(box.left, box.right));
    std::uint64_t unseen_rows = 0;
    std::uint64_t copied_rows = 0;
    walk_bits<Hide>(op, tile, box, hidden, [&](std::ptrdiff_t row, Words seen, Words opaque) HWY_ATTR {
        unseen_rows |= bits_of(d64, hn::Eq(seen, hn::Zero(d64))) << row;
        copied_rows |= bits_of(d64, hn::Eq(opaque, columns)) << row;
    });
    const std::uint64_t rows = bits_between(box.top, box.bottom) & ~unseen_rows;
    stroke.part = {rows & ~copied_rows, rows & copied_rows, box.left, box.right};
    aim_at_picture(op, tile, stroke);
    choose_row_kernel<PictureRows>(op.blend, stroke);
    return rows != 0;
}

inline void fill_rows(const Stroke& stroke, std::uint32_t* pixels) {
    for (std::uint64_t rows = stroke.part.blended_rows; rows != 0; rows &= rows - 1) {
        std::uint32_t* row = pixels + std::countr_zero(rows) * tile_side;
        std::fill(row + stroke.part.left, row + stroke.part.right, stroke.color);
    }
}
