#pragma once

#include "draw/bindings.hpp"
#include "plan/digest.hpp"
#include "plan/mipmaps/reductions.hpp"

#include <optional>
#include <vector>

namespace diorama::internal::plan {

/// Shows a grid whose cells are only a few pixels wide as a few pictures of many cells each. They are
/// reduced across the tiles' edges, which would otherwise crawl, and cost nothing for each tile.
class MapPieces {
public:
    MapPieces(const Plan& plan, Reductions& reductions) : plan_(&plan), reductions_(&reductions) {}

    /// Starts a plan.
    void reset() { examined_ = nullptr; }

    /// Whether the grid is small enough, and made only of mipmapped tiles that each fill their cell.
    bool suits(const draw::GridData& grid, const draw::Bindings& bindings, const Placement& place);

    /// After suits(): appends the quads that show `cells`, with cell (0, 0) at `corner`.
    void add(const PixelRect& cells, Vec2 corner, double time, std::vector<draw::Quad>& quads,
             std::vector<draw::Look>& looks);

private:
    /// One axis of the whole grid's picture. One of its two counts is 1, and the other a power of two.
    struct Ruler {
        int cell_texels = 1;
        int texel_cells = 1;
        int blur = 0;

        [[nodiscard]] double texel_at(int cell) const {
            return static_cast<double>(cell) * cell_texels / texel_cells;
        }
    };

    /// One axis of a piece.
    struct Stretch {
        int first_shown = 0; ///< In cells, as are the next three.
        int end_shown = 0;
        int first_read = 0; ///< It has a margin of its neighbours, to filter with.
        int end_read = 0;
        double first_texel = 0; ///< Of its picture, in the whole grid's.
        draw::FrameAxis frame;  ///< Its picture, from the texels of the cells that are read.
    };

    static Ruler ruler_for(double cell_pixels);
    static Stretch stretch_of(int piece, const Ruler& ruler, int first_cell, int end_cell);
    static PixelRect read_by(const Stretch& x, const Stretch& y);

    bool examine(const draw::Bindings& bindings);
    void show_at(double time);
    std::optional<std::uint32_t> texture_for(const Stretch& x, const Stretch& y);
    void paint(const Stretch& x, const Stretch& y, Reductions::Entry& entry);
    void sum_cells(const PixelRect& cells, Size size);
    const std::uint32_t* stamp(std::uint32_t tile);
    void make_stamp(std::uint32_t kind, std::uint32_t* out);

    const Plan* plan_;
    Reductions* reductions_;
    const draw::GridData* examined_ = nullptr; ///< The next five members describe it.
    bool snug_ = false;
    int smallest_frame_ = 0; ///< The shortest side of a tile, in texels.
    Digest identity_;
    Digest version_;
    Digest clock_;
    Ruler x_;
    Ruler y_;

    struct Tile {
        std::uint32_t shows = 0; ///< Now.
        bool animated = false;
        bool stamped = false;
    };
    std::vector<Tile> tiles_;           ///< By number.
    std::vector<std::uint32_t> stamps_; ///< Each tile's texels in a cell, by number.
    bool met_animation_ = false;
    std::vector<std::uint32_t> texels_;
    std::vector<Channels> sums_;
};

} // namespace diorama::internal::plan
