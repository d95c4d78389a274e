// Cuts the pixels that a primitive paints in a tile into patches, and gives each to the machine.

/// Rows of equal width, which need not be neighbours.
struct Patch {
    int width = 0;
    int rows = 0;
    bool ragged = false; ///< Its rows do not all start in one column.
    /// Where each row starts, from the tile's corner.
    std::array<int, most_pixels / lanes> x;
    std::array<int, most_pixels / lanes> y;
    PixelSet wanted{};

    void add_row(int left, int top, std::uint64_t bits) {
        wanted[rows * width / 64] |= bits << rows * width % 64;
        x[rows] = left;
        y[rows++] = top;
    }
};

class SpotShader {
public:
    SpotShader(const Primitive& primitive, int tile_x, int tile_y, Workspace& workspace)
        : primitive_(primitive), code_(*primitive.shader->code), capacity_(Workspace::pixels_for(code_)),
          tile_x_(tile_x), tile_y_(tile_y), machine_(primitive, workspace) {}

    /// False when a patch took too long, which leaves the spots as they were.
    bool shade(std::span<Spot> spots, std::uint32_t* colors) {
        std::uint64_t columns = 0;
        int rows = 0;
        for (auto spot = spots.begin(); spot != spots.end(); ++rows) {
            const int y = spot->offset / tile_side;
            std::uint64_t row = 0;
            for (; spot != spots.end() && spot->offset / tile_side == y; ++spot) {
                row |= std::uint64_t{spot->lanes} << spot->offset % tile_side;
            }
            columns |= wanted_[margin + y] = row;
        }
        if (columns == 0) {
            return true;
        }
        const int left = std::countr_zero(columns);
        const int right = static_cast<int>(std::bit_width(columns));
        // A rectangle shares work along its rows and columns, which pays unless much of it is not wanted.
        const bool dense = std::ssize(spots) * lanes * 3 >= (right - left) * rows * 2;
        if (!(dense || code_.has_derivatives ? shade_rectangle(left, right) : shade_one_by_one(spots))) {
            return false;
        }
        for (Spot& spot : spots) {
            const int x = spot.offset % tile_side;
            const int y = spot.offset / tile_side;
            spot.lanes &= static_cast<std::uint16_t>(painted_[margin + y] >> x);
            store(load(result_at(x, y)), colors);
            colors += lanes;
        }
        return true;
    }

private:
    /// A square of 2 x 2 canvas pixels may overhang the tile.
    static constexpr int margin = 1;
    static constexpr int result_pitch = 2 * tile_side - line_words;

    std::uint32_t* result_at(int x, int y) { return &results_[(y + margin) * result_pitch + line_words + x]; }

    bool shade_one_by_one(std::span<const Spot> spots) {
        patch_.width = lanes;
        patch_.ragged = true;
        return std::ranges::all_of(spots,
                                   [&](Spot spot) {
                                       return spot.lanes == 0 || add_row(spot.offset % tile_side,
                                                                         spot.offset / tile_side, spot.lanes);
                                   }) &&
               run_patch();
    }

    bool shade_rectangle(int left, int right) {
        const int side = code_.has_derivatives ? 2 : 1;
        for (int x = left - ((tile_x_ + left) & (side - 1)); x < right; x += patch_.width) {
            // One patch that is a little too wide is quicker than two.
            const auto needed = static_cast<unsigned>(std::min((right - x + lanes - 1) & -lanes, tile_side));
            patch_.width = static_cast<int>(std::bit_ceil(needed) * 3 <= needed * 4 ? std::bit_ceil(needed)
                                                                                    : std::bit_floor(needed));
            for (int y = -(tile_y_ & (side - 1)); y < tile_side; y += side) {
                std::uint64_t bits = wanted_[margin + y] | wanted_[margin + y + side - 1];
                bits = (x < 0 ? bits << 1 : bits >> x) & bits_between(0, patch_.width);
                if (side == 2) {
                    bits = ((bits | bits >> 1) & 0x5555555555555555) * 3;
                }
                if (bits != 0 && !(add_row(x, y, bits) && (side == 1 || add_row(x, y + 1, bits)))) {
                    return false;
                }
            }
            if (!run_patch()) {
                return false;
            }
        }
        return true;
    }

    bool add_row(int x, int y, std::uint64_t bits) {
        patch_.add_row(x, y, bits);
        return patch_.rows * patch_.width < capacity_ || run_patch();
    }

    HWY_NOINLINE bool run_patch() {
        if (patch_.rows == 0) {
            return true;
        }
        machine_.registers.start(patch_.width, patch_.rows, patch_.wanted);
        give_inputs();
        const Machine::Outcome outcome = machine_.run();
        if (outcome == Machine::Outcome::finished) {
            take_results();
        }
        patch_.rows = 0;
        patch_.wanted = {};
        return outcome != Machine::Outcome::too_long;
    }

    [[nodiscard]] HWY_INLINE int row_of(int pixel) const {
        return pixel >> std::countr_zero(static_cast<unsigned>(patch_.width));
    }

    /// The canvas pixels of one of the patch's vectors.
    [[nodiscard]] HWY_INLINE Real x_at(int pixel) const {
        return count_from(tile_x_ + patch_.x[row_of(pixel)] + (pixel & (patch_.width - 1)));
    }

