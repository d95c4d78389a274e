#include "plan/mipmaps/mipmapper.hpp"

#include "draw/frame_data.hpp"
#include "plan/arena.hpp"
#include "plan/mipmaps/footprint.hpp"
#include "plan/mipmaps/map_pieces.hpp"
#include "shader/program.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace diorama::internal::plan {
namespace {

using draw::Look;
using draw::Quad;

/// A thing that recedes is drawn in zones of the canvas, each with a level of its own. Clipping, unlike
/// cutting the thing up, can leave no crack. A zone's short side is the way that the distance changes.
constexpr int zone_depth = 16;
constexpr int zone_breadth = 128;

/// A picture of more texels than this has half the steps of blur, and half again for each four times as many.
constexpr std::int64_t largest_with_every_step = 1 << 19;

} // namespace

class Mipmapper::Work {
public:
    explicit Work(Plan& plan) : plan_(&plan), reductions_(plan), pieces_(plan, reductions_) {}

    void reset() {
        reductions_.reset();
        pieces_.reset();
        kept_quads_.reset();
        kept_looks_.reset();
    }

    std::span<const Part> reduce(const draw::FrameData& frame, const Batch& batch, const Run& run,
                                 WholeGrid whole) {
        bindings_ = &frame.bindings;
        place_ = &plan_->placements[run.placement];
        batch_ = &batch;
        run_ = &run;
        ++run_number_;
        shaded_ = batch.shading != none;
        quads_.clear();
        looks_.clear();
        stretches_.clear();
        parts_.clear();
        if (!shaded_ && whole.grid != nullptr && pieces_.suits(*whole.grid, *bindings_, *place_)) {
            if (!whole.first_run) {
                return {};
            }
            const int bias = run.kind == RunKind::tiles ? 0 : whole.grid->bias;
            pieces_.add(run.cells, whole.grid->options.cell_size * -bias, frame.time, quads_, looks_);
            stretches_.push_back({batch.clip, {0, count(quads_)}});
        } else if (!may_change()) {
            return {&parts_.emplace_back(Part{batch, run}), 1};
        } else if (run.kind == RunKind::mesh) {
            add_triangles();
        } else {
            plan_->for_each_quad(run, [&](const Quad& quad, const Look& look) { add_quad(quad, look); });
        }
        return make_parts();
    }

private:
    /// Quads, or a mesh's triangles, that can go in one batch.
    struct Stretch {
        PixelRect clip;
        Range draws;
        std::uint32_t look = 0; ///< For triangles.
        std::uint32_t lone_texture = none;
    };

    struct Zone {
        PixelRect pixels;
        Reduction how;
    };

    /// What one of the run's looks became.
    struct Swap {
        std::uint64_t run = 0;
        const Look* own = nullptr;
        Reduction how;
        std::uint32_t look = 0;
    };

    /// A target's picture is made by the backend, out of the planner's reach.
    [[nodiscard]] bool is_mipmapped(const Look& look) const {
        return (*bindings_)[look.texture].sampler.min_filter == Filter::mipmap &&
               plan_->textures[look.texture].picture != nullptr;
    }

    /// `texel` is in pixels.
    [[nodiscard]] Reduction reduction(const Look& look, Vec2 texel) const {
        const Vec2 pixels = texel * Vec2(look.x.size, look.y.size);
        const Size level{level_size(look.x.size, pixels.x), level_size(look.y.size, pixels.y)};
        int steps = place_->perspective ? blur_steps / 2 : blur_steps;
        for (std::int64_t texels = (shaded_ ? Size{look.x.size, look.y.size} : level).area();
             texels > largest_with_every_step && steps > 1; texels /= 4) {
            steps /= 2;
        }
        return {level_at(level.width, pixels.x, steps), level_at(level.height, pixels.y, steps), shaded_};
    }

    /// For a quad without perspective.
    [[nodiscard]] Reduction reduction(const Quad& quad, const Look& look) const {
        if (!is_mipmapped(look)) {
            return {{look.x.size}, {look.y.size}};
        }
        const Vec2 pixels =
            pixels_across(Vec2(quad.x_axis[0], quad.x_axis[1]) * (look.right - look.left),
                          Vec2(quad.y_axis[0], quad.y_axis[1]) * (look.bottom - look.top), *place_);
        return reduction(
            look, pixels / Vec2(std::abs(look.u_right - look.u_left), std::abs(look.v_bottom - look.v_top)));
    }

