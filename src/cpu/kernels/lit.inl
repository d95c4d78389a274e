// Painting with light: lit() in light.cpp, made wider. Flat surfaces read levels that are worked out once for
// the tile, however many draws lie over a pixel.

/// min(round(color * levels / 256), alpha)
HWY_INLINE Pixels apply_light(const Wide& color, const Wide& levels) {
    const auto alpha = hn::BitCast(di16, rearrange(hn::BitCast(du, color.green_alpha), 0x80028002));
    const auto half = [&](Shorts bytes, Shorts by) HWY_ATTR {
        const auto reflected =
            hn::MulFixedPoint15(hn::BitCast(di16, hn::ShiftLeft<7>(bytes)), hn::BitCast(di16, by));
        return hn::BitCast(d16, hn::Min(reflected, alpha));
    };
    return narrow({half(color.red_blue, levels.red_blue), half(color.green_alpha, levels.green_alpha)});
}

/// min(color + round(emission * alpha / 255), alpha)
HWY_INLINE Pixels add_emission(Pixels color, Pixels emission) {
    const Pixels alpha = rearrange(color, 0x03030303);
    const Pixels sum = blend<Blend::additive>(multiply(emission, widen(alpha)), color);
    return hn::BitCast(du, hn::Min(hn::BitCast(d8, sum), hn::BitCast(d8, alpha)));
}

HWY_INLINE Wide levels_at(const LightLevels& light, std::size_t offset) {
    return {hn::BitCast(d16, hn::LoadU(du, light.red_blue.data() + offset)),
            hn::BitCast(d16, hn::LoadU(du, light.green_alpha.data() + offset))};
}

/// The light over the tile in hand.
class TileLighter : public AnyTileLighter {
public:
    /// (x, y) is the tile's corner on the canvas.
    TileLighter(const Tile& tile, Workbench& bench, int x, int y)
        : tile_(tile), bench_(bench), x_(x), y_(y) {}

    /// False when it would leave every colour without an emission map as it is.
    [[nodiscard]] HWY_INLINE bool changes(std::uint32_t lighting) const {
        if (lighting == plan::none) {
            return false;
        }
        const LightSource source = source_of(lighting);
        return source.lighting.ambient != plan::Lighting().ambient || source.lighting.whiten != 0 ||
               !source.lights_at(x_, y_).empty();
    }

    /// They last until another Lighting's are asked for.
    HWY_INLINE const LightLevels& flat(std::uint32_t lighting) {
        for (std::size_t i = 0; i < std::min(worked_out_, held_.size()); ++i) {
            if (held_[i] == lighting) {
                return bench_.light[i];
            }
        }
        const std::size_t slot = worked_out_++ % held_.size();
        held_[slot] = lighting;
        light_flat_tile(source_of(lighting), x_, y_, tile_.box.height, bench_.light[slot]);
        return bench_.light[slot];
    }

    /// Lights the colours of a primitive's spots.
    HWY_NOINLINE void light(std::uint32_t lighting, const Primitive& primitive, const Box& box,
                            const Spots& out) {
        const LightSource source = source_of(lighting);
        const bool whiten = source.lighting.whiten != 0;
        const bool glows = primitive.maps.emission != nullptr && !whiten;
        if (!glows && !changes(lighting)) {
            return;
        }
        for (int i = 0; whiten && i < out.count; ++i) {
            hn::Store(rearrange(hn::Load(du, out.colors + i * lanes), 0x03030303), du,
                      out.colors + i * lanes);
        }
        const bool bumpy = primitive.maps.normal != nullptr;
        if (bumpy) {
            read_map(primitive, *primitive.maps.normal, box, out, bench_.normals.data());
        }
        if (glows) {
            read_map(primitive, *primitive.maps.emission, box, out, bench_.emissions.data());
        }
        const LightLevels* levels = bumpy ? nullptr : &flat(lighting);
        std::array<LightSum, at_once> sums;
        for (int i = 0; i < out.count; ++i) {
            if (bumpy && i % at_once == 0) {
                light_bumps(source, primitive.maps.axes,
                            {out.spots + i, &bench_.normals[i * lanes], std::min(at_once, out.count - i)},
                            sums.data());
            }
            const Pixels color =
                apply_light(widen(hn::Load(du, out.colors + i * lanes)),
                            bumpy ? sums[i % at_once].levels() : levels_at(*levels, out.spots[i].offset));
            hn::Store(glows ? add_emission(color, hn::Load(du, &bench_.emissions[i * lanes])) : color, du,
                      out.colors + i * lanes);
        }
    }

    /// Replaces the colours of a primitive's spots with what Paints::normal or Paints::emission writes.
    HWY_NOINLINE void show_map(plan::Paints paints, const Primitive& primitive, const Box& box,
                               const Spots& out) const {
        const bool normal = paints == plan::Paints::normal;
        const Texels* map = normal ? primitive.maps.normal : primitive.maps.emission;
        if (map == nullptr) {
            fill(normal ? 0xffff8080 : 0xff000000, out);
            return;
        }
        read_map(primitive, *map, box, out, out.colors);
        const auto byte = [](Floats part) HWY_ATTR {
            return hn::BitCast(du, hn::ConvertTo(di, formula::encode_normal(part)));
        };
        for (int i = 0; i < out.count; ++i) {
            Pixels color = hn::Load(du, out.colors + i * lanes);
            if (normal) {
                const formula::Normal n = formula::decode_normal(channels(color), primitive.maps.axes);
                color = hn::Or3(byte(n.along.x), hn::ShiftLeft<8>(byte(hn::Neg(n.along.y))),
                                hn::ShiftLeft<16>(byte(n.z)));
            }
            hn::Store(hn::Or(color, hn::Set(du, 0xff000000)), du, out.colors + i * lanes);
        }
    }

private:
    static constexpr int at_once = 32;

