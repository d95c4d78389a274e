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
    const std::uint64_t* ink = op.picture->ink(column) + texel_y;
    const std::uint64_t* solid = op.picture->solid(column) + texel_y;
    const Words columns = hn::Set(d64, bits_between(box.left, box.right));
    const Words opaque_columns = hn::And(columns, hn::Set(d64, op.may_hide ? ~std::uint64_t{0} : 0));
    std::uint64_t* covered_rows = &hidden[box.top];

    std::uint64_t unseen_rows = 0;
    std::uint64_t copied_rows = 0;
    Words seen_columns = hn::Zero(d64);
    const auto look_at = [&](int row, Words inked, Words hiding) HWY_ATTR {
        const Words covered = hn::LoadU(d64, covered_rows + row);
        const Words seen = hn::AndNot(covered, hn::And(shifted(ink + row), inked));
        const Words opaque = hn::And(shifted(solid + row), hiding);
        if constexpr (Hide) {
            hn::StoreU(hn::Or(covered, opaque), d64, covered_rows + row);
        }
        seen_columns = hn::Or(seen_columns, seen);
        unseen_rows |= bits_of(d64, hn::Eq(seen, hn::Zero(d64))) << row;
        if constexpr (Copies) {
            copied_rows |= bits_of(d64, hn::Eq(opaque, columns)) << row;
        }
    };
    const int height = box.bottom - box.top;
    const int last = (height - 1) / rows_at_once * rows_at_once;
    for (int row = 0; row < last; row += rows_at_once) {
        look_at(row, columns, opaque_columns);
    }
    const Words inside = hn::VecFromMask(d64, hn::FirstN(d64, height - last));
    look_at(last, hn::And(columns, inside), hn::And(opaque_columns, inside));

    std::array<std::uint64_t, rows_at_once> words;
    hn::StoreU(seen_columns, d64, words.data());
    std::uint64_t all = 0;
    for (const std::uint64_t word : words) {
        all |= word;
    }
    const std::uint64_t rows = bits_between(0, height) & ~unseen_rows;
    return {(rows & ~copied_rows) << box.top, (rows & copied_rows) << box.top, std::countr_zero(all),
            64 - std::countl_zero(all)};
}

/// The part of a blit that has ink where `hidden` has no bit. With Hide, its opaque pixels are then added.
template <bool Hide>
HWY_INLINE BlitPart seen_part(const Op& op, const PixelRect& tile, RowBits& hidden) {
    const Box box = box_in(op, tile);
    const int texel_x = op.texel_x + tile.x - op.left;
    const int texel_y = op.texel_y + tile.y + box.top - op.top;
    if ((texel_x + box.left) >> 6 != (texel_x + box.right - 1) >> 6) {
        return seen_part<Hide, true, true>(op, box, texel_x, texel_y, hidden);
    }
    // Copying some rows and blending others is two loops, which only pays for a sprite that is mostly solid:
    // a square one, as its corner tells.
    const bool square = (op.picture->solid(op.texel_x >> 6)[op.texel_y] >> (op.texel_x & 63) & 1) != 0;
    return square || op.right - op.left > tile_side
               ? seen_part<Hide, false, true>(op, box, texel_x, texel_y, hidden)
               : seen_part<Hide, false, false>(op, box, texel_x, texel_y, hidden);
}

HWY_INLINE BlitPart whole_part(const Op& op, const PixelRect& tile) {
    const Box box = box_in(op, tile);
    return {bits_between(box.top, box.bottom), 0, box.left, box.right};
}

/// Finds the texels for each row of a tile, in a picture.
struct PictureRows {
    const std::uint32_t* texels;
    std::ptrdiff_t first; ///< The texel for the tile's corner, which may not exist.
    std::ptrdiff_t pitch;

    HWY_INLINE PictureRows(const Op& op, const PixelRect& tile)
        : texels(op.picture->row(0)), pitch(op.picture->size().width) {
        first = (op.texel_y + tile.y - op.top) * pitch + (op.texel_x + tile.x - op.left);
    }

    [[nodiscard]] HWY_INLINE const std::uint32_t* at(int x, int y) const {
        return texels + (first + x + y * pitch);
    }
};

/// Calls put(source, destination) for each vector of some rows, whose last vector overhangs them. `Count`
/// vectors to a row, if it is not 0, saves a loop.
template <int Count, class Rows, class Put>
HWY_INLINE void for_each_vector(const Rows& source, const BlitPart& part, std::uint64_t rows,
                                std::uint32_t* pixels, Put put) {
    const int left = part.left;
    const int last = Count > 0 ? (Count - 1) * lanes : (part.right - left - 1) / lanes * lanes;
    const Pixels all_lanes = hn::Set(du, ~0U);
    const Pixels last_lanes = hn::VecFromMask(du, hn::FirstN(du, part.right - left - last));
    for (; rows != 0; rows &= rows - 1) {
        const int y = std::countr_zero(rows);
        const std::uint32_t* from = source.at(left, y);
        std::uint32_t* to = pixels + y * tile_side + left;
#pragma GCC unroll 4
        for (int x = 0; x < last; x += lanes) {
            hn::StoreU(put(hn::LoadU(du, from + x), hn::LoadU(du, to + x), all_lanes), du, to + x);
        }
        hn::StoreU(put(hn::LoadU(du, from + last), hn::LoadU(du, to + last), last_lanes), du, to + last);
    }
}

template <Blend Mode, bool Tinted, int Count, class Rows>
HWY_NOINLINE void blend_rows(Rows source, const BlitPart& part, std::uint64_t rows, std::uint32_t color,
                             std::uint32_t* pixels) {
    const Wide tint = widen(hn::Set(du, color));
    for_each_vector<Count>(source, part, rows, pixels,
                           [&](Pixels texels, Pixels under, Pixels kept) HWY_ATTR {
                               texels = hn::And(texels, kept);
                               return blend<Mode>(Tinted ? multiply(texels, tint) : texels, under);
                           });
}

template <class Rows>
HWY_NOINLINE void copy_rows(Rows source, const BlitPart& part, std::uint32_t* pixels) {
    for_each_vector<0>(source, part, part.copied_rows, pixels,
                       [](Pixels texels, Pixels under, Pixels kept)
                           HWY_ATTR { return hn::Or(hn::And(kept, texels), hn::AndNot(kept, under)); });
}

template <class Rows>
HWY_INLINE void paint_rows(const Rows& source, const BlitPart& part, Blend mode, std::uint32_t color,
                           std::uint32_t* pixels) {
    const std::uint64_t all_rows = part.blended_rows | part.copied_rows;
    if (mode == Blend::additive) {
        blend_rows<Blend::additive, true, 0>(source, part, all_rows, color, pixels);
    } else if (mode == Blend::multiply) {
        blend_rows<Blend::multiply, true, 0>(source, part, all_rows, color, pixels);
    } else if (color != image::white) {
        blend_rows<Blend::alpha, true, 0>(source, part, all_rows, color, pixels);
    } else {
        if (part.copied_rows != 0) {
            copy_rows(source, part, pixels);
        }
        static constexpr std::array by_count{
            blend_rows<Blend::alpha, false, 1, Rows>, blend_rows<Blend::alpha, false, 2, Rows>,
            blend_rows<Blend::alpha, false, 3, Rows>, blend_rows<Blend::alpha, false, 4, Rows>,
            blend_rows<Blend::alpha, false, 0, Rows>};
        by_count[std::min((part.right - part.left - 1) / lanes, 4)](source, part, part.blended_rows, color,
                                                                    pixels);
    }
}
