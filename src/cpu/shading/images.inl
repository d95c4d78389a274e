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
    bool plain; ///< No texel is clear, and no second one has any weight. Only `first` is then set.

    HWY_INLINE void find(const Registers& registers, const Slot& from, bool whole, bool linear,
                         const ImageAxis& axis, std::uint32_t stride) {
        shape = from.shape;
        if (!whole && linear && axis.wrap == Wrap::clamp && !axis.bordered) {
            find_all<true>(registers.sweep(shape), from.words, whole, linear, axis, stride);
        } else {
            find_all<false>(registers.sweep(shape), from.words, whole, linear, axis, stride);
        }
    }

private:
    /// With Usual, the compiler knows that the read is linear and clamped, and leaves out the other cases.
    template <bool Usual>
    HWY_NOINLINE HWY_FLATTEN void find_all(const Sweep& sweep, const std::uint32_t* from, bool whole,
                                           bool linear, const ImageAxis& given, std::uint32_t stride) {
        const ImageAxis axis{given.size,
                             given.offset,
                             given.first,
                             given.last,
                             Usual || whole ? Wrap::clamp : given.wrap,
                             !Usual && given.bordered};
        const auto [top, last, step] = sweep;
        const auto place = [&](int i) {
            return !Usual && whole ? subtexel_of_whole(load(from + i))
                                   : subtexel(as_real(load(from + i)), axis, Usual || linear);
        };
        const auto flags = [&](Word at) {
            return (at & word(0xff)) | shift_left<31>(beyond(shift_signed<8>(at), axis));
        };
        Word any = word(0);
        for (int i = top; i <= last; i += step) {
            const Word at = place(i);
            store(picture_index(shift_signed<8>(at), axis) * word(stride), &first[i]);
            store(at, &weight[i]);
            any = any | flags(at);
        }
        plain = hn::AllTrue(du, any == word(0));
        for (int i = plain ? last + 1 : top; i <= last; i += step) {
            const Word at = load(&weight[i]);
            const Word next = shift_signed<8>(at) + word(1);
            store(picture_index(next, axis) * word(stride), &second[i]);
            store(flags(at) | (beyond(next, axis) & word(1 << 30)), &weight[i]);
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
            const Word x_weight = Across ? load(&across_.weight[x]) : word(0);
            const Word y_weight = Down ? load(&down_.weight[y]) : word(0);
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

    /// Reads texels as floats that run to 255, for pixels of any shape.
    template <Source From>
    struct Texels {
        const ImageReader& reader;
        const std::uint32_t* picture;
        std::uint32_t x_shape;
        std::uint32_t y_shape;

        [[nodiscard]] HWY_INLINE const std::uint32_t* place(int i) const {
            return From == Source::picture ? picture + reader.down_.first[i & y_shape] + (i & x_shape)
                                           : &reader.red_blue_[i & (x_shape | y_shape)];
        }

        [[nodiscard]] HWY_INLINE Rgba at(int i) const {
            const Word even = load(place(i));
            if constexpr (From == Source::filtered) {
                const Word odd = load(&reader.green_alpha_[i & (x_shape | y_shape)]);
                const auto level = [](Word fine) { return from_signed(fine) * real(1.0F / 256); };
                return {level(even & word(0xffff)), level(odd & word(0xffff)),
                        level(hn::ShiftRight<16>(even)), level(hn::ShiftRight<16>(odd))};
            } else {
                return channels_of(even);
            }
        }
    };

    template <Source From>
    HWY_INLINE void deliver(Registers& registers, const Instruction& step, const Sampler& image,
                            std::uint32_t shape) {
        const Texels<From> texels{*this, From == Source::picture ? image.texels + across_.first[0] : nullptr,
                                  across_.shape, down_.shape};
        bool in_place =
            step.op == Op::sample_add && !image.straight && registers[step.in[2]].shape == uniform;
        for (int c = 0; c < 4 && in_place; ++c) {
            const Register sum = step.out[c];
            in_place = sum != no_register && sum == step.in[3 + c] && registers[sum].shape == varied &&
                       registers[sum].guards == 0;
        }
        if (in_place) {
            add_in_place(registers, step, texels);
        } else {
            write_outputs(registers, step, texels, shape, image.straight);
        }
    }

    /// Each turn of a blur's loop but the first.
    template <Source From>
    static HWY_NOINLINE HWY_FLATTEN void add_in_place(const Registers& registers, const Instruction& step,
                                                      Texels<From> texels) {
        const Real weight = as_real(read(registers[step.in[2]], 0));
        const std::array sums{registers[step.out[0]].words, registers[step.out[1]].words,
                              registers[step.out[2]].words, registers[step.out[3]].words};
        const auto [first, last, stride] = registers.sweep(varied);
        for (int i = first; i <= last; i += lanes) {
            const auto add = [&](Real part, std::uint32_t* sum) {
                store(as_word(part + as_real(load(sum + i))), sum + i);
            };
            const auto [r, g, b, a] = weighted(texels.at(i), weight, false);
            add(r, sums[0]);
            add(g, sums[1]);
            add(b, sums[2]);
            add(a, sums[3]);
        }
    }

    template <Source From>
    static HWY_NOINLINE HWY_FLATTEN void write_outputs(Registers& registers, const Instruction& step,
                                                       Texels<From> texels, std::uint32_t shape,
                                                       bool straight) {
        const bool adds = step.op == Op::sample_add;
        const Slot weight = adds ? registers[step.in[2]] : Slot{};
        std::array<std::uint32_t*, 4> to{};
        std::array<Slot, 4> sums{};
        for (int c = 0; c < 4; ++c) {
            if (step.out[c] != no_register) {
                to[c] = registers.destination(step.out[c], c);
                sums[c] = adds ? registers[step.in[3 + c]] : Slot{};
                shape |= sums[c].shape | weight.shape;
            }
        }
        const auto [first, last, stride] = registers.sweep(shape);
        for (int i = last; i >= first; i -= stride) {
            if (From == Source::picture) {
                // The next tile will want these, and a tile's rows are too short for the processor to guess.
                __builtin_prefetch(texels.place(i) + tile_side, 0, 2);
            }
            Rgba color = texels.at(i);
            if (adds) {
                const auto add = [&](Real part, int c) {
                    return to[c] != nullptr ? part + as_real(read(sums[c], i)) : part;
                };
                const auto [r, g, b, a] = weighted(color, as_real(read(weight, i)), straight);
                color = {add(r, 0), add(g, 1), add(b, 2), add(a, 3)};
            } else {
                color = normalised(color, straight);
            }
            const auto put = [i](Real value, std::uint32_t* words) {
                if (words != nullptr) {
                    store(as_word(value), words + i);
                }
            };
            put(color.r, to[0]);
            put(color.g, to[1]);
            put(color.b, to[2]);
            put(color.a, to[3]);
        }
        for (int c = 0; c < 4; ++c) {
            if (to[c] != nullptr) {
                registers.commit(step.out[c], to[c], shape);
            }
        }
    }

    Taps across_;
    Taps down_;
    alignas(64) Taps::List red_blue_; ///< Or whole texels, when they are only picked.
    alignas(64) Taps::List green_alpha_;
};
