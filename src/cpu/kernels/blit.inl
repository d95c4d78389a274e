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

/// 64 bits of each of several rows, starting `shift` bits into a column.
HWY_INLINE Words shifted_bits(const std::uint64_t* column, const std::uint64_t* next, int shift) {
    return hn::Or(hn::ShiftRightSame(hn::LoadU(d64, column), shift),
                  hn::ShiftLeftSame(hn::ShiftLeft<1>(hn::LoadU(d64, next)), 63 - shift));
}

/// The part of a blit that has ink where `hidden` has no bit. With Hide, its opaque pixels are then added.
template <bool Hide>
HWY_INLINE BlitPart seen_part(const Op& op, const PixelRect& tile, RowBits& hidden) {
    constexpr int rows_at_once = lanes / 2;
    const Box box = box_in(op, tile);
    const int texel_x = op.texel_x + tile.x - op.left; // At the tile's left edge, so from -63.
    const int texel_y = op.texel_y + tile.y + box.top - op.top;
    const int shift = texel_x & 63;
    const std::ptrdiff_t next = op.picture->size().height;
    const std::uint64_t* ink = op.picture->ink(texel_x >> 6) + texel_y;
    const std::uint64_t* solid = op.picture->solid(texel_x >> 6) + texel_y;
    const Words columns = hn::Set(d64, bits_between(box.left, box.right));
    const Words opaque_columns = op.may_hide ? columns : hn::Zero(d64);

    std::uint64_t unseen_rows = 0;
    std::uint64_t copied_rows = 0;
    Words seen_columns = hn::Zero(d64);
    auto rows_left = hn::Sub(hn::Set(di64, box.bottom - box.top), hn::Iota(di64, 0));
    for (int y = box.top; y < box.bottom; y += rows_at_once, ink += rows_at_once, solid += rows_at_once) {
        const Words inside = hn::BitCast(d64, hn::VecFromMask(di64, hn::Gt(rows_left, hn::Zero(di64))));
        const Words covered = hn::LoadU(d64, &hidden[y]);
        const Words seen =
            hn::AndNot(covered, hn::And(shifted_bits(ink, ink + next, shift), hn::And(columns, inside)));
        const Words opaque =
            hn::And(shifted_bits(solid, solid + next, shift), hn::And(opaque_columns, inside));
        if constexpr (Hide) {
            hn::StoreU(hn::Or(covered, opaque), d64, &hidden[y]);
        }
        seen_columns = hn::Or(seen_columns, seen);
        unseen_rows |= bits_of(d64, hn::Eq(seen, hn::Zero(d64))) << y;
        copied_rows |= bits_of(d64, hn::Eq(opaque, columns)) << y;
        rows_left = hn::Sub(rows_left, hn::Set(di64, rows_at_once));
    }
    std::array<std::uint64_t, rows_at_once> words;
    hn::StoreU(seen_columns, d64, words.data());
    std::uint64_t all = 0;
    for (const std::uint64_t word : words) {
        all |= word;
    }
    const std::uint64_t rows = bits_between(box.top, box.bottom) & ~unseen_rows;
    return {rows & ~copied_rows, rows & copied_rows, std::countr_zero(all), 64 - std::countl_zero(all)};
}

HWY_INLINE BlitPart whole_part(const Op& op, const PixelRect& tile) {
    const Box box = box_in(op, tile);
    return {bits_between(box.top, box.bottom), 0, box.left, box.right};
}

/// Where a blit's rows are read and written.
struct BlitRows {
    const std::uint32_t* texels;
    std::ptrdiff_t first; ///< The texel for the part's left edge in the tile's row 0, which may not exist.
    std::ptrdiff_t pitch;
    std::uint32_t* pixels;
    int width;
};

/// The last vector of a row overhangs it, with its spare lanes cleared.
template <Blend Mode, bool Tinted>
HWY_NOINLINE void blend_rows(const BlitRows& blit, std::uint64_t rows, std::uint32_t color) {
    const Wide tint = widen(hn::Set(du, color));
    const int last = (blit.width - 1) / lanes * lanes;
    const Pixels last_lanes = hn::VecFromMask(du, hn::FirstN(du, blit.width - last));
    const auto [texels, first, pitch, pixels, width] = blit;
    for (; rows != 0; rows &= rows - 1) {
        const int y = std::countr_zero(rows);
        const std::uint32_t* from = texels + (first + y * pitch);
        std::uint32_t* to = pixels + y * tile_side;
        for (int x = 0; x < last; x += lanes) {
            const Pixels source = hn::LoadU(du, from + x);
            hn::StoreU(blend<Mode>(Tinted ? multiply(source, tint) : source, hn::LoadU(du, to + x)), du,
                       to + x);
        }
        const Pixels source = hn::And(hn::LoadU(du, from + last), last_lanes);
        hn::StoreU(blend<Mode>(Tinted ? multiply(source, tint) : source, hn::LoadU(du, to + last)), du,
                   to + last);
    }
}

HWY_INLINE void copy_rows(const BlitRows& blit, std::uint64_t rows) {
    const int last = (blit.width - 1) / lanes * lanes;
    const auto last_lanes = hn::FirstN(du, blit.width - last);
    const auto [texels, first, pitch, pixels, width] = blit;
    for (; rows != 0; rows &= rows - 1) {
        const int y = std::countr_zero(rows);
        const std::uint32_t* from = texels + (first + y * pitch);
        std::uint32_t* to = pixels + y * tile_side;
        for (int x = 0; x < last; x += lanes) {
            hn::StoreU(hn::LoadU(du, from + x), du, to + x);
        }
        hn::StoreU(hn::IfThenElse(last_lanes, hn::LoadU(du, from + last), hn::LoadU(du, to + last)), du,
                   to + last);
    }
}

template <Blend Mode>
HWY_INLINE void blend_rows(const BlitRows& blit, std::uint64_t rows, std::uint32_t color) {
    (color == image::white ? blend_rows<Mode, false> : blend_rows<Mode, true>)(blit, rows, color);
}

HWY_INLINE void paint_blit(const Op& op, Blend mode, const PixelRect& tile, const BlitPart& part,
                           std::uint32_t* pixels) {
    const std::ptrdiff_t pitch = op.picture->size().width;
    const BlitRows blit{op.picture->row(0),
                        (op.texel_y + tile.y - op.top) * pitch + (op.texel_x + tile.x + part.left - op.left),
                        pitch, pixels + part.left, part.right - part.left};
    std::uint64_t rows = part.blended_rows;
    if (op.color != image::white) {
        rows |= part.copied_rows;
    } else if (part.copied_rows != 0) {
        copy_rows(blit, part.copied_rows);
    }
    if (mode == Blend::alpha) {
        blend_rows<Blend::alpha>(blit, rows, op.color);
    } else if (mode == Blend::additive) {
        blend_rows<Blend::additive>(blit, rows, op.color);
    } else {
        blend_rows<Blend::multiply>(blit, rows, op.color);
    }
}