    /// False leaves the run as it is, and so retained if it was.
    [[nodiscard]] bool may_change() const {
        if (shaded_ && plan_->shadings[batch_->shading].program->images.front().fetched) {
            return false;
        }
        if (run_->kind == RunKind::mesh) {
            return is_mipmapped(*run_->looks);
        }
        const auto changes = [&](const Quad& quad) {
            const Look& look = run_->looks[quad.look];
            return place_->perspective ? is_mipmapped(look) : reduction(quad, look).changes(look);
        };
        if (run_->kind == RunKind::tiles) {
            return std::ranges::any_of(run_->grid->kinds->quads, changes);
        }
        bool any = false;
        plan_->for_each_quad(*run_, [&](const Quad& quad, const Look&) { any = any || changes(quad); });
        return any;
    }

    /// In `looks_`.
    std::uint32_t swap(const Look& look, const Reduction& how) {
        const std::size_t spread =
            std::bit_width(static_cast<unsigned>(how.x.texels)) * blur_steps + how.x.blur;
        Swap& known = swaps_[(&look - run_->looks + spread * 97) % swaps_.size()];
        if (known.run != run_number_ || known.own != &look || known.how != how) {
            known = {run_number_, &look, how, count(looks_)};
            looks_.push_back(how.changes(look) ? reductions_.reduced(look, how) : look);
        }
        return known.look;
    }

    /// Adds a quad or a triangle to the last stretch if it can.
    void add_draw(std::uint32_t index, std::uint32_t look, const PixelRect& clip) {
        const std::uint32_t texture = looks_[look].texture;
        const std::uint32_t lone = plan_->textures[texture].alone ? texture : none;
        if (!stretches_.empty()) {
            Stretch& last = stretches_.back();
            if (last.clip == clip && last.draws.first + last.draws.count == index &&
                (run_->kind != RunKind::mesh || last.look == look) &&
                (lone == last.lone_texture || lone == none || last.lone_texture == none)) {
                last.lone_texture = std::min(last.lone_texture, lone);
                ++last.draws.count;
                return;
            }
        }
        stretches_.push_back({clip, {index, 1}, look, lone});
    }

    void add_quad(const Quad& quad, const Look& look) {
        const auto add = [&](const Reduction& how, const PixelRect& clip) {
            quads_.emplace_back(quad).look = swap(look, how);
            add_draw(count(quads_) - 1, quads_.back().look, clip);
        };
        if (!place_->perspective || !is_mipmapped(look)) {
            add(reduction(quad, look), batch_->clip);
            return;
        }
        const Footprint footprint(corners(quad, look, *place_), {look.u_left, look.u_right, look.u_right},
                                  {look.v_top, look.v_top, look.v_bottom}, *place_);
        for (const auto& [pixels, how] : zones_of(footprint, look)) {
            add(how, pixels);
        }
    }

    void add_triangles() {
        const Look& look = *run_->looks;
        for (std::uint32_t triangle = 0; triangle < run_->indices.size() / 3; ++triangle) {
            const auto vertex = [&](int i) -> auto& {
                return run_->vertices[run_->indices[triangle * 3 + i]];
            };
            const auto corner = [&](int i) { return place_->project(vertex(i).x, vertex(i).y, run_->z); };
            const Footprint footprint(std::array{corner(0), corner(1), corner(2)},
                                      Vec3(vertex(0).u, vertex(1).u, vertex(2).u) * look.x.size,
                                      Vec3(vertex(0).v, vertex(1).v, vertex(2).v) * look.y.size, *place_);
            for (const auto& [pixels, how] : zones_of(footprint, look)) {
                add_draw(triangle, swap(look, how), pixels);
            }
        }
    }

    std::span<const Zone> zones_of(const Footprint& footprint, const Look& look) {
        zones_.clear();
        if (footprint.uneven()) {
            find_zones(footprint, look);
        } else {
            zones_.push_back({.how = reduction(look, footprint.texel_at(footprint.middle()))});
        }
        if (!zones_.empty() &&
            std::ranges::all_of(zones_, [&](const Zone& zone) { return zone.how == zones_.front().how; })) {
            zones_.resize(1);
            zones_.front().pixels = batch_->clip;
        }
        return zones_;
    }

