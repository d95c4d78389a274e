#pragma once

#include "core/thread_pool.hpp"
#include "cpu/op_list.hpp"
#include "cpu/shading/workspace.hpp"

#include <memory>
#include <vector>

namespace diorama::internal::cpu {

/// The fast painter. Threads first turn the pass's runs into operations, sorted into rows of tiles; then each
/// takes a strip of a row, sorts its operations into tiles and has the kernels paint them.
class Tiler final : public Painter {
public:
    Tiler(Kernels kernels, int threads);

    void paint(const PassJob& job) override;

private:
    struct Extent {
        std::int16_t left;
        std::int16_t right;
    };

    struct Worker {
        std::unique_ptr<Workbench> bench = std::make_unique_for_overwrite<Workbench>();
        std::vector<const Op*> ops; ///< Those that touch the strip.
        /// Theirs. The operations are scattered, and a loop that only copies can wait for many at once.
        std::vector<Extent> extents;
        Bins<const Op*> by_tile;
        std::vector<Stroke> strokes;
        std::vector<TileStencil> stencils;
        shading::Workspace shading;
    };

    void build_ops(const PassJob& job);
    void paint_strip(const PassJob& job, const PixelRect& strip, Worker& worker) const;
    void even_out_workers();

    Kernels kernels_;
    core::ThreadPool pool_;
    std::vector<Worker> workers_;
    Stamps stamps_;
    std::vector<Mode> modes_;
    std::vector<Piece> pieces_;
    std::vector<std::size_t> list_starts_; ///< In pieces_.
    std::vector<OpList> lists_;
    std::size_t lists_used_ = 0;
};

} // namespace diorama::internal::cpu
