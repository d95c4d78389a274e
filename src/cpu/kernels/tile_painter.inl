// Paints one tile. An opaque pixel replaces what is under it exactly, so work on what it hides can be skipped
// without changing a byte. The painter walks from the frontmost operation that may hide something to the
// hindmost, noting what is hidden and setting aside what is left to paint; then it blends from back to front.

class TilePainter {
public:
    TilePainter(const Tile& tile, Workbench& bench)
        : tile_(tile), bench_(bench), x_(tile.pass->region.x + tile.box.x),
          y_(tile.pass->region.y + tile.box.y), any_light_(!tile.plan->light.lightings.empty()),
          lighter_(tile, bench, x_, y_), stamps_(tile.box, bench) {}

    void paint() {
        hide_only_repeated_rows();
        const std::span<const Op* const> ops = tile_.ops.subspan(make_stencils());
        const auto [hindmost, front] = hiders(ops);
        std::size_t back = front;
        std::size_t postponed = 0;
        bool all_hidden = false;
        while (back > hindmost && !all_hidden && has_room()) {
            const Op& op = *ops[back - 1];
            Stroke& stroke = bench_.strokes[postponed];
            if (op.kind == OpKind::stamp) {
                back -= stamps_.hide(ops.subspan(hindmost, back - hindmost), stroke);
                postponed += stroke.swaths.first != stroke.swaths.end ? 1 : 0;
                all_hidden = hidden_throughout();
            } else {
                postponed += prepare<true>(op, stroke) ? 1 : 0;
                all_hidden = (--back % 16 == 0 || op.right - op.left >= tile_side) && hidden_throughout();
            }
        }
        if (!all_hidden) {
            clear();
            paint_now(ops.first(back), back != front);
        }
        while (postponed > 0) {
            const Stroke& stroke = bench_.strokes[--postponed];
            stroke.paint(stroke, bench_.color.data());
        }
        if (front != ops.size()) {
            shelved_ = 0;
            hide_only_repeated_rows();
            paint_now(ops.subspan(front), false);
        }
        write_out(tile_, bench_.color.data());
    }

private:
    /// Those are not painted, but copied when the tile is written out.
    void hide_only_repeated_rows() {
        bench_.hidden.fill(0);
        for (std::uint64_t rows = tile_.repeated_rows; rows != 0; rows &= rows - 1) {
            bench_.hidden[std::countr_zero(rows)] = ~std::uint64_t{0};
        }
    }

    /// For setting aside one more operation.
    [[nodiscard]] bool has_room() const {
        return shelved_ * lanes + 2 * tile_pixels <= Workbench::shelf_pixels && stamps_.has_room();
    }

    /// The operations worth walking from front to back, as a range. The very first hides nothing.
    [[nodiscard]] std::pair<std::size_t, std::size_t> hiders(std::span<const Op* const> ops) const {
        std::size_t end = ops.size() - thin_stamps(ops);
        while (end > 1 && !ops[end - 1]->may_hide) {
            --end;
        }
        // Depth makes each draw depend on those before it.
        if (end <= 1 ||
            (tile_.modes[ops.back()->mode].depth_round != 0 && std::ranges::any_of(ops, [&](const Op* op) {
                 return tile_.modes[op->mode].depth != plan::Depth::unused;
             }))) {
            return {0, 0};
        }
        std::size_t first = 1;
        while (!ops[first]->may_hide) {
            ++first;
        }
        return {first, end};
    }

    /// How many stamps in front are too thinly spread to repay the walk, with nothing dear under them.
    [[nodiscard]] std::size_t thin_stamps(std::span<const Op* const> ops) const {
        // These are whole sprites, of which much is in other tiles.
        int area = 0;
        std::size_t end = ops.size();
        for (; end > 0 && ops[end - 1]->kind == OpKind::stamp && area < thin_stamps_area; --end) {
            area += (ops[end - 1]->right - ops[end - 1]->left) * (ops[end - 1]->bottom - ops[end - 1]->top);
        }
        const bool thin =
            area < thin_stamps_area && !any_light_ &&
            std::ranges::none_of(ops.first(end), [](const Op* op) { return op->kind == OpKind::primitive; });
        return thin ? ops.size() - end : 0;
    }

    [[nodiscard]] bool hidden_throughout() const {
        const std::uint64_t row = bits_between(0, tile_.box.width);
        return std::all_of(bench_.hidden.begin(), bench_.hidden.begin() + tile_.box.height,
                           [row](std::uint64_t bits) { return (bits & row) == row; });
    }

