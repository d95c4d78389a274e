#include "cpu/tiler.hpp"

#include "plan/room.hpp"

#include <algorithm>
#include <numeric>

namespace diorama::cpu {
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

} // namespace

Tiler::Tiler(Kernels kernels, int threads)
    : kernels_(kernels), pool_(threads), workers_(threads), lists_(threads) {}

void Tiler::paint(const PassJob& job) {
    build_ops(job);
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
        lists_[i].build(job,
                        std::span(pieces_).subspan(list_starts_[i], list_starts_[i + 1] - list_starts_[i]));
    });
}

void Tiler::paint_strip(const PassJob& job, const PixelRect& strip, Worker& worker) const {
    std::size_t count = 0;
    for (const OpList& list : std::span(lists_).first(lists_used_)) {
        const std::span<const std::uint32_t> band = list.in_band(strip.y / tile_side);
        const std::span<Op> ops = room(worker.ops, count + band.size());
        for (const std::uint32_t index : band) {
            const Op& op = ops[count] = list.ops()[index];
            count += op.left < strip.right() && op.right > strip.x ? 1 : 0;
        }
    }
    const std::span<const Op> ops = room(worker.ops, count);
    const auto for_each_column = [&](const Op& op, auto&& visit) {
        const unsigned last =
            static_cast<unsigned>(std::min<int>(op.right, strip.right()) - 1 - strip.x) / tile_side;
        for (unsigned column = static_cast<unsigned>(std::max(op.left - strip.x, 0)) / tile_side;
             column <= last; ++column) {
            visit(column);
        }
    };
    // The same counting sort as for the bands.
    std::array<std::size_t, most_tiles_in_strip + 2> starts{};
    for (const Op& op : ops) {
        for_each_column(op, [&](unsigned column) { ++starts[column + 2]; });
    }
    worker.bench->postponed = room(worker.postponed, std::ranges::max(starts));
    worker.bench->stencils =
        room(worker.stencils, std::min<std::size_t>(std::ranges::max(starts), job.pass.stencils.count));
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    const std::span<const Op*> by_tile = room(worker.by_tile, starts.back());
    for (const Op& op : ops) {
        for_each_column(op, [&](unsigned column) { by_tile[starts[column + 1]++] = &op; });
    }
    for (int column = 0; column * tile_side < strip.width; ++column) {
        kernels_.paint_tile(
            {intersection({strip.x + column * tile_side, strip.y, tile_side, tile_side}, strip), &job.pass,
             by_tile.subspan(starts[column], starts[column + 1] - starts[column]), modes_, job.target},
            *worker.bench);
    }
}

/// Any thread may get the busiest strip next time, and should not have to allocate for it then.
void Tiler::even_out_workers() {
    const auto even_out = [&](auto Worker::* list) {
        std::size_t most = 0;
        for (const Worker& worker : workers_) {
            most = std::max(most, (worker.*list).size());
        }
        for (Worker& worker : workers_) {
            (worker.*list).resize(most);
        }
    };
    even_out(&Worker::ops);
    even_out(&Worker::by_tile);
    even_out(&Worker::postponed);
    even_out(&Worker::stencils);
}

} // namespace diorama::cpu