    [[nodiscard]] HWY_INLINE Real y_at(int pixel) const {
        return real(static_cast<float>(tile_y_ + patch_.y[row_of(pixel)]));
    }

    [[nodiscard]] std::uint32_t shape_of(const Plane& plane, bool projected) const {
        const Registers& registers = machine_.registers;
        if (projected || (plane.dx != 0 && patch_.ragged)) {
            return varied;
        }
        return (plane.dx != 0 ? registers.by_column() : uniform) |
               (plane.dy != 0 ? registers.by_row() : uniform);
    }

    template <class Make>
    HWY_INLINE void give(int which, std::uint32_t shape, Make make) {
        if (code_.given[which] != no_register) {
            machine_.registers.set(code_.given[which], shape, [&](int i) { return as_word(make(i)); });
        }
    }

    HWY_NOINLINE HWY_FLATTEN void give_inputs() {
        for (const Register zeroed : code_.zeroed) {
            machine_.registers.set(zeroed, uniform, [](int) { return word(0); });
        }
        for (int which = given_custom; which < given_count; ++which) {
            give(which, uniform, [&](int) { return as_real(word(flat_input(primitive_, which))); });
        }
        give(given_x, shape_of({.dx = 1}, false), [&](int i) { return x_at(i) + real(0.5F); });
        give(given_y, shape_of({.dy = 1}, false), [&](int i) { return y_at(i) + real(0.5F); });
        for (const int which : {given_u, given_v}) {
            const Axis& axis = which == given_u ? primitive_.u : primitive_.v;
            give(which, shape_of(axis.coordinate, primitive_.perspective),
                 [&](int i) { return uv_of(axis, texel_at(primitive_, axis, x_at(i), y_at(i))); });
        }
        Registers& registers = machine_.registers;
        const std::uint32_t shape = primitive_.shaded ? varied : uniform;
        std::array<std::uint32_t*, 4> to{};
        for (int c = 0; c < 4; ++c) {
            const Register given = code_.given[given_color + c];
            to[c] = given != no_register ? registers[given].words : registers.spare(0);
            if (given != no_register) {
                registers[given].shape = shape;
            }
        }
        const auto [first, last, step] = registers.sweep(shape);
        for (int i = first; i <= last; i += step) {
            const Rgba color = color_at(primitive_, x_at(i), y_at(i));
            store(as_word(color.r), to[0] + i);
            store(as_word(color.g), to[1] + i);
            store(as_word(color.b), to[2] + i);
            store(as_word(color.a), to[3] + i);
        }
    }

    /// A bit for each pixel of a row of the patch that is between the copies of a tiled sprite.
    [[nodiscard]] HWY_NOINLINE std::uint64_t gaps_in(int row) const {
        std::uint64_t gaps = 0;
        for (const Axis* axis : {&primitive_.u, &primitive_.v}) {
            for (int i = 0; axis->has_gaps() && i < patch_.width; i += lanes) {
                const int pixel = row * patch_.width + i;
                const Real at = texel_at(primitive_, *axis, x_at(pixel), y_at(pixel));
                gaps |= bits_of(df, real(static_cast<float>(axis->size)) <= at) << i;
            }
        }
        return gaps;
    }

    HWY_NOINLINE HWY_FLATTEN void take_results() {
        const Registers& registers = machine_.registers;
        const auto& in = code_.body.back().in;
        const Slot r = registers[in[0]];
        const Slot g = registers[in[1]];
        const Slot b = registers[in[2]];
        const Slot a = registers[in[3]];
        const bool straight = primitive_.shader->straight;
        const bool has_gaps = primitive_.u.has_gaps() || primitive_.v.has_gaps();
        const bool ragged = patch_.ragged;
        const int width = patch_.width;
        for (int row = 0, start = 0; row < patch_.rows; ++row, start += width) {
            const std::uint64_t bits = registers.running()[start / 64] >> start % 64 &
                                       bits_between(0, width) &
                                       (has_gaps ? ~gaps_in(row) : ~std::uint64_t{0});
            const int x = patch_.x[row];
            painted_[margin + patch_.y[row]] |= x < 0 ? bits >> 1 : bits << x;
            std::uint32_t* to = result_at(x, patch_.y[row]);
            for (int i = start; bits != 0 && i < start + width; i += lanes, to += lanes) {
                const Word pixels = to_pixel(
                    {as_real(read(r, i)), as_real(read(g, i)), as_real(read(b, i)), as_real(read(a, i))},
                    straight);
                // The last two spots of a row may overlap.
                store(ragged && x == tile_side - lanes ? hn::IfThenElse(mask_of(bits), pixels, load(to))
                                                       : pixels,
                      to);
            }
        }
    }

    const Primitive& primitive_;
    const Code& code_;
    int capacity_;
    int tile_x_;
    int tile_y_;
    std::array<std::uint64_t, tile_side + 2 * margin> wanted_{};
    std::array<std::uint64_t, tile_side + 2 * margin> painted_{};
    Patch patch_;
    Machine machine_;
    alignas(64) std::array<std::uint32_t, (tile_side + 2 * margin) * result_pitch> results_;
};
