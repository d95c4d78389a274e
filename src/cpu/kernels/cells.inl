// Blits with ragged edges, of which a crowd leaves only scraps in sight. They are blended cell by cell.

/// A cell is a stretch of a tile's row that starts on a vector, and is a byte or two of its bits.
constexpr int cell_width = std::max(lanes, 8);
constexpr int cells_in_row = tile_side / cell_width;
constexpr hn::Repartition<hwy::UnsignedFromSize<cell_width / 8>, decltype(du)> dcell;

/// All ones in the lanes whose columns are `edge` or more, for a vector at column 0 and those after it.
HWY_INLINE const std::uint32_t* columns_from(int edge) {
    static constexpr auto ramp = [] {
        std::array<std::uint32_t, std::size_t{2} * tile_side> ones{};
        std::fill(ones.begin() + tile_side, ones.end(), ~0U);
        return ones;
    }();
    return ramp.data() + (tile_side - edge);
}

template <class T>
HWY_INLINE T* bytes_on(T* pixels, std::size_t bytes) {
    return std::bit_cast<T*>(std::bit_cast<std::uintptr_t>(pixels) + bytes);
}

/// Blends color(texels, offset in the tile) over the cells that can be seen.
template <Blend Mode, class Color>
HWY_INLINE void for_each_cell(const Stroke& stroke, std::uint32_t* pixels, const Color& color) {
    const std::uint32_t* after_left = columns_from(stroke.part.left);
    const std::uint32_t* after_right = columns_from(stroke.part.right);
    const std::size_t pitch = stroke.pitch;
    const std::size_t row_step = pitch * 4;
    const std::ptrdiff_t first = stroke.first;
    for (std::uint64_t words = stroke.seen_words; words != 0; words &= words - 1) {
        const std::size_t word = static_cast<unsigned>(std::countr_zero(words));
        // The loop below is mostly address arithmetic unless that is done in bytes, from one offset.
        const auto from =
            std::bit_cast<std::uintptr_t>(stroke.source) + 4 * (first + word * (64 / cells_in_row) * pitch);
        std::uint32_t* to = pixels + word * 64 * cell_width;
        std::uint64_t cells = ~stroke.unseen_cells[word];
        do {
            const std::size_t cell = static_cast<unsigned>(std::countr_zero(cells));
            const std::uintptr_t row = from + cell / cells_in_row * row_step;
            for (std::size_t i = 0; i < cell_width; i += lanes) {
                const std::size_t offset = (cell * cell_width + i) * 4;
                const std::size_t x = static_cast<std::uint8_t>(offset);
                const Pixels inside = hn::AndNot(hn::LoadU(du, bytes_on(after_right, x)),
                                                 hn::LoadU(du, bytes_on(after_left, x)));
                const Pixels source =
                    hn::And(inside, hn::LoadU(du, std::bit_cast<const std::uint32_t*>(row + x)));
                std::uint32_t* under = bytes_on(to, offset);
                hn::Store(
                    blend<Mode>(color(source, word * 64 * cell_width + offset / 4), hn::Load(du, under)), du,
                    under);
            }
            cells &= cells - 1;
        } while (cells != 0);
    }
}

template <Blend Mode, bool Tinted>
void blend_cells(const Stroke& stroke, std::uint32_t* pixels) {
    const Wide tint = widen(hn::Set(du, stroke.color));
    for_each_cell<Mode>(stroke, pixels, [&](Pixels texels, std::size_t) HWY_ATTR {
        return Tinted ? multiply(texels, tint) : texels;
    });
}

/// Finds the cells with something to be seen. False when there are none.
template <bool Hide>
HWY_NOINLINE bool prepare_blit_cells(const Op& op, const PixelRect& tile, RowBits& hidden, Stroke& stroke) {
    const Box box = box_in(op, tile);
    aim_at_picture(op, tile, stroke);
    stroke.part.left = box.left;
    stroke.part.right = box.right;
    if (op.blend == Blend::alpha) {
        stroke.paint =
            op.color == image::white ? blend_cells<Blend::alpha, false> : blend_cells<Blend::alpha, true>;
    } else {
        stroke.paint = op.blend == Blend::additive ? blend_cells<Blend::additive, true>
                                                   : blend_cells<Blend::multiply, true>;
    }
    for (int word = 0; word < 8; word += lanes / 2) {
        hn::StoreU(hn::Set(d64, ~std::uint64_t{0}), d64, &stroke.unseen_cells[word]);
    }
    auto* unseen = reinterpret_cast<std::uint8_t*>(stroke.unseen_cells.data());
    std::uint64_t words = 0;
    walk_bits<Hide>(op, tile, box, hidden, [&](std::ptrdiff_t row, Words seen, Words) HWY_ATTR {
        const auto none = hn::Eq(hn::BitCast(dcell, seen), hn::Zero(dcell));
        hn::StoreMaskBits(dcell, none, unseen + static_cast<std::size_t>(row) * cells_in_row / 8);
        words |= std::uint64_t{!hn::AllTrue(dcell, none)}
                 << static_cast<std::size_t>(row) * cells_in_row / 64;
    });
    stroke.seen_words = words;
    return words != 0;
}
