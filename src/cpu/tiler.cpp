#include "cpu/tiler.hpp"

#include "plan/room.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace diorama::internal::cpu {
namespace {

using plan::room;

/// Fewer operations than this are made sooner than another thread could wake.
constexpr std::size_t least_weight_shared = 1024;

constexpr int most_tiles_in_strip = 32;

/// Strips for each thread, so that the last one to finish keeps the others waiting only briefly.
constexpr int strips_per_thread = 8;

int divide_up(int count, int by) {
    return (count + by - 1) / by;
}

/// The rows of a strip where a fill or a stretch may do other than in the row above. All, for anything else.
std::uint64_t changing_rows(const Op& op, std::span<const Mode> modes, int strip_y, int region_y) {
    const bool stretch = op.kind == OpKind::stretch;
    if (stretch ? !op.primitive->v.plain() || modes[op.mode].lighting != plan::none
                : op.kind != OpKind::fill) {
        return ~std::uint64_t{0};
    }
    const int top = std::max(op.top - strip_y, 0);
    const int bottom = std::min(op.bottom - strip_y, tile_side);
    std::uint64_t rows = std::uint64_t{1} << top | std::uint64_t{2} << (bottom - 1);
    for (int row = top, above = 0; stretch && row < bottom; ++row) {
        const Axis& down = op.primitive->v;
        const int texel =
            nearest_texel(down, down.coordinate.dy, region_y + strip_y + row - op.primitive->anchor_y);
        rows |= std::uint64_t{texel != std::exchange(above, texel)} << row;
    }
    return rows;
}

/// Enlarged pixel art repeats most of its rows. Finds those for each tile of a strip that has only a few
/// operations.
std::array<std::uint64_t, most_tiles_in_strip> repeated_rows(std::span<const Op* const> ops,
                                                             std::span<const Mode> modes,
                                                             const PixelRect& strip, int region_y) {
    std::array<std::uint64_t, most_tiles_in_strip> repeated{};
    if (ops.size() > 4 * repeated.size()) {
        return repeated;
    }
    repeated.fill(~std::uint64_t{1});
    for (const Op* op : ops) {
        const std::uint64_t changing = changing_rows(*op, modes, strip.y, region_y);
        const int right = std::min(op->right - strip.x, strip.width);
        for (int column = std::max(op->left - strip.x, 0) / tile_side; column * tile_side < right; ++column) {
            repeated[column] &= ~changing;
        }
    }
    return repeated;
}

} // namespace

Tiler::Tiler(Kernels kernels, int threads)
    : kernels_(kernels), pool_(threads), workers_(threads), stamps_(kernels.cell_width), lists_(threads) {}

void Tiler::paint(const PassJob& job) {
    build_ops(job);
    for (const plan::Batch& batch : job.pass.batches.of(job.plan.batches)) {
        for (std::size_t i = 0; batch.shading != plan::none && i < workers_.size(); ++i) {
            workers_[i].shading.make_room(*job.shaders[batch.shading].code);
        }
    }
    const Size size = job.pass.region.size();
    const int columns = divide_up(size.width, tile_side);
    const int bands = divide_up(size.height, tile_side);
    const int wanted = divide_up(pool_.threads() * strips_per_thread, bands);
    const int strip_width = std::min(divide_up(columns, wanted), most_tiles_in_strip) * tile_side;
    const int across = divide_up(size.width, strip_width);
    pool_.run(static_cast<std::size_t>(across) * bands, [&](std::size_t number, int thread) {
        const auto strip = static_cast<int>(number);
        paint_strip(
            job,
            intersection({strip % across * strip_width, strip / across * tile_side, strip_width, tile_side},
                         {0, 0, size.width, size.height}),
            workers_[thread]);
    });
    even_out_workers();
}

void Tiler::build_ops(const PassJob& job) {
    stamps_.begin();
    cut_into_pieces(job, modes_, pieces_);
    const std::size_t total =
        std::transform_reduce(pieces_.begin(), pieces_.end(), std::size_t{0}, std::plus(),
                              [](const Piece& piece) { return piece.weight; });
    lists_used_ = std::clamp<std::size_t>(total / least_weight_shared, 1, lists_.size());
    list_starts_.assign(lists_used_ + 1, pieces_.size());
    std::size_t list = 0;
    std::size_t weight = 0;
    for (std::size_t i = 0; i < pieces_.size(); weight += pieces_[i++].weight) {
        if (list < lists_used_ && weight * lists_used_ >= total * list) {
            list_starts_[list++] = i;
        }
    }
    pool_.run(lists_used_, [&](std::size_t i, int) {
        lists_[i].build(job, stamps_,
                        std::span(pieces_).subspan(list_starts_[i], list_starts_[i + 1] - list_starts_[i]));
    });
}

void Tiler::paint_strip(const PassJob& job, const PixelRect& strip, Worker& worker) const {
    const bool whole_band = strip.width == job.pass.region.width;
    std::size_t count = 0;
    for (const OpList& list : std::span(lists_).first(lists_used_)) {
        const std::span<const std::uint32_t> band = list.in_band(strip.y / tile_side);
        const std::span<const Op*> ops = room(worker.ops, count + band.size());
        const std::span<Extent> extents = room(worker.extents, ops.size());
        for (const std::uint32_t index : band) {
            const Op& op = list.ops()[index];
            extents[count] = {op.left, op.right};
            ops[count] = &op;
            count += whole_band || (op.left < strip.right() && op.right > strip.x) ? 1 : 0;
        }
    }
    const std::span<const Op*> ops = room(worker.ops, count);
    const std::span<const Extent> extents = room(worker.extents, count);
    const int columns = divide_up(strip.width, tile_side);
    worker.by_tile.fill(
        columns, count,
        [&](std::size_t i) {
            return std::pair(std::max(extents[i].left - strip.x, 0),
                             std::min(extents[i].right - strip.x, strip.width));
        },
        [&](std::size_t i) { return ops[i]; });
    const std::size_t most = worker.by_tile.fullest();
    worker.bench->strokes = room(worker.strokes, most);
    worker.bench->stencils = room(worker.stencils, std::min(most, job.plan.stencil_steps.size()));
    worker.bench->shading = &worker.shading;
    const auto repeated = repeated_rows(ops, modes_, strip, job.pass.region.y);
    for (int column = 0; column < columns; ++column) {
        kernels_.paint_tile(
            {intersection({strip.x + column * tile_side, strip.y, tile_side, tile_side}, strip), &job.pass,
             worker.by_tile[column], modes_, job.target, &job.plan, job.texels, repeated[column]},
            *worker.bench);
    }
    // Tiles may have been written past the cache, which other threads are not sure to see without this.
    hwy::FlushStream();
}

/// Any thread may get the busiest strip next time, and should not have to allocate for it then.
void Tiler::even_out_workers() {
    const auto match = [](Worker& worker, const Worker& other) {
        worker.ops.resize(std::max(worker.ops.size(), other.ops.size()));
        worker.extents.resize(std::max(worker.extents.size(), other.extents.size()));
        worker.strokes.resize(std::max(worker.strokes.size(), other.strokes.size()));
        worker.stencils.resize(std::max(worker.stencils.size(), other.stencils.size()));
        worker.by_tile.match(other.by_tile);
    };
    for (const Worker& worker : workers_) {
        match(workers_.front(), worker);
    }
    for (Worker& worker : workers_) {
        match(worker, workers_.front());
    }
}

} // namespace diorama::internal::cpu
