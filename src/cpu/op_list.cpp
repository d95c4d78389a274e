#include "cpu/op_list.hpp"

#include "cpu/setup.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::internal::cpu {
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

/// `solid` is whether any texel may be opaque.
constexpr bool blends_to_opaque(Blend blend, std::uint32_t color, bool solid) {
    return blend == Blend::alpha && color >> 24 == 255 && solid;
}

bool may_hide(const plan::Batch& batch, const Primitive& primitive) {
    const draw::Picture* picture = primitive.texels != nullptr ? primitive.texels->picture : nullptr;
    const bool solid = batch.shading != plan::none || picture == nullptr || picture->has_solid();
    return batch.paints == plan::Paints::color &&
           (batch.blend == Blend::opaque || blends_to_opaque(batch.blend, primitive.color, solid));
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

/// A piece, with what its operations are made from.
struct OpList::Source {
    const PassJob& job;
    const Piece& piece;
    const plan::Run& run; ///< Just the piece's part.
    const Setup& setup;
    bool by_rows;
};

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

Primitive& OpList::next_primitive() {
    constexpr std::size_t block_size = std::tuple_size_v<Block>;
    if (primitives_ / block_size == blocks_.size()) {
        // With some to spare, so that a few more sprites coming into view allocate nothing.
        blocks_.resize(blocks_.size() + blocks_.size() / 2 + 1);
    }
    return blocks_[primitives_ / block_size][primitives_ % block_size];
}

void OpList::add(const PassJob& job, const Piece& piece) {
    const plan::Batch* batch = piece.batch;
    if (piece.run == nullptr) {
        add_op(job, piece, OpKind::fill, batch->clip).color = batch->color;
        return;
    }
    const plan::Run run = part_of(piece);
    Setup setup(job.plan, run, job.texels, job.pass.canvas, batch != nullptr ? batch->clip : job.pass.region,
                batch != nullptr && batch->flat, job.shader_of(batch));
    setup.use_maps_for(batch);
    const Source source{job, piece, run, setup, batch != nullptr && paints_by_rows(job.plan, *batch)};
    for (std::size_t i = 0; i < run.indices.size(); i += 3) {
        if (Primitive& primitive = next_primitive(); setup.triangle(i, primitive)) {
            keep(source, primitive);
        }
    }
    if (source.by_rows && blits_.begin(job.plan, run)) {
        add_blits(source);
    } else {
        job.plan.for_each_quad(
            run, [&](const draw::Quad& quad, const draw::Look& look) { add_quad(source, quad, look); });
    }
}

inline void OpList::keep(const Source& source, const Primitive& primitive) {
    const plan::Batch* batch = source.piece.batch;
    ++primitives_;
    Op& op = add_op(source.job, source.piece, batch != nullptr ? OpKind::primitive : OpKind::stencil_step,
                    primitive.box);
    if (source.by_rows && stretches(primitive)) {
        op.kind = OpKind::stretch;
    }
    op.primitive = &primitive;
    op.color = source.run.mark;
    op.may_hide = batch != nullptr && may_hide(*batch, primitive);
}

// The quad is a copy, so that the loop over blits need not keep its own in memory.
[[gnu::noinline]] void OpList::add_quad(const Source& source, draw::Quad quad, const draw::Look& look) {
    if (Primitive& primitive = next_primitive(); source.setup.quad(quad, look, primitive)) {
        keep(source, primitive);
    }
}

void OpList::add_blits(const Source& source) {
    const plan::Batch& batch = *source.piece.batch;
    // From here on, places are from the corner of the pass's region.
    const PixelRect region = source.job.pass.region;
    const PixelRect clip{batch.clip.x - region.x, batch.clip.y - region.y, batch.clip.width,
                         batch.clip.height};
    const bool unclipped = batch.clip == region;
    const bool unlit = batch.lighting == plan::none;
    const Op alike{.mode = source.piece.mode, .kind = OpKind::blit, .blend = batch.blend};
    const auto narrow = [](int value) { return static_cast<std::int16_t>(value); };
    source.job.plan.for_each_quad(source.run, [&](const draw::Quad& quad,
                                                  const draw::Look& look) __attribute__((always_inline)) {
        int x = 0;
        int y = 0;
        BlitKind* kind = blits_.find(quad, look, x, y);
        if (kind == nullptr || (!unlit && source.setup.has_maps(look))) [[unlikely]] {
            add_quad(source, quad, look);
            return;
        }
        const PixelRect whole{x - region.x + kind->ink.x, y - region.y + kind->ink.y, kind->ink.width,
                              kind->ink.height};
        const int left = std::max(whole.x, clip.x);
        const int top = std::max(whole.y, clip.y);
        const int right = std::min(whole.right(), clip.right());
        const int bottom = std::min(whole.bottom(), clip.bottom());
        if (left >= right || top >= bottom) {
            return;
        }
        Op& op = ops_[count_++] = alike;
        op.left = narrow(left);
        op.top = narrow(top);
        op.right = narrow(right);
        op.bottom = narrow(bottom);
        op.texel_x = narrow(-whole.x);
        op.texel_y = narrow(-whole.y);
        op.color = source.setup.tinted(quad.color);
        op.may_hide = blends_to_opaque(alike.blend, op.color, kind->has_solid);
        // Rows that are opaque throughout are copied from the picture, which is quicker still.
        const bool may_stamp = unlit && !(kind->solid_rows && op.may_hide) &&
                               (unclipped || (right - left == whole.width && bottom - top == whole.height));
        if (const Stamp* stamp = may_stamp ? kind->stamp_for(op.color, *stamps_) : nullptr) {
            op.kind = OpKind::stamp;
            op.stamp = stamp;
            op.color = stamp == kind->tinted ? image::white : op.color;
        } else {
            op.picture = kind->picture;
            op.solid_rows = kind->solid_rows;
            op.texel_x = narrow(kind->offset_x + kind->ink.x - whole.x);
            op.texel_y = narrow(kind->offset_y + kind->ink.y - whole.y);
        }
    });
}

} // namespace diorama::internal::cpu