    /// Does all but an operation's last step. False when none of it can be seen. With Hide, it marks what it
    /// hides, and what it puts on the shelf stays there.
    template <bool Hide>
    HWY_INLINE bool prepare(const Op& op, Stroke& stroke) {
        if (op.kind != OpKind::blit) {
            return prepare_other(op, Hide, stroke);
        }
        const bool seen = op.solid_rows ? prepare_blit_rows<Hide>(op, tile_.box, bench_.hidden, stroke)
                                        : prepare_blit_cells<Hide>(op, tile_.box, bench_.hidden, stroke);
        add_light(op, !op.solid_rows, stroke);
        return seen;
    }

    /// For the stroke of a blit or a stretch.
    HWY_INLINE void add_light(const Op& op, bool by_cells, Stroke& stroke) {
        if (!any_light_) {
            return;
        }
        if (op.mode != last_mode_) {
            last_mode_ = op.mode;
            const std::uint32_t lighting = tile_.modes[op.mode].lighting;
            last_lighting_ = lighter_.changes(lighting) ? lighting : plan::none;
        }
        if (last_lighting_ != plan::none) {
            stroke.lighting = last_lighting_;
            stroke.lighter = &lighter_;
            light_stroke(op, by_cells, stroke);
        }
    }

    HWY_NOINLINE bool prepare_other(const Op& op, bool hide, Stroke& stroke) {
        if (op.kind == OpKind::stretch) {
            const int rows =
                stretch(op, x_ - op.primitive->anchor_x, y_ - op.primitive->anchor_y, box_in(op, tile_.box),
                        hide, bench_.hidden, &bench_.shelf[shelved_ * lanes], stroke);
            shelved_ += hide ? rows * (tile_side / lanes) : 0;
            add_light(op, false, stroke);
            return !stroke.part.empty();
        }
        if (op.kind == OpKind::fill) {
            stroke.paint = fill_rows;
            stroke.color = op.color;
            stroke.part = whole_part(op, tile_.box);
            return true;
        }
        Spots spots = color_spots(op);
        if (hide && op.may_hide) {
            hide_behind(spots, bench_.hidden);
        }
        make_spot_stroke(tile_.modes[op.mode].paints, op.blend, spots, stroke);
        shelved_ += hide ? spots.count : 0;
        return spots.count > 0;
    }

    HWY_NOINLINE void paint_now(std::span<const Op* const> ops, bool partly_hidden) {
        for (const Op* op : ops) {
            if (op->kind == OpKind::stamp && !partly_hidden) {
                stamp_whole(*op, tile_.box, bench_.color.data());
                continue;
            }
            Stroke stroke;
            // A large picture often has wide clear or solid stretches; a small one is not worth asking.
            if (op->kind == OpKind::blit && !partly_hidden && !(op->solid_rows && op->may_hide) &&
                op->right - op->left <= tile_side) {
                prepare_whole_blit(*op, tile_.box, stroke);
                add_light(*op, false, stroke);
            } else if (op->kind == OpKind::stamp) {
                stamps_.look(*op, stroke);
            } else if (!prepare<false>(*op, stroke)) {
                continue;
            }
            stroke.paint(stroke, bench_.color.data());
        }
    }

    /// Finds the pixels that a primitive paints and puts their colours on the free part of the shelf.
    HWY_NOINLINE Spots color_spots(const Op& op) {
        const Primitive& primitive = *op.primitive;
        const Mode& mode = tile_.modes[op.mode];
        const Box box = box_in(op, tile_.box);
        RowBits wanted;
        cover(primitive, x_, y_, box, wanted);
        const RowBits* stencil = op.kind == OpKind::primitive && mode.steps.count > 0
                                     ? &held_after(mode.steps, mode.intersections)
                                     : nullptr;
        for (int y = box.top; y < box.bottom; y += lanes / 2) {
            Words rows = hn::AndNot(hn::LoadU(d64, &bench_.hidden[y]), hn::LoadU(d64, &wanted[y]));
            if (stencil != nullptr) {
                const Words held = hn::LoadU(d64, &(*stencil)[y]);
                rows = mode.outside ? hn::AndNot(held, rows) : hn::And(held, rows);
            }
            hn::StoreU(rows, d64, &wanted[y]);
        }
        Spots spots{&bench_.spots[shelved_], &bench_.shelf[shelved_ * lanes], 0};
        spots.count = find_spots(wanted, box, spots.spots);
        if (primitive.perspective) {
            Depths(primitive, x_, y_)
                .test(mode.depth == plan::Depth::unused ? nullptr : depth_buffer(mode), spots);
        }
        if (spots.count > 0) {
            fill_colors(primitive, box, spots);
            if (mode.lighting != plan::none) {
                lighter_.light(mode.lighting, primitive, box, spots);
            }
        }
        if (op.blend == Blend::opaque || mode.cutoff > 0) {
            cut_out(mode.cutoff, spots);
        }
        if (mode.paints == plan::Paints::mark) {
            fill(op.color, spots);
        } else if (mode.paints != plan::Paints::color && spots.count > 0) {
            lighter_.show_map(mode.paints, primitive, box, spots);
        }
        if (mode.depth == plan::Depth::write) {
            Depths(primitive, x_, y_).write(spots, depth_buffer(mode));
        }
        return spots;
    }