    [[nodiscard]] HWY_INLINE LightSource source_of(std::uint32_t lighting) const {
        return {*tile_.plan, tile_.texels, tile_.plan->light.lightings[lighting]};
    }

    HWY_NOINLINE void read_map(const Primitive& primitive, const Texels& map, const Box& box,
                               const Spots& spots, std::uint32_t* out) const {
        sample(showing(primitive, map), x_ - primitive.anchor_x, y_ - primitive.anchor_y, box,
               {spots.spots, out, spots.count});
    }

    /// `spots` holds a normal map's texels.
    HWY_NOINLINE void light_bumps(const LightSource& source, const plan::MapAxes& axes, const Spots& spots,
                                  LightSum* sums) const {
        std::array<formula::Normal, at_once> normals;
        for (int i = 0; i < spots.count; ++i) {
            normals[i] = formula::decode_normal(channels(hn::Load(du, spots.colors + i * lanes)), axes);
            sums[i] = LightSum::of(source.lighting.ambient);
        }
        for (const plan::TileLight& seen : source.lights_at(x_, y_)) {
            const Shining shining(source, seen, x_, y_);
            const PixelRect box = shining.box();
            for (int i = 0; !box.empty() && i < spots.count; ++i) {
                const int x = spots.spots[i].offset % tile_side;
                const int row = spots.spots[i].offset / tile_side;
                const std::uint64_t open = row >= box.y && row < box.bottom() ? shining.open_columns(row) : 0;
                if ((open >> x & spots.spots[i].lanes) != 0) {
                    shining.add(x, row, open, &normals[i], sums[i]);
                }
            }
        }
    }

    const Tile& tile_;
    Workbench& bench_;
    int x_;
    int y_;
    std::size_t worked_out_ = 0;
    std::array<std::uint32_t, std::tuple_size_v<decltype(Workbench::light)>> held_; ///< Each slot's Lighting.
};

/// Tints a stroke's texels and lights them.
template <bool Tinted>
class Glaze {
public:
    HWY_INLINE explicit Glaze(const Stroke& stroke)
        : tint_(widen(hn::Set(du, stroke.color))),
          light_(static_cast<TileLighter*>(stroke.lighter)->flat(stroke.lighting)) {}

    /// For the vector at an offset in the tile.
    HWY_INLINE Pixels operator()(Pixels texels, std::size_t offset) const {
        Wide color = widen(texels);
        if constexpr (Tinted) {
            color = {multiply(color.red_blue, tint_.red_blue),
                     multiply(color.green_alpha, tint_.green_alpha)};
        }
        return apply_light(color, levels_at(light_, offset));
    }

private:
    Wide tint_;
    const LightLevels& light_;
};

template <class Rows, Blend Mode, bool Tinted>
void blend_lit_rows(const Stroke& stroke, std::uint32_t* pixels) {
    const Glaze<Tinted> glaze(stroke);
    for_each_vector<Rows, 0>(stroke, stroke.part.blended_rows | stroke.part.copied_rows, pixels,
                             [&](Pixels texels, Pixels under, Pixels kept, std::size_t offset) HWY_ATTR {
                                 return blend<Mode>(glaze(hn::And(texels, kept), offset), under);
                             });
}

template <Blend Mode, bool Tinted>
void blend_lit_cells(const Stroke& stroke, std::uint32_t* pixels) {
    for_each_cell<Mode>(stroke, pixels, Glaze<Tinted>(stroke));
}

/// Gives the stroke of a blit or a stretch a kernel that lights it.
HWY_INLINE void light_stroke(const Op& op, bool by_cells, Stroke& stroke) {
    constexpr Blend alpha = Blend::alpha;
    static constexpr std::array cells{blend_lit_cells<alpha, true>, blend_lit_cells<Blend::additive, true>,
                                      blend_lit_cells<Blend::multiply, true>, blend_lit_cells<alpha, false>};
    static constexpr std::array rows{
        blend_lit_rows<PictureRows, alpha, true>, blend_lit_rows<PictureRows, Blend::additive, true>,
        blend_lit_rows<PictureRows, Blend::multiply, true>, blend_lit_rows<PictureRows, alpha, false>};
    static constexpr std::array spread{
        blend_lit_rows<SpreadRows, alpha, true>, blend_lit_rows<SpreadRows, Blend::additive, true>,
        blend_lit_rows<SpreadRows, Blend::multiply, true>, blend_lit_rows<SpreadRows, alpha, false>};
    const std::size_t kernel =
        op.blend == alpha && stroke.color == image::white ? 3 : static_cast<std::size_t>(op.blend);
    stroke.paint = (op.kind == OpKind::stretch ? spread : by_cells ? cells : rows)[kernel];
}
