#include "vulkan/retained_runs.hpp"

#include <cmath>

namespace diorama::internal::vulkan {
namespace {

constexpr int side = draw::CellBlock::side;

class RetainedRun {
public:
    RetainedRun(const plan::Batch& batch, Geometry& geometry, Encoder& encoder)
        : geometry_(geometry), encoder_(encoder), plan_(encoder.plan()), run_(plan_.runs[batch.runs.first]),
          place_(plan_.placements[run_.placement]), call_{.lone_texture = batch.lone_texture} {}

    bool draw() {
        const Kept& kept = run_.kind == plan::RunKind::tiles  ? geometry_.keep(*run_.grid->kinds)
                           : run_.kind == plan::RunKind::mesh ? geometry_.keep(*run_.mesh)
                                                              : geometry_.keep(*run_.chunk);
        const double scale = std::max(std::abs(place_.x.x) + std::abs(place_.x.y),
                                      std::abs(place_.y.x) + std::abs(place_.y.y));
        if (kept.buffer.size == 0 || !(kept.extent * scale <= Encoder::margin)) {
            return false;
        }
        prepare(kept);
        if (run_.kind == plan::RunKind::tiles) {
            draw_tiles(kept);
        } else if (run_.kind == plan::RunKind::mesh) {
            draw_mesh(kept);
        } else {
            draw_chunk();
        }
        return true;
    }

private:
    void prepare(const Kept& kept) {
        const auto row = [](const plan::Row& to, double center) {
            return std::array<shader::Wide, 3>{to.x * plan::subpixels, to.y * plan::subpixels,
                                               (to.constant - center) * plan::subpixels};
        };
        shader::Constants& constants = encoder_.constants();
        constants.to_x = row(place_.x, encoder_.center().x);
        constants.to_y = row(place_.y, encoder_.center().y);
        constants.looks = static_cast<std::uint32_t>(kept.second_at / sizeof(shader::KeptLook));
        constants.tint = run_.tint;
        constants.flags = place_.y_up ? shader::y_up : 0U;
        set_base(kept.anchor);

        call_.retained = kept.buffer.handle;
        call_.traits = kept.color_traits | trait::of_color(run_.tint);
        for (const Kept::Shown& shown : kept.shown) {
            add_traits(shown, fit_of(kept));
        }
    }

    [[nodiscard]] Fit fit_of(const Kept& kept) const {
        const auto whole = [](Vec2 value) { return value == Vec2(std::floor(value.x), std::floor(value.y)); };
        const Vec2 pixels = Vec2(std::abs(place_.x.x), std::abs(place_.y.y)) * kept.texel;
        if (place_.x.y != 0 || place_.y.x != 0 || kept.texel == 0 || !whole(pixels) ||
            std::max(pixels.x, pixels.y) > largest_block) {
            return Fit::loose;
        }
        const bool on_pixels = kept.whole && whole({place_.x.x, place_.y.y}) && whole(place_.origin) &&
                               whole({place_.x.constant, place_.y.constant}) &&
                               (run_.grid == nullptr || whole(run_.grid->options.cell_size));
        return on_pixels && pixels == Vec2(1, 1) ? Fit::exact : Fit::blocks;
    }

    void set_base(Vec2 point) {
        encoder_.constants().base = {point.x - place_.origin.x, point.y - place_.origin.y};
    }

    void add_traits(const Kept::Shown& shown, Fit fit) {
        const plan::Texture* texture =
            shown.texture < plan_.textures.size() ? &plan_.textures[shown.texture] : nullptr;
        if (shown.texture == 0) {
            call_.traits |= white_traits(shown.use);
        } else if (texture != nullptr &&
                   (texture->alone ? shown.texture == call_.lone_texture : texture->picture != nullptr)) {
            const bool measured = texture->picture != nullptr && shown.version == texture->picture->version();
            const LookUse use = measured ? shown.use : shown.use.unmeasured();
            call_.traits |= traits_of(*texture, encoder_.paint().shaded() ? use.shaded() : use, fit);
        }
    }

    /// The stream, with that much room, and with the run's Extra in it if the paint reads one.
    Stream& reserve(std::size_t bytes) {
        Stream& stream = encoder_.reserve(bytes + 2 * sizeof(shader::Extra));
        if (encoder_.paint().has_extras()) {
            std::uint32_t& flags = encoder_.constants().flags;
            flags = flags % (1U << shader::flag_bits) | stream.add_back(extra_of(run_, 0))
                                                            << shader::flag_bits;
        }
        return stream;
    }

