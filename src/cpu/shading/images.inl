// Reading images: filter() in pixel.cpp, made wider. Each axis is worked out in its coordinate's own shape,
// so an upright read costs a row and a column of addresses, and then mostly plain loads.

/// The two texels that each coordinate falls between, as places in the picture.
struct Taps {
    using List = std::array<std::uint32_t, most_pixels>;

    alignas(64) List first;
    alignas(64) List second;
    /// The second's weight is the low byte. The top two bits say that the first, and the second, are clear.
    alignas(64) List weight;
    std::uint32_t shape;
    bool plain; ///< No texel is clear, and no second one has any weight.

    HWY_NOINLINE HWY_FLATTEN void find(const Registers& registers, Slot from, bool whole, bool linear,
                                       ImageAxis axis, std::uint32_t stride) {
        shape = from.shape;
        axis.wrap = whole ? Wrap::clamp : axis.wrap;
        const auto [top, last, step] = registers.sweep(shape);
        const auto place = [&](int i) {
            return whole ? subtexel_of_whole(read(from, i)) : subtexel(as_real(read(from, i)), axis, linear);
        };
        Word any = word(0);
        for (int i = top; i <= last; i += step) {
            const Word at = place(i);
            const Word texel = shift_signed<8>(at);
            const Word flags = (at & word(0xff)) | shift_left<31>(beyond(texel, axis));
            store(picture_index(texel, axis) * word(stride), &first[i]);
            store(flags, &weight[i]);
            store(texel, &second[i]);
            any = any | flags;
        }
        plain = hn::AllTrue(du, any == word(0));
        for (int i = top; !plain && i <= last; i += step) {
            const Word texel = load(&second[i]) + word(1);
            store(picture_index(texel, axis) * word(stride), &second[i]);
            store(load(&weight[i]) | (beyond(texel, axis) & word(1 << 30)), &weight[i]);
        }
    }
};

/// Texels that lie within one vector's length take a load and a shuffle, which is far quicker than gathering.
HWY_INLINE Word fetch(const std::uint32_t* texels, const std::uint32_t* columns, const std::uint32_t* rows) {
    const std::uint32_t start = std::min(columns[0], columns[lanes - 1]) + rows[0];
    const Word places = load(columns) + load(rows);
    const Word within = places - word(start);
    if (hn::AllTrue(du, unless(word(lanes - 1), within) == word(0))) {
        return hn::TableLookupLanes(load(texels + start), hn::IndicesFromVec(du, as_signed(within)));
    }
    return hn::GatherIndex(du, texels, as_signed(places));
}

class ImageReader {
public:
    HWY_NOINLINE void read_image(Registers& registers, const Instruction& step, const Sampler& image) {
        const bool whole = step.op == Op::fetch;
        across_.find(registers, registers[step.in[0]], whole, image.linear, image.x, 1);
        down_.find(registers, registers[step.in[1]], whole, image.linear, image.y, image.pitch);
        const std::uint32_t shape = across_.shape | down_.shape;
        if (in_plain_rows(registers)) {
            deliver<Source::picture>(registers, step, image, shape);
        } else if (across_.plain && down_.plain) {
            pick(registers.sweep(shape), image.texels);
            deliver<Source::picked>(registers, step, image, shape);
        } else {
            (across_.plain ? filter<false, true>(registers.sweep(shape), image)
             : down_.plain ? filter<true, false>(registers.sweep(shape), image)
                           : filter<true, true>(registers.sweep(shape), image));
            deliver<Source::filtered>(registers, step, image, shape);
        }
    }

private:
    enum class Source : std::uint8_t { picture, picked, filtered };

    /// Whether each row of the patch is a stretch of a row of the picture, as it is.
    [[nodiscard]] HWY_INLINE bool in_plain_rows(const Registers& registers) const {
        if (!across_.plain || !down_.plain || across_.shape != registers.by_column() ||
            depends_on_column(down_.shape)) {
            return false;
        }
        Word wrong = word(0);
        for (int i = 0; i < registers.width(); i += lanes) {
            wrong = wrong |
                    ((load(&across_.first[i]) - load(&counting<std::uint32_t>[i])) ^ word(across_.first[0]));
        }
        return hn::AllTrue(du, wrong == word(0));
    }

    HWY_NOINLINE void pick(Sweep sweep, const std::uint32_t* texels) {
        const std::uint32_t x_shape = across_.shape;
        const std::uint32_t y_shape = down_.shape;
        for (int i = sweep.first; i <= sweep.last; i += sweep.step) {
            store(fetch(texels, &across_.first[i & x_shape], &down_.first[i & y_shape]), &red_blue_[i]);
        }
    }

