// Adding up light: light_at() in light.cpp, made wider.

namespace formula {

using Real = Floats;

HWY_INLINE Real real(float value) {
    return hn::Set(df, value);
}

HWY_INLINE Real lesser(Real a, Real b) {
    return hn::Min(a, b);
}

HWY_INLINE Real greater(Real a, Real b) {
    return hn::Max(a, b);
}

HWY_INLINE Real magnitude(Real value) {
    return hn::Abs(value);
}

HWY_INLINE Real root(Real value) {
    return hn::Sqrt(value);
}

HWY_INLINE Real round_down(Real value) {
    return hn::Floor(value);
}

HWY_INLINE Real choose(hn::Mask<decltype(df)> condition, Real yes, Real no) {
    return hn::IfThenElse(condition, yes, no);
}

HWY_INLINE Real exponent_of(Real value) {
    return hn::ConvertTo(df, hn::Sub(hn::ShiftRight<23>(hn::BitCast(di, value)), hn::Set(di, 127)));
}

HWY_INLINE Real mantissa_of(Real value) {
    return hn::Or(hn::And(value, hn::BitCast(df, hn::Set(di, 0x7fffff))), real(1));
}

HWY_INLINE Real two_to(Real whole) {
    return hn::BitCast(df, hn::ShiftLeft<23>(hn::Add(hn::NearestInt(whole), hn::Set(di, 127))));
}

#define DIORAMA_STEP HWY_INLINE
#include "cpu/light_formula.inl"
#undef DIORAMA_STEP

} // namespace formula

static_assert(tile_side == plan::light_tile_side);

constexpr std::uint64_t all_lanes_bits = (1U << lanes) - 1;

HWY_INLINE std::array<Floats, 4> channels(Pixels pixels) {
    const auto part = [](Pixels shifted) HWY_ATTR {
        return hn::ConvertTo(df, hn::BitCast(di, hn::And(shifted, hn::Set(du, 0xff))));
    };
    return {part(pixels), part(hn::ShiftRight<8>(pixels)), part(hn::ShiftRight<16>(pixels)),
            part(hn::ShiftRight<24>(pixels))};
}

HWY_INLINE Floats without_lanes(std::uint64_t bits, Floats value) {
    return hn::IfThenZeroElse(hn::RebindMask(df, mask_of(bits & all_lanes_bits)), value);
}

HWY_INLINE bool is_zero(Floats value) {
    return hn::AllTrue(df, hn::Eq(value, hn::Zero(df)));
}

/// The bits of a row of ShadowEdge::cells that a vector starting at a column lies in.
HWY_INLINE unsigned cells_at(unsigned x) {
    return (2U << (x + lanes - 1) / 8) - (1U << x / 8);
}

/// The light that a vector of pixels has had so far.
struct LightSum {
    Floats red;
    Floats green;
    Floats blue;

    static HWY_INLINE LightSum of(const std::array<float, 3>& color) {
        return {hn::Set(df, color[0]), hn::Set(df, color[1]), hn::Set(df, color[2])};
    }

    HWY_INLINE void add(const LightSum& color, Floats amount) {
        red = hn::Add(red, hn::Mul(color.red, amount));
        green = hn::Add(green, hn::Mul(color.green, amount));
        blue = hn::Add(blue, hn::Mul(color.blue, amount));
    }

    /// In 256ths, with 1 for alpha.
    [[nodiscard]] HWY_INLINE Wide levels() const {
        const auto level = [](Floats light)
                               HWY_ATTR { return hn::ConvertTo(di, formula::light_level(light)); };
        return {hn::BitCast(d16, hn::Or(level(red), hn::ShiftLeft<16>(level(blue)))),
                hn::BitCast(d16, hn::Or(level(green), hn::Set(di, 256 << 16)))};
    }
};

/// One light over one tile.
class Shining {
public:
    /// (x, y) is the tile's corner on the canvas.
    HWY_INLINE Shining(const LightSource& source, const plan::TileLight& seen, int x, int y)
        : source_(source), seen_(seen), light_(source.plan.light.lights[seen.light]), x_(x), y_(y),
          box_(intersection({light_.box.x - x, light_.box.y - y, light_.box.width, light_.box.height},
                            {0, 0, tile_side, tile_side})) {}