    void draw_chunk() {
        call_.source = Source::chunk;
        for (auto items = run_.items.of(plan_.items); !items.empty(); items = items.subspan(call_.count)) {
            call_.count =
                static_cast<std::uint32_t>(std::min<std::size_t>(items.size(), Encoder::most_quads));
            call_.first = reserve((call_.count + 1) * sizeof(items[0])).add_front(items.first(call_.count));
            encoder_.draw(call_);
        }
    }

    void draw_mesh(const Kept& kept) {
        const draw::Look& look = run_.looks[0];
        add_traits({.texture = look.texture,
                    .use = {.leaves_frame = true, .bordered = look.x.bordered || look.y.bordered}},
                   Fit::loose);
        encoder_.constants().looks = reserve(2 * sizeof(shader::Look)).add_back(to_shader(look, {}));
        call_.source = Source::mesh;
        call_.count = static_cast<std::uint32_t>(run_.indices.size());
        call_.indices_at =
            kept.second_at + (run_.indices.data() - run_.mesh->indices.data()) * sizeof(std::uint32_t);
        encoder_.draw(call_);
    }

    void draw_tiles(const Kept& kinds) {
        const TileGridOptions& options = run_.grid->options;
        const bool leftward = options.order == TileOrder::left_down || options.order == TileOrder::left_up;
        const bool upward = options.order == TileOrder::right_up || options.order == TileOrder::left_up;
        encoder_.constants().flags |= (leftward ? shader::leftward : 0U) | (upward ? shader::upward : 0U);
        encoder_.constants().cell_size = {options.cell_size.x, options.cell_size.y};
        reserve(0);
        call_.source = Source::tiles;

        // Block by block gives the picture that row by row does, unless tiles overlap their diagonal
        // neighbours.
        const PixelRect& cells = run_.cells;
        const Rect& reach = run_.grid->kinds->reach;
        const bool one_column = cells.x / side == (cells.right() - 1) / side;
        const bool overlap = reach.width > options.cell_size.x && reach.height > options.cell_size.y;
        const int rows = overlap && !one_column ? 1 : side;
        for_each_step(cells.y, cells.bottom(), rows, upward, [&](int y) {
            for_each_step(cells.x, cells.right(), side, leftward, [&](int x) {
                draw_cells(intersection({x, y, side, rows}, cells), kinds, leftward, upward);
            });
        });
    }

    /// Visits the start of each stretch of `step` that meets from..to.
    template <class Visit>
    static void for_each_step(int from, int to, int step, bool backward, Visit&& visit) {
        const int first = from / step;
        const int last = (to - 1) / step;
        for (int i = 0; i <= last - first; ++i) {
            visit((backward ? last - i : first + i) * step);
        }
    }

    /// They lie in one block.
    void draw_cells(PixelRect cells, const Kept& kinds, bool leftward, bool upward) {
        const draw::CellBlock* block = cells.empty() ? nullptr : run_.grid->block_at(cells.x, cells.y);
        if (block == nullptr || block->used == 0) {
            return;
        }
        const PixelRect& held = block->held;
        cells = intersection(
            cells, {cells.x / side * side + held.x, cells.y / side * side + held.y, held.width, held.height});
        if (cells.empty()) {
            return;
        }
        const int x = leftward ? cells.right() - 1 : cells.x;
        const int y = upward ? cells.bottom() - 1 : cells.y;
        set_base(kinds.anchor + Vec2(x - x % side, y - y % side) * run_.grid->options.cell_size);
        encoder_.constants().cells = x % side | y % side << 8 | cells.width << 16;
        call_.cells = geometry_.keep(*block).buffer.handle;
        call_.count = cells.width * cells.height;
        encoder_.draw(call_);
    }

    Geometry& geometry_;
    Encoder& encoder_;
    const plan::Plan& plan_;
    const plan::Run& run_;
    const plan::Placement& place_;
    Call call_;
};

} // namespace

bool draw_retained(const plan::Batch& batch, Geometry& geometry, Encoder& encoder) {
    return !batch.perspective && !batch.flat && RetainedRun(batch, geometry, encoder).draw();
}

} // namespace diorama::internal::vulkan