    /// Zones are fixed to the canvas, so a region of it gets the bytes of the whole.
    void find_zones(const Footprint& footprint, const Look& look) {
        const Size size =
            footprint.recedes_sideways() ? Size{zone_depth, zone_breadth} : Size{zone_breadth, zone_depth};
        const PixelRect box = footprint.box(batch_->clip);
        for (int y = box.y / size.height * size.height; y < box.bottom(); y += size.height) {
            for (int x = box.x / size.width * size.width; x < box.right(); x += size.width) {
                const PixelRect whole{x, y, size.width, size.height};
                const PixelRect pixels = intersection(whole, box);
                if (!pixels.empty() && footprint.may_reach(pixels)) {
                    zones_.push_back({pixels, reduction(look, footprint.texel_at(Rect(whole).center()))});
                    join_last_zones(&PixelRect::x, &PixelRect::width, &PixelRect::y, &PixelRect::height);
                }
            }
            join_last_zones(&PixelRect::y, &PixelRect::height, &PixelRect::x, &PixelRect::width);
        }
    }

    void join_last_zones(int PixelRect::* start, int PixelRect::* length, int PixelRect::* side,
                         int PixelRect::* breadth) {
        if (zones_.size() < 2) {
            return;
        }
        const auto& [next, next_how] = zones_.back();
        auto& [last, last_how] = zones_[zones_.size() - 2];
        if (last_how == next_how && last.*start + last.*length == next.*start && last.*side == next.*side &&
            last.*breadth == next.*breadth) {
            last.*length += next.*length;
            zones_.pop_back();
        }
    }

    std::span<const Part> make_parts() {
        if (stretches_.empty()) {
            // It may still have to clear the depth.
            stretches_.push_back({batch_->clip});
            looks_.emplace_back();
        }
        const Look* looks = kept_looks_.keep_all(looks_).data();
        const Quad* quads = kept_quads_.keep_all(quads_).data();
        const bool mesh = run_->kind == RunKind::mesh;
        const std::uint32_t first_item = count(plan_->items);
        plan_->items.resize(first_item + quads_.size());
        std::iota(plan_->items.begin() + first_item, plan_->items.end(), 0U);
        for (const Stretch& stretch : stretches_) {
            auto& [batch, run] = parts_.emplace_back(Part{*batch_, *run_});
            batch.clip = stretch.clip;
            batch.lone_texture = stretch.lone_texture;
            batch.clear_depth = batch.clear_depth && parts_.size() == 1;
            batch.draws = batch.draws > 0 ? std::max(stretch.draws.count, 1U) : 0;
            run.looks = looks + (mesh ? stretch.look : 0);
            if (!mesh) {
                batch.kind = BatchKind::sprites;
                run.kind = RunKind::quads;
                run.quads = quads;
                run.items = {first_item + stretch.draws.first, stretch.draws.count};
                run.chunk = nullptr;
                run.grid = nullptr;
            } else if (stretches_.size() > 1 || stretch.draws.count < run.indices.size() / 3) {
                batch.kind = BatchKind::triangles;
                run.mesh = nullptr;
                run.indices = run.indices.subspan(std::size_t{3} * stretch.draws.first,
                                                  std::size_t{3} * stretch.draws.count);
            }
        }
        return parts_;
    }

    Plan* plan_;
    Reductions reductions_;
    MapPieces pieces_;
    Arena<Quad> kept_quads_;
    Arena<Look> kept_looks_;

    // For the run at hand.
    const draw::Bindings* bindings_ = nullptr;
    const Placement* place_ = nullptr;
    const Batch* batch_ = nullptr;
    const Run* run_ = nullptr;
    std::uint64_t run_number_ = 0;
    bool shaded_ = false;
    std::vector<Quad> quads_;
    std::vector<Look> looks_;
    std::vector<Stretch> stretches_;
    std::vector<Zone> zones_;
    std::vector<Part> parts_;
    std::array<Swap, 1024> swaps_;
};

Mipmapper::Mipmapper(Plan& plan) : plan_(&plan) {}
Mipmapper::~Mipmapper() = default;

void Mipmapper::reset() {
    if (work_) {
        work_->reset();
    }
}

bool Mipmapper::is_needed(const draw::FrameData& frame) {
    return std::ranges::any_of(frame.bindings.held(), [&](std::uint32_t slot) {
        return frame.bindings[slot].sampler.min_filter == Filter::mipmap;
    });
}

std::span<const Mipmapper::Part> Mipmapper::reduce(const draw::FrameData& frame, const Batch& batch,
                                                   const Run& run, WholeGrid whole) {
    if (!work_) {
        work_ = std::make_unique<Work>(*plan_);
    }
    return work_->reduce(frame, batch, run, whole);
}

} // namespace diorama::internal::plan
