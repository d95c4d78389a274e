#include "cpu/op_list.hpp"

#include "cpu/setup.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::cpu {
namespace {

constexpr std::uint32_t piece_weight = 512;

void cut_runs(const plan::Plan& plan, plan::Range runs, const plan::Batch* batch, std::size_t mode,
              std::vector<Piece>& pieces) {
    for (const plan::Run& run : runs.of(plan.runs)) {
        std::uint32_t count = run.items.count;
        std::uint32_t each = 1;
        if (run.kind == plan::RunKind::mesh) {
            count = static_cast<std::uint32_t>(run.indices.size() / 3);
        } else if (run.kind == plan::RunKind::tiles) {
            count = run.cells.height;
            each = run.cells.width;
        }
        const std::uint32_t step = std::max(1U, piece_weight / each);
        for (std::uint32_t first = 0; first < count; first += step) {
            const std::uint32_t taken = std::min(step, count - first);
            pieces.push_back(
                {batch, &run, static_cast<std::uint32_t>(mode), first, taken, std::size_t{taken} * each});
        }
    }
}

plan::Run part_of(const Piece& piece) {
    plan::Run run = *piece.run;
    if (run.kind == plan::RunKind::mesh) {
        run.indices = run.indices.subspan(std::size_t{piece.first} * 3, std::size_t{piece.count} * 3);
    } else if (run.kind == plan::RunKind::tiles) {
        const TileOrder order = run.grid->options.order;
        const auto first = static_cast<int>(piece.first);
        const auto count = static_cast<int>(piece.count);
        const bool upward = order == TileOrder::right_up || order == TileOrder::left_up;
        run.cells.y = upward ? run.cells.bottom() - first - count : run.cells.y + first;
        run.cells.height = count;
    } else {
        run.items = {run.items.first + piece.first, piece.count};
    }
    return run;
}

bool may_hide(const plan::Batch& batch, std::uint32_t color, const draw::Picture* picture) {
    const bool solid = batch.shading != plan::none || picture == nullptr || picture->has_solid();
    return batch.paints == plan::Paints::color &&
           (batch.blend == Blend::opaque || (batch.blend == Blend::alpha && color >> 24 == 255 && solid));
}

/// Blits and stretches paint whole rows, and leave out only what is clear.
bool paints_by_rows(const plan::Plan& plan, const plan::Batch& batch) {
    return batch.stencil == plan::none && batch.blend != Blend::opaque && !batch.flat &&
           batch.shading == plan::none && batch.paints == plan::Paints::color &&
           (batch.lighting == plan::none || plan.light.lightings[batch.lighting].whiten == 0);
}

bool stretches(const Primitive& primitive) {
    const Plane& u = primitive.u.coordinate;
    // Either way, no rounding can make a step of more than one texel.
    const bool creeps = std::abs(u.dx) <= 0.9375F || std::abs(u.dx) == 1;
    return primitive.texels != nullptr && !primitive.maps.any() &&
           primitive.sampling == plan::Sampling::nearest && primitive.edge_count == 0 &&
           !primitive.perspective && primitive.u.plain() && !primitive.v.has_gaps() && creeps && u.dy == 0 &&
           primitive.v.coordinate.dx == 0;
}

} // namespace

void cut_into_pieces(const PassJob& job, std::vector<Mode>& modes, std::vector<Piece>& pieces) {
    const plan::Plan& plan = job.plan;
    modes.clear();
    pieces.clear();
    // The first modes are the steps', each once however many stencils share it.
    const std::span<const plan::Stencil> stencils = job.pass.stencils.of(plan.stencils);
    const std::uint32_t first_step = stencils.empty() ? 0 : stencils.front().steps.first;
    for (const auto& [steps] : stencils) {
        for (auto next = static_cast<std::uint32_t>(first_step + modes.size());
             next < steps.first + steps.count; ++next) {
            const plan::StencilStep& step = plan.stencil_steps[next];
            cut_runs(plan, step.runs, nullptr, modes.size(), pieces);
            modes.push_back({.cutoff = step.cutoff,
                             .steps = {steps.first, next + 1 - steps.first},
                             .intersect = step.intersect,
                             .intersections = (next > steps.first ? modes.back().intersections : 0) +
                                              (step.intersect ? 1 : 0)});
        }
    }
    std::uint32_t depth_round = 0;
    for (const plan::Batch& batch : job.pass.batches.of(plan.batches)) {
        if (batch.kind == plan::BatchKind::fill) {
            pieces.push_back({&batch, nullptr, static_cast<std::uint32_t>(modes.size()), 0, 1, 1});
        }
        cut_runs(plan, batch.runs, &batch, modes.size(), pieces);
        depth_round += batch.clear_depth ? 1 : 0;
        Mode mode{batch.cutoff, batch.depth, depth_round};
        mode.paints = batch.paints;
        mode.lighting = batch.paints == plan::Paints::color ? batch.lighting : plan::none;
        if (batch.stencil != plan::none) {
            mode.steps = plan.stencils[batch.stencil].steps;
            mode.outside = batch.outside;
            mode.intersections = modes[mode.steps.first + mode.steps.count - 1 - first_step].intersections;
        }
        modes.push_back(mode);
    }
}