    /// From the tile's corner. Empty if the light is not for this layer.
    [[nodiscard]] HWY_INLINE PixelRect box() const { return source_.reaches(light_) ? box_ : PixelRect(); }

    /// The columns of a row of its box that it may light.
    [[nodiscard]] HWY_INLINE std::uint64_t open_columns(unsigned row) const {
        return bits_between(box_.x, box_.right()) & ~source_.mask_row(seen_.mask, row);
    }

    /// Adds it to rows `top` up to `bottom` of a flat surface. `sums` starts at row `first`.
    HWY_INLINE void add_to_rows(int top, int bottom, int first, LightSum* sums) const {
        const bool plain = light_.w != 0 && light_.falloff == 2 && light_.cone_steepness == 0 &&
                           light_.cookie == plan::none && source_.lighting.perspective == 0;
        if (plain) {
            seen_.edge_count > 0 ? add_plainly<true>(top, bottom, first, sums)
                                 : add_plainly<false>(top, bottom, first, sums);
            return;
        }
        for (int row = top; row < bottom; ++row) {
            const std::uint64_t open = open_columns(row);
            for (int x = box_.x / lanes * lanes; x < box_.right(); x += lanes) {
                if ((open >> x & all_lanes_bits) != 0) {
                    add(x, row, open, nullptr, sums[((row - first) * tile_side + x) / lanes]);
                }
            }
        }
    }

    /// Adds it to the vector that starts at a pixel of the tile. With no normal, the surface is flat.
    HWY_NOINLINE void add(unsigned x, unsigned row, std::uint64_t open, const formula::Normal* normal,
                          LightSum& sum) const {
        const formula::Point point = formula::on_ground(source_.lighting, centres(x, row));
        const formula::Sightline line = formula::sightline(light_, point);
        Floats amount = without_lanes(~open >> x, formula::strength(light_, line));
        if (is_zero(amount)) {
            return;
        }
        if (seen_.edge_count > 0) {
            amount = hn::Mul(amount, unhidden(x, row, line));
        }
        if (normal != nullptr) {
            amount = hn::Mul(amount, formula::relief(light_, line, *normal));
        }
        sum.add(light_.cookie == plan::none ? LightSum::of(light_.color) : through_cookie(point), amount);
    }

private:
    [[nodiscard]] HWY_INLINE formula::Point centres(unsigned x, unsigned row) const {
        const Floats half = hn::Set(df, 0.5F);
        return {hn::Add(count_from(x_ + static_cast<int>(x)), half),
                hn::Add(hn::Set(df, static_cast<float>(y_ + static_cast<int>(row))), half)};
    }

    /// The commonest light, with the terms of its distance that a column or a row shares worked out once.
    template <bool Soft>
    HWY_NOINLINE void add_plainly(int top, int bottom, int first, LightSum* sums) const {
        static constexpr plan::TileMask no_shadow{};
        const plan::TileMask& mask =
            seen_.mask == plan::none ? no_shadow : source_.plan.light.masks[seen_.mask];
        std::array<float, tile_side> down;
        for (int row = top; row < bottom; ++row) {
            const float step = light_.y - (static_cast<float>(y_ + row) + 0.5F);
            down[row] = step * step;
        }
        std::array<std::uint8_t, 8> shaded_cells{};
        for (const plan::ShadowEdge& edge : source_.edges(seen_)) {
            std::ranges::transform(shaded_cells, edge.cells, shaded_cells.begin(), std::bit_or());
        }
        const LightSum color = LightSum::of(light_.color);
        const Floats radius = hn::Set(df, light_.radius);
        const Floats steepness = hn::Set(df, light_.steepness);
        for (int x = box_.x / lanes * lanes, end = box_.right(); x < end; x += lanes) {
            const Floats step = hn::Sub(hn::Set(df, light_.x), centres(x, 0).x);
            const Floats across = hn::Mul(step, step);
            LightSum* sum = sums + ((top - first) * tile_side + x) / lanes;
            for (int row = top; row < bottom; ++row, sum += tile_side / lanes) {
                const Floats distance = hn::Sqrt(hn::Add(across, hn::Set(df, down[row])));
                const Floats near = formula::between(hn::Mul(hn::Sub(radius, distance), steepness), 0, 1);
                Floats amount = without_lanes(mask[row] >> x, hn::Mul(near, near));
                if (Soft && (shaded_cells[row / 8] & cells_at(x)) != 0 && !is_zero(amount)) {
                    amount = hn::Mul(amount, unhidden(x, row, formula::sightline(light_, centres(x, row))));
                }
                sum->add(color, amount);
            }
        }
    }

