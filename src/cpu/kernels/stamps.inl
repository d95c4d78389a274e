// Stamps: small sprites that are drawn many times. Their clear margins and ready weights leave a cell with
// half the work that a picture's takes.

/// Vectors as long as a cache line. Nearly every load from a stamp then takes two lines, so reading a weight
/// costs more than working it out; and starting a row on a vector's boundary wastes more than it saves.
constexpr bool line_vectors = lanes == 16;

/// Alpha blending, with the destination's share as a weight that one rounding multiply applies exactly.
HWY_INLINE Pixels stamp_over(const std::uint32_t* texels, Pixels destination) {
    const auto weight = hn::BitCast(di16, hn::LoadU(du, texels + Stamp::to_weights));
    const Wide wide = widen(destination);
    const auto share = [&](Shorts channels) HWY_ATTR {
        return hn::BitCast(d16, hn::MulFixedPoint15(hn::BitCast(di16, channels), weight));
    };
    return hn::Add(narrow({share(wide.red_blue), share(wide.green_alpha)}), hn::LoadU(du, texels));
}

template <Blend Mode, bool Tinted>
HWY_INLINE void stamp_vector(const std::uint32_t* texels, const Wide& tint, std::uint32_t* pixels) {
    const Pixels under = hn::LoadU(du, pixels);
    if constexpr (Mode == Blend::alpha && !Tinted && !line_vectors) {
        hn::StoreU(stamp_over(texels, under), du, pixels);
    } else {
        const Pixels source = hn::LoadU(du, texels);
        hn::StoreU(blend<Mode>(Tinted ? multiply(source, tint) : source, under), du, pixels);
    }
}

/// Calls visit<Mode, Tinted>() for an operation's way of blending.
template <class Visit>
HWY_INLINE auto for_blend_of(const Op& op, Visit visit) {
    if (op.blend == Blend::alpha) {
        return op.color == image::white ? visit.template operator()<Blend::alpha, false>()
                                        : visit.template operator()<Blend::alpha, true>();
    }
    if (op.blend == Blend::additive) {
        return op.color == image::white ? visit.template operator()<Blend::additive, false>()
                                        : visit.template operator()<Blend::additive, true>();
    }
    return visit.template operator()<Blend::multiply, true>();
}

template <Blend Mode, bool Tinted, int Count>
HWY_NOINLINE void stamp_rows(const std::uint32_t* texels, std::ptrdiff_t pitch, std::uint32_t color,
                             std::uint32_t* pixels, const std::uint32_t* end) {
    const Wide tint = widen(hn::Set(du, color));
    do {
#pragma GCC unroll 8
        for (int x = 0; x < Count * lanes; x += lanes) {
            stamp_vector<Mode, Tinted>(texels + x, tint, pixels + x);
        }
        texels += pitch;
        pixels += tile_side;
    } while (pixels < end);
}

/// Paints all of a stamp's part of a tile.
HWY_INLINE void stamp_whole(const Op& op, const PixelRect& tile, std::uint32_t* pixels) {
    const Box box = box_in(op, tile);
    const std::ptrdiff_t pitch = op.stamp->pitch;
    const int in_vectors = (box.right - box.left + lanes - 1) & -lanes;
    const std::ptrdiff_t left = line_vectors ? std::min(box.left, tile_side - in_vectors) : box.left & -lanes;
    const std::uint32_t* texels =
        op.stamp->texels + ((op.texel_y + tile.y + box.top) * pitch + op.texel_x + tile.x + left);
    std::uint32_t* const corner = pixels + (box.top * tile_side + left);
    const auto& by_count = *for_blend_of(op, []<Blend Mode, bool Tinted>() {
        static constexpr std::array kernels{stamp_rows<Mode, Tinted, 1>, stamp_rows<Mode, Tinted, 2>,
                                            stamp_rows<Mode, Tinted, 3>, stamp_rows<Mode, Tinted, 4>,
                                            stamp_rows<Mode, Tinted, 5>};
        return &kernels;
    });
    for (std::ptrdiff_t x = 0; left + x < box.right; x += std::ssize(by_count) * lanes) {
        by_count[std::min<std::size_t>((box.right - left - x - 1) / lanes, by_count.size() - 1)](
            texels + x, pitch, op.color, corner + x, pixels + box.bottom * tile_side);
    }
}

/// Paints a stroke's swaths, which were found from front to back.
template <Blend Mode, bool Tinted>
void blend_swaths(const Stroke& stroke, std::uint32_t* pixels) {
    const Swath* const first = stroke.swaths.first;
    for (const Swath* swath = stroke.swaths.end; swath-- != first;) {
        const Wide tint = widen(hn::Set(du, swath->color));
        const std::uintptr_t texels = swath->texels;
        const std::ptrdiff_t skew = swath->skew;
        std::uint32_t* to = pixels + swath->row * tile_side;
        std::uint64_t cells = swath->cells;
        do {
            const std::size_t cell = static_cast<unsigned>(std::countr_zero(cells));
            const std::size_t offset = cell * cell_width * 4;
            const auto* from =
                std::bit_cast<const std::uint32_t*>(texels + cell / cells_in_row * skew + offset);
            for (int i = 0; i < cell_width; i += lanes) {
                stamp_vector<Mode, Tinted>(from + i, tint, bytes_on(to, offset) + i);
            }
            cells &= cells - 1;
        } while (cells != 0);
    }
}

/// Finds what can be seen of stamps in one tile.
class StampWalk {
public:
    StampWalk(const PixelRect& tile, Workbench& bench)
        : tile_(tile), hidden_(bench.hidden), next_(bench.swaths.data()),
          limit_(bench.swaths.data() + bench.swaths.size() - 2 * swaths_in_tile) {}