void OpList::build(const PassJob& job, Stamps& stamps, std::span<const Piece> pieces) {
    stamps_ = &stamps;
    count_ = 0;
    primitives_ = 0;
    blits_.forget();
    for (const Piece& piece : pieces) {
        plan::room(ops_, count_ + piece.weight);
        add(job, piece);
    }
    bands_.fill((job.pass.region.height + tile_side - 1) / tile_side, count_,
                [&](std::size_t i) { return std::pair<int, int>(ops_[i].top, ops_[i].bottom); },
                [](std::size_t i) { return static_cast<std::uint32_t>(i); });
}

inline Op& OpList::add_op(const PassJob& job, const Piece& piece, OpKind kind, const PixelRect& box) {
    const PixelRect& region = job.pass.region;
    Op& op = ops_[count_++];
    op.left = static_cast<std::int16_t>(box.x - region.x);
    op.top = static_cast<std::int16_t>(box.y - region.y);
    op.right = static_cast<std::int16_t>(box.right() - region.x);
    op.bottom = static_cast<std::int16_t>(box.bottom() - region.y);
    op.mode = piece.mode;
    op.kind = kind;
    op.may_hide = false;
    op.blend = piece.batch != nullptr ? piece.batch->blend : Blend::alpha;
    return op;
}

/// (x, y) is the canvas pixel of the frame's first texel.
inline void OpList::add_blit(const PassJob& job, const Piece& piece, BlitKind& kind, int x, int y,
                             std::uint32_t color) {
    const plan::Batch& batch = *piece.batch;
    const PixelRect& region = job.pass.region;
    const PixelRect whole{x + kind.x.first, y + kind.y.first, kind.x.after_last - kind.x.first,
                          kind.y.after_last - kind.y.first};
    const PixelRect box = intersection(whole, batch.clip);
    if (box.empty()) {
        return;
    }
    Op& op = add_op(job, piece, OpKind::blit, box);
    op.may_hide = may_hide(batch, color, kind.picture);
    op.solid_rows = kind.solid_rows;
    // Rows that are opaque throughout are copied from the picture, which is quicker still.
    const bool may_stamp = batch.lighting == plan::none && !(op.may_hide && kind.solid_rows) &&
                           (box == whole || batch.clip == region);
    if (const Stamp* stamp = may_stamp ? kind.stamp_for(color, *stamps_) : nullptr) {
        op.kind = OpKind::stamp;
        op.stamp = stamp;
        x = whole.x;
        y = whole.y;
    } else {
        op.picture = kind.picture;
        x -= kind.x.offset;
        y -= kind.y.offset;
    }
    op.texel_x = static_cast<std::int16_t>(region.x - x);
    op.texel_y = static_cast<std::int16_t>(region.y - y);
    op.color = color;
}

Primitive& OpList::next_primitive() {
    constexpr std::size_t block_size = std::tuple_size_v<Block>;
    if (primitives_ / block_size == blocks_.size()) {
        // With some to spare, so that a few more sprites coming into view allocate nothing.
        blocks_.resize(blocks_.size() + blocks_.size() / 2 + 1);
    }
    return blocks_[primitives_ / block_size][primitives_ % block_size];
}

[[gnu::flatten]] void OpList::add(const PassJob& job, const Piece& piece) {
    const plan::Batch* batch = piece.batch;
    if (piece.run == nullptr) {
        add_op(job, piece, OpKind::fill, batch->clip).color = batch->color;
        return;
    }
    const plan::Run run = part_of(piece);
    const PixelRect clip = batch != nullptr ? batch->clip : job.pass.region;
    Setup setup(job.plan, run, job.texels, job.pass.canvas, clip, batch != nullptr && batch->flat,
                job.shader_of(batch));
    setup.use_maps_for(batch);
    const bool by_rows = batch != nullptr && paints_by_rows(job.plan, *batch);
    const auto keep = [&](const Primitive& primitive) {
        ++primitives_;
        Op& op =
            add_op(job, piece, batch != nullptr ? OpKind::primitive : OpKind::stencil_step, primitive.box);
        if (by_rows && stretches(primitive)) {
            op.kind = OpKind::stretch;
        }
        op.primitive = &primitive;
        op.color = run.mark;
        op.may_hide =
            batch != nullptr && may_hide(*batch, primitive.color,
                                         primitive.texels != nullptr ? primitive.texels->picture : nullptr);
    };
    for (std::size_t i = 0; i < run.indices.size(); i += 3) {
        if (Primitive& primitive = next_primitive(); setup.triangle(i, primitive)) {
            keep(primitive);
        }
    }
    const bool may_blit = by_rows && blits_.begin(job.plan, run);
    job.plan.for_each_quad(run, [&](const draw::Quad& quad, const draw::Look& look) {
        int x = 0;
        int y = 0;
        if (BlitKind* kind = may_blit && !setup.has_maps(look) ? blits_.find(quad, look, x, y) : nullptr) {
            add_blit(job, piece, *kind, x, y, setup.tinted(quad.color));
        } else if (Primitive& primitive = next_primitive(); setup.quad(quad, look, primitive)) {
            keep(primitive);
        }
    });
}

} // namespace diorama::cpu