    HWY_INLINE void fill_colors(const Primitive& primitive, const Box& box, const Spots& spots) const {
        if (primitive.shader != nullptr) {
            run_shader(primitive, x_, y_, {spots.spots, static_cast<std::size_t>(spots.count)}, spots.colors,
                       *bench_.shading);
            return;
        }
        const int x = x_ - primitive.anchor_x;
        const int y = y_ - primitive.anchor_y;
        if (primitive.texels == nullptr) {
            fill(primitive.shaded ? image::white : primitive.color, spots);
        } else {
            sample(primitive, x, y, box, spots);
        }
        if (primitive.shaded) {
            shade(primitive, x, y, spots);
        } else if (primitive.texels != nullptr && primitive.color != image::white) {
            tint(primitive.color, spots);
        }
    }

    std::uint32_t* depth_buffer(const Mode& mode) {
        if (depth_round_ != mode.depth_round) {
            depth_round_ = mode.depth_round;
            bench_.depth.fill(0);
        }
        return bench_.depth.data();
    }

    /// Carries out the stencil steps that the operations start with, and returns how many those are.
    std::size_t make_stencils() {
        std::size_t next = 0;
        while (next < tile_.ops.size() && tile_.ops[next]->kind == OpKind::stencil_step) {
            const std::uint32_t step = tile_.ops[next]->mode;
            RowBits shape{};
            for (; next < tile_.ops.size() && tile_.ops[next]->mode == step; ++next) {
                const Spots spots = color_spots(*tile_.ops[next]);
                for (const Spot spot : std::span(spots.spots, spots.count)) {
                    shape[spot.offset / tile_side] |= std::uint64_t{spot.lanes} << spot.offset % tile_side;
                }
            }
            const Mode& mode = tile_.modes[step];
            const RowBits& before = held_after(mode.steps, mode.intersections - (mode.intersect ? 1 : 0));
            for (int y = 0; y < tile_side; ++y) {
                shape[y] = mode.intersect ? before[y] & shape[y] : before[y] | shape[y];
            }
            bench_.stencils[stencils_++] = {mode.steps.first + mode.steps.count - 1, mode.intersections,
                                            shape};
        }
        return next;
    }

    /// What the last of some steps to have touched the tile left in it.
    [[nodiscard]] const RowBits& held_after(plan::Range steps, std::uint32_t intersections) const {
        static constexpr RowBits nothing{};
        const std::span<const TileStencil> made = bench_.stencils.first(stencils_);
        const auto after = std::ranges::lower_bound(made, steps.first + steps.count, {}, &TileStencil::step);
        if (after == made.begin()) {
            return nothing;
        }
        const TileStencil& last = *std::prev(after);
        return last.step >= steps.first && last.intersections == intersections ? last.held : nothing;
    }

    void clear() {
        const Pixels color = hn::Set(du, tile_.pass->clear);
        for (int y = 0; y < tile_.box.height; ++y) {
            if (bench_.hidden[y] != ~std::uint64_t{0}) {
#pragma GCC unroll 16
                for (int x = 0; x < tile_side; x += lanes) {
                    hn::Store(color, du, &bench_.color[y * tile_side + x]);
                }
            }
        }
    }

    static constexpr int thin_stamps_area = 4 * tile_pixels;

    const Tile& tile_;
    Workbench& bench_;
    int x_; ///< The tile's corner on the canvas.
    int y_;
    bool any_light_;
    TileLighter lighter_;
    StampWalk stamps_;
    std::uint32_t last_mode_ = plan::none;
    std::uint32_t last_lighting_ = plan::none; ///< That mode's, unless it changes nothing here.
    int shelved_ = 0;                          ///< Spots.
    std::size_t stencils_ = 0;
    std::uint32_t depth_round_ = 0;
};