    [[nodiscard]] bool has_room() const { return next_ < limit_; }

    /// Walks back from the last operation, which is a stamp, for as long as they are stamps that blend alike,
    /// and marks what they hide. Returns how many those are.
    HWY_NOINLINE std::size_t hide(std::span<const Op* const> ops, Stroke& stroke) {
        const Op& front = *ops.back();
        const auto way = [](const Op& op) { return std::tuple(op.kind, op.blend, op.color == image::white); };
        const auto front_way = way(front);
        const PixelRect tile = tile_;
        Swath* out = next_;
        std::uint64_t open = open_;
        int patience = patience_;
        std::size_t left = ops.size();
        do {
            if (--patience == 0) {
                patience = stamps_between_surveys;
                open = open_squares();
            }
            out = find<true>(*ops[--left], tile, open, out);
        } while (left > 0 && way(*ops[left - 1]) == front_way && out < limit_ && open != 0);
        aim(front, std::exchange(next_, out), out, stroke);
        open_ = open;
        patience_ = patience;
        return ops.size() - left;
    }

    /// For a stamp that is painted before the next is looked at.
    HWY_NOINLINE void look(const Op& op, Stroke& stroke) const {
        aim(op, next_, find<false>(op, tile_, open_, next_), stroke);
    }

private:
    static constexpr int swaths_in_tile = tile_side / swath_rows;
    static constexpr int rows_at_once = lanes / 2;
    static constexpr int stamps_between_surveys = 8;

    HWY_INLINE static void aim(const Op& op, const Swath* first, const Swath* end, Stroke& stroke) {
        stroke.swaths = {first, end};
        stroke.paint =
            for_blend_of(op, []<Blend Mode, bool Tinted>() { return &blend_swaths<Mode, Tinted>; });
    }

    /// A bit for each square of 8 x 8 pixels that is not all hidden.
    [[nodiscard]] HWY_INLINE std::uint64_t open_squares() const {
        std::uint64_t closed = 0;
#pragma GCC unroll 8
        for (int row = 0; row < tile_side; row += swath_rows) {
            Words all = hn::Load(d64, &hidden_[row]);
#pragma GCC unroll 4
            for (int i = rows_at_once; i < swath_rows; i += rows_at_once) {
                all = hn::And(all, hn::Load(d64, &hidden_[row + i]));
            }
            std::uint64_t full = bits_of(d8, hn::Eq(hn::BitCast(d8, all), hn::Set(d8, 0xff)));
#pragma GCC unroll 4
            for (int half = rows_at_once * 4; half >= 8; half /= 2) {
                full &= full >> half;
            }
            closed |= full << row;
        }
        return ~closed;
    }

    template <bool Hide>
    HWY_INLINE Swath* find(const Op& op, const PixelRect& tile, std::uint64_t open, Swath* out) const {
        const Box box = box_in(op, tile);
        const std::uint64_t squares = open & bits_between(box.top & -8, (box.bottom + 7) & -8) &
                                      bits_between(box.left >> 3, (box.right + 7) >> 3) * 0x0101010101010101;
        if (squares == 0) {
            return out;
        }
        static constexpr std::array<std::uint64_t, Stamps::largest.height + 2 * swath_rows> nothing{};
        const Stamp& stamp = *op.stamp;
        const int x = op.texel_x + tile.x;
        const std::ptrdiff_t y = op.texel_y + tile.y;
        const Words right = hn::Set(d64, x & ~(x >> 31));
        const Words left = hn::Sub(right, hn::Set(d64, x));
        const std::uint64_t* ink = stamp.ink;
        const std::uint64_t* solid = op.may_hide ? stamp.solid : &nothing[swath_rows];
        const std::ptrdiff_t pitch = stamp.pitch * std::ptrdiff_t{4};
        const std::uint32_t color = op.color;
        std::uint64_t* hidden = hidden_.data();
        std::ptrdiff_t row = std::countr_zero(squares) & -8;
        std::uintptr_t texels = std::bit_cast<std::uintptr_t>(stamp.texels) + (y + row) * pitch + x * 4;
        for (const int end = 64 - std::countl_zero(squares); row < end;
             row += swath_rows, texels += swath_rows * pitch) {
            std::uint64_t unseen = 0;
#pragma GCC unroll 4
            for (int i = 0; i < swath_rows; i += rows_at_once) {
                const auto in_tile = [&](const std::uint64_t* rows) HWY_ATTR {
                    return hn::Shl(hn::Shr(hn::LoadU(d64, rows + (y + row + i)), right), left);
                };
                const Words covered = hn::Load(d64, hidden + row + i);
                const Words seen = hn::AndNot(covered, in_tile(ink));
                if constexpr (Hide) {
                    hn::Store(hn::Or(covered, in_tile(solid)), d64, hidden + row + i);
                }
                unseen |= bits_of(dcell, hn::Eq(hn::BitCast(dcell, seen), hn::Zero(dcell)))
                          << i * cells_in_row;
            }
            const std::uint64_t cells = unseen ^ bits_between(0, swath_rows * cells_in_row);
            *out = {texels, cells, color, static_cast<std::int16_t>(pitch - tile_side * 4),
                    static_cast<std::uint16_t>(row)};
            out += cells != 0 ? 1 : 0;
        }
        return out;
    }

    const PixelRect& tile_;
    RowBits& hidden_;
    Swath* next_;
    const Swath* limit_;                     ///< Past it there is room for one stamp, and for one look().
    std::uint64_t open_ = ~std::uint64_t{0}; ///< As open_squares() last gave it.
    int patience_ = 2 * stamps_between_surveys;
};
