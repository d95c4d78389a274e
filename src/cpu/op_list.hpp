#pragma once

#include "cpu/bins.hpp"
#include "cpu/blit.hpp"
#include "cpu/painter.hpp"

#include <deque>
#include <span>
#include <vector>

namespace diorama::internal::cpu {

/// A stretch of one run, or a fill, small enough to hand to a thread.
struct Piece {
    const plan::Batch* batch; ///< Null for a stencil step.
    const plan::Run* run;     ///< Null for a fill.
    std::uint32_t mode;
    std::uint32_t first; ///< Quads, triangles or rows of cells, in drawing order.
    std::uint32_t count;
    std::size_t weight; ///< The most operations that it can make.
};

/// Lists a pass's modes and pieces: its stencil steps, then its batches.
void cut_into_pieces(const PassJob& job, std::vector<Mode>& modes, std::vector<Piece>& pieces);

/// The operations that some consecutive pieces make, indexed by the rows of tiles that they touch.
class OpList {
public:
    void build(const PassJob& job, Stamps& stamps, std::span<const Piece> pieces);

    /// Places in ops(), in order.
    [[nodiscard]] std::span<const std::uint32_t> in_band(int band) const { return bands_[band]; }

    [[nodiscard]] std::span<const Op> ops() const { return {ops_.data(), count_}; }

private:
    struct Source;

    void add(const PassJob& job, const Piece& piece);
    void add_blits(const Source& source);
    void add_quad(const Source& source, draw::Quad quad, const draw::Look& look);
    void keep(const Source& source, const Primitive& primitive);
    Op& add_op(const PassJob& job, const Piece& piece, OpKind kind, const PixelRect& box);
    Primitive& next_primitive();

    /// Operations point at primitives, which therefore live in blocks that never move.
    using Block = std::array<Primitive, 256>;

    BlitFinder blits_;
    Stamps* stamps_ = nullptr;
    std::vector<Op> ops_;
    std::size_t count_ = 0;
    std::deque<Block> blocks_;
    std::size_t primitives_ = 0;
    Bins<std::uint32_t> bands_;
};

} // namespace diorama::internal::cpu