    /// Leaves 16 bits for each channel. An axis that is plain needs only its first texels.
    template <bool Across, bool Down>
    HWY_NOINLINE HWY_FLATTEN void filter(Sweep sweep, const Sampler& image) {
        const std::uint32_t* texels = image.texels;
        const bool bordered = image.x.bordered || image.y.bordered;
        const std::uint32_t x_shape = across_.shape;
        const std::uint32_t y_shape = down_.shape;
        for (int i = sweep.first; i <= sweep.last; i += sweep.step) {
            const std::uint32_t x = i & x_shape;
            const std::uint32_t y = i & y_shape;
            const Word x_weight = load(&across_.weight[x]);
            const Word y_weight = load(&down_.weight[y]);
            const auto texel = [&](const std::uint32_t* columns, const std::uint32_t* rows, Word clear) {
                const Word found = fetch(texels, columns, rows);
                return widen(bordered ? unless(shift_signed<31>(clear), found) : found);
            };
            const auto along = [&](const std::uint32_t* rows, Word clear) {
                const Wide left = texel(&across_.first[x], rows, clear | x_weight);
                Wide result{hn::ShiftLeft<8>(left.red_blue), hn::ShiftLeft<8>(left.green_alpha)};
                if constexpr (Across) {
                    const Wide right = texel(&across_.second[x], rows, clear | shift_left<1>(x_weight));
                    const Shorts by = hn::BitCast(d16, rearrange(x_weight, 0x80008000));
                    result.red_blue = result.red_blue + (right.red_blue - left.red_blue) * by;
                    result.green_alpha = result.green_alpha + (right.green_alpha - left.green_alpha) * by;
                }
                return result;
            };
            Wide color = along(&down_.first[y], y_weight);
            if constexpr (Down) {
                const Wide lower = along(&down_.second[y], shift_left<1>(y_weight));
                const Shorts by = hn::BitCast(d16, rearrange(y_weight, 0x00800080));
                color = {color.red_blue - hn::MulHigh(color.red_blue, by) + hn::MulHigh(lower.red_blue, by),
                         color.green_alpha - hn::MulHigh(color.green_alpha, by) +
                             hn::MulHigh(lower.green_alpha, by)};
            }
            store(hn::BitCast(du, color.red_blue), &red_blue_[i]);
            store(hn::BitCast(du, color.green_alpha), &green_alpha_[i]);
        }
    }

    /// Turns the texels into floats in the instruction's outputs.
    template <Source From>
    HWY_NOINLINE HWY_FLATTEN void deliver(Registers& registers, const Instruction& step, const Sampler& image,
                                          std::uint32_t shape) {
        const bool adds = step.op == Op::sample_add;
        const Slot weight = adds ? registers[step.in[2]] : Slot{};
        std::array<std::uint32_t*, 4> to{};
        std::array<Slot, 4> sums{};
        bool in_place = adds && weight.shape == uniform && !image.straight && shape == varied;
        shape |= weight.shape;
        for (int c = 0; c < 4; ++c) {
            if (step.out[c] != no_register) {
                to[c] = registers.destination(step.out[c], c);
                sums[c] = adds ? registers[step.in[3 + c]] : Slot{};
                shape |= sums[c].shape;
            }
            in_place = in_place && sums[c].shape == varied;
        }
        const std::uint32_t* texels = image.texels + across_.first[0];
        const std::uint32_t x_shape = across_.shape;
        const std::uint32_t y_shape = down_.shape;
        const auto color_at = [&](int i, bool straight) {
            const std::uint32_t at = i & (x_shape | y_shape);
            if constexpr (From == Source::filtered) {
                const Word even = load(&red_blue_[at]);
                const Word odd = load(&green_alpha_[at]);
                return normalised({from_signed(even & word(0xffff)), from_signed(odd & word(0xffff)),
                                   from_signed(hn::ShiftRight<16>(even)),
                                   from_signed(hn::ShiftRight<16>(odd))},
                                  255 * 256, straight);
            } else {
                const std::uint32_t* place = From == Source::picked
                                                 ? &red_blue_[at]
                                                 : texels + down_.first[i & y_shape] + (i & x_shape);
                return normalised(channels_of(load(place)), 255, straight);
            }
        };
        const auto [first, last, stride] = registers.sweep(shape);
        if (in_place) {
            const Real by = as_real(read(weight, 0));
            for (int i = last; i >= first; i -= lanes) {
                const auto sum = [&](int c) { return as_real(load(sums[c].words + i)); };
                const auto [r, g, b, a] = color_at(i, false);
                put<true>({r * by + sum(0), g * by + sum(1), b * by + sum(2), a * by + sum(3)}, to, i);
            }
        }
        for (int i = in_place ? -1 : last, straight = image.straight; i >= first; i -= stride) {
            Rgba color = color_at(i, straight != 0);
            if (adds) {
                const auto add = [&, by = as_real(read(weight, i))](Real part, int c) {
                    return to[c] != nullptr ? part * by + as_real(read(sums[c], i)) : part;
                };
                color = {add(color.r, 0), add(color.g, 1), add(color.b, 2), add(color.a, 3)};
            }
            put<false>(color, to, i);
        }
        for (int c = 0; c < 4; ++c) {
            if (to[c] != nullptr) {
                registers.commit(step.out[c], to[c], shape);
            }
        }
    }

    template <bool All>
    static HWY_INLINE void put(const Rgba& color, const std::array<std::uint32_t*, 4>& to, int i) {
        const auto channel = [&](Real value, std::uint32_t* words) {
            if (All || words != nullptr) {
                store(as_word(value), words + i);
            }
        };
        channel(color.r, to[0]);
        channel(color.g, to[1]);
        channel(color.b, to[2]);
        channel(color.a, to[3]);
    }

    Taps across_;
    Taps down_;
    alignas(64) Taps::List red_blue_; ///< Or whole texels, when they are only picked.
    alignas(64) Taps::List green_alpha_;
};
