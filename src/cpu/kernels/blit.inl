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

/// Moves a picture's bits to the columns of the tile that their texels land on. A Wide picture's may come
/// from two of its words.
template <bool Wide>
class BitShifter {
public:
    /// `texel` is the one at the tile's left edge, and `column` the picture's first word that is needed.
    HWY_INLINE BitShifter(int texel, int column, std::ptrdiff_t next)
        : right_(hn::Set(d64, std::max(texel - column * 64, 0))),
          left_(hn::Set(d64, std::max(column * 64 - texel, 0))), next_left_(hn::Set(d64, -texel & 63)),
          next_(next) {}

    HWY_INLINE Words operator()(const std::uint64_t* rows) const {
        const Words first = hn::Shr(hn::LoadU(d64, rows), right_);
        return Wide ? hn::Or(first, hn::Shl(hn::LoadU(d64, rows + next_), next_left_))
                    : hn::Shl(first, left_);
    }

private:
    Words right_;
    Words left_;
    Words next_left_;
    std::ptrdiff_t next_;
};

/// With Copies, it also finds the rows that are opaque from end to end.
template <bool Hide, bool Wide, bool Copies>
HWY_INLINE BlitPart seen_part(const Op& op, const Box& box, int texel_x, int texel_y, RowBits& hidden) {
    constexpr int rows_at_once = lanes / 2;
    const int column = (texel_x + box.left) >> 6;
    const BitShifter<Wide> shifted(texel_x, column, op.picture->size().height);
    // Whole vectors of `hidden`, so that each is read as the operation before wrote it, without a stall.
    const int first = box.top / rows_at_once * rows_at_once;
    const int last = (box.bottom - 1) / rows_at_once * rows_at_once;
    const std::uint64_t* ink = op.picture->ink(column);
    const std::uint64_t* solid = op.picture->solid(column);
    const Words columns = hn::Set(d64, bits_between(box.left, box.right));
    const Words opaque_columns = hn::And(columns, hn::Set(d64, op.may_hide ? ~std::uint64_t{0} : 0));

    std::uint64_t unseen_rows = 0;
    std::uint64_t copied_rows = 0;
    Words seen_columns = hn::Zero(d64);
    const auto look_at = [&](int row, Words inked, Words hiding) HWY_ATTR {
        const Words covered = hn::Load(d64, &hidden[row]);
        const Words seen = hn::AndNot(covered, hn::And(shifted(ink + (texel_y + row)), inked));
        const Words opaque = hn::And(shifted(solid + (texel_y + row)), hiding);
        if constexpr (Hide) {
            hn::Store(hn::Or(covered, opaque), d64, &hidden[row]);
        }
        seen_columns = hn::Or(seen_columns, seen);
        unseen_rows |= bits_of(d64, hn::Eq(seen, hn::Zero(d64))) << row;
        if constexpr (Copies) {
            copied_rows |= bits_of(d64, hn::Eq(opaque, columns)) << row;
        }
    };
    Words inside = hn::Not(hn::VecFromMask(d64, hn::FirstN(d64, box.top - first)));
    for (int row = first; row < last; row += rows_at_once) {
        look_at(row, hn::And(columns, inside), hn::And(opaque_columns, inside));
        inside = columns;
    }
    inside = hn::And(inside, hn::VecFromMask(d64, hn::FirstN(d64, box.bottom - last)));
    look_at(last, hn::And(columns, inside), hn::And(opaque_columns, inside));

    std::array<std::uint64_t, rows_at_once> words;
    hn::StoreU(seen_columns, d64, words.data());
    std::uint64_t all = 0;
    for (const std::uint64_t word : words) {
        all |= word;
    }
    const std::uint64_t rows = bits_between(box.top, box.bottom) & ~unseen_rows;
    return {rows & ~copied_rows, rows & copied_rows, std::countr_zero(all), 64 - std::countl_zero(all)};
}