    [[nodiscard]] HWY_INLINE Floats unhidden(unsigned x, unsigned row, const formula::Sightline& line) const {
        const unsigned cells = cells_at(x);
        const Floats spread = formula::spread_of(light_, line);
        Floats hidden = hn::Zero(df);
        for (const plan::ShadowEdge& edge : source_.edges(seen_)) {
            if ((edge.cells[row / 8] & cells) != 0) {
                hidden = hn::Add(hidden, without_lanes(source_.mask_row(edge.spared, row) >> x,
                                                       formula::hidden_by(edge, light_, line, spread)));
            }
        }
        return hn::Max(hn::Sub(hn::Set(df, 1), hidden), hn::Zero(df));
    }

    [[nodiscard]] HWY_NOINLINE LightSum through_cookie(const formula::Point& point) const {
        const Cookie cookie(source_, light_);
        const std::array<Floats, 4> texel =
            channels(gather(cookie.texels, cookie.sampling,
                            taps(cookie.u, cookie.sampling, formula::along_row(light_.cookie_u, point)),
                            taps(cookie.v, cookie.sampling, formula::along_row(light_.cookie_v, point))));
        const auto part = [&](int i)
                              HWY_ATTR { return hn::Mul(hn::Set(df, light_.color[i] / 255), texel[i]); };
        return {part(0), part(1), part(2)};
    }

    const LightSource& source_;
    const plan::TileLight& seen_;
    const plan::Light& light_;
    int x_;
    int y_;
    PixelRect box_;
};

/// Works out the light on a flat surface over the first `height` rows of a tile whose corner is at (x, y).
HWY_NOINLINE void light_flat_tile(const LightSource& source, int x, int y, int height, LightLevels& out) {
    // A band's sums stay in the first-level cache.
    constexpr int band = 16;
    constexpr std::size_t across = tile_side / lanes;
    std::array<LightSum, band * across> sums;
    const LightSum ambient = LightSum::of(source.lighting.ambient);
    const Wide ambient_levels = ambient.levels();
    const std::span<const plan::TileLight> lights = source.lights_at(x, y);
    for (int first = 0; first < height; first += band) {
        std::uint64_t begun = 0; // A bit for each column of vectors that a light has reached.
        for (const plan::TileLight& seen : lights) {
            const Shining shining(source, seen, x, y);
            const PixelRect part = intersection(shining.box(), {0, first, tile_side, band});
            if (part.empty()) {
                continue;
            }
            const std::uint64_t reached = bits_between(part.x / lanes, (part.right() - 1) / lanes + 1);
            for (std::uint64_t fresh = reached & ~begun; fresh != 0; fresh &= fresh - 1) {
                for (std::size_t i = std::countr_zero(fresh); i < sums.size(); i += across) {
                    sums[i] = ambient;
                }
            }
            begun |= reached;
            shining.add_to_rows(part.y, part.bottom(), first, sums.data());
        }
        const auto put = [&](std::size_t i, const Wide& levels) HWY_ATTR {
            hn::Store(hn::BitCast(du, levels.red_blue), du, &out.red_blue[first * tile_side + i * lanes]);
            hn::Store(hn::BitCast(du, levels.green_alpha), du,
                      &out.green_alpha[first * tile_side + i * lanes]);
        };
        for (std::size_t column = 0; column < across; ++column) {
            const bool lit = (begun >> column & 1) != 0;
            for (std::size_t i = column; lit && i < sums.size(); i += across) {
                put(i, sums[i].levels());
            }
            for (std::size_t i = column; !lit && i < sums.size(); i += across) {
                put(i, ambient_levels);
            }
        }
    }
}