/// The part of a blit that has ink where `hidden` has no bit. With Hide, its opaque pixels are then added.
template <bool Hide>
HWY_INLINE BlitPart seen_part(const Op& op, const PixelRect& tile, RowBits& hidden) {
    const Box box = box_in(op, tile);
    const int texel_x = op.texel_x + tile.x - op.left;
    const int texel_y = op.texel_y + tile.y - op.top;
    if ((texel_x + box.left) >> 6 != (texel_x + box.right - 1) >> 6) {
        return seen_part<Hide, true, true>(op, box, texel_x, texel_y, hidden);
    }
    // Copying some rows and blending others is two loops, which pays only when many are copied.
    return op.solid_rows ? seen_part<Hide, false, true>(op, box, texel_x, texel_y, hidden)
                         : seen_part<Hide, false, false>(op, box, texel_x, texel_y, hidden);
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

private:
    const std::uint32_t* texels_;
    std::ptrdiff_t first_;
    std::ptrdiff_t pitch_;
};

/// Stores put(texels, pixels, lanes to keep) over some rows, whose last vector overhangs them. `Count`
/// vectors to a row, if it is not 0, saves a loop.
template <class Rows, int Count, class Put>
HWY_INLINE void for_each_vector(const Stroke& stroke, std::uint64_t rows, std::uint32_t* pixels, Put put) {
    const Rows source(stroke);
    const int width = stroke.part.right - stroke.part.left;
    const int last = Count > 0 ? (Count - 1) * lanes : (width - 1) / lanes * lanes;
    const Pixels all_lanes = hn::Set(du, ~0U);
    const Pixels last_lanes = hn::VecFromMask(du, hn::FirstN(du, width - last));
    for (pixels += stroke.part.left; rows != 0; rows &= rows - 1) {
        const int y = std::countr_zero(rows);
        const std::uint32_t* from = source[y];
        std::uint32_t* to = pixels + y * tile_side;
#pragma GCC unroll 4
        for (int x = 0; x < last; x += lanes) {
            hn::StoreU(put(hn::LoadU(du, from + x), hn::LoadU(du, to + x), all_lanes), du, to + x);
        }
        hn::StoreU(put(hn::LoadU(du, from + last), hn::LoadU(du, to + last), last_lanes), du, to + last);
    }
}

template <class Rows, Blend Mode, bool Tinted, int Count = 0>
void blend_rows(const Stroke& stroke, std::uint32_t* pixels) {
    const Wide tint = widen(hn::Set(du, stroke.color));
    const std::uint64_t rows = stroke.part.blended_rows | (Tinted ? stroke.part.copied_rows : 0);
    for_each_vector<Rows, Count>(stroke, rows, pixels,
                                 [&](Pixels texels, Pixels under, Pixels kept) HWY_ATTR {
                                     texels = hn::And(texels, kept);
                                     return blend<Mode>(Tinted ? multiply(texels, tint) : texels, under);
                                 });
}

template <class Rows>
void copy_and_blend_rows(const Stroke& stroke, std::uint32_t* pixels) {
    for_each_vector<Rows, 0>(stroke, stroke.part.copied_rows, pixels,
                             [](Pixels texels, Pixels under, Pixels kept)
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

HWY_INLINE void make_blit_stroke(const Op& op, const PixelRect& tile, const BlitPart& part, Stroke& stroke) {
    stroke.part = part;
    stroke.source = op.picture->row(0);
    stroke.color = op.color;
    stroke.pitch = op.picture->size().width;
    stroke.first = (op.texel_y + tile.y - op.top) * stroke.pitch + (op.texel_x + tile.x - op.left);
    choose_row_kernel<PictureRows>(op.blend, stroke);
}

inline void fill_rows(const Stroke& stroke, std::uint32_t* pixels) {
    for (std::uint64_t rows = stroke.part.blended_rows; rows != 0; rows &= rows - 1) {
        std::uint32_t* row = pixels + std::countr_zero(rows) * tile_side;
        std::fill(row + stroke.part.left, row + stroke.part.right, stroke.color);
    }
}
