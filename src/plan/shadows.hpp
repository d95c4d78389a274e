#pragma once

#include "plan/blockers.hpp"
#include "plan/mask_sheet.hpp"
#include "plan/wedge.hpp"

#include <optional>
#include <span>
#include <vector>

namespace diorama::internal::plan {

/// What one light's shadows come to in each of the tiles over its box, row by row.
struct TileShadow {
    bool dark = false; ///< None of its light gets there.
    TileLight seen;    ///< All but `light`.
};

/// Works out the masks and soft edges of one light at a time. A light whose surroundings are as they were on
/// the canvas in the last frame gets a copy of what it had then.
class Shadows {
public:
    explicit Shadows(LightLists& lists) : lists_(&lists) {}

    /// Starts a frame, and empties the masks and edges of the lists.
    void reset();

    /// Starts a canvas.
    void begin(const draw::Illumination& illumination, const Ground& ground);

    /// Empty when nothing is near the light. It lasts until the next call.
    std::span<const TileShadow> cast(const Lamp& lamp, const PixelRect& box);

    /// The lights of this frame whose shadows were worked out, and not copied.
    [[nodiscard]] std::size_t worked_out() const { return worked_out_; }

private:
    /// Where a light's results are in a frame's lists.
    struct Kept {
        std::uint64_t key;
        Range tiles;
        Range masks;
        Range edges;
    };

    /// The pixels inside a caster that is not convex.
    struct Inside {
        std::uint64_t canvas = 0;
        PixelRect tiles;
        std::size_t first_mask = 0;
    };

    struct BinnedEdge {
        std::uint32_t tile;
        ShadowEdge edge;
    };

    [[nodiscard]] Corridor surroundings() const;
    [[nodiscard]] std::uint64_t key_of(std::span<const Blocker> blockers) const;
    void copy(const Kept& old);
    void add(const Blocker& blocker, const Corridor& area, const MaskSheet& sheet);
    bool choose_edges(const Blocker& blocker);
    std::optional<MaskSheet> inside(const Blocker& blocker);
    void add_soft_edge(const draw::Segment& edge, double height, const std::optional<MaskSheet>& spared);
    std::uint32_t spared_mask(const MaskSheet& spared, int column, int row);
    void finish(const MaskSheet& sheet);

    LightLists* lists_;
    const Ground* ground_ = nullptr;
    std::uint64_t canvas_ = 0;
    Blockers blockers_;
    std::vector<Inside> insides_; ///< By Blocker::number.
    std::vector<TileMask> inside_masks_;
    std::size_t worked_out_ = 0;

    // For the light in hand.
    Lamp lamp_;
    PixelRect box_;
    PixelRect tiles_;
    std::vector<draw::Segment> edges_;
    std::vector<draw::Segment> rim_;
    std::vector<TileMask> sheet_;
    std::vector<TileMask> saved_;
    std::vector<std::uint32_t> spared_; ///< For each tile, the mask that the caster in hand has been given.
    std::vector<BinnedEdge> binned_;

    std::vector<Kept> kept_;
    std::vector<TileShadow> shadows_;
    std::vector<Kept> old_kept_; ///< By key.
    std::vector<TileShadow> old_shadows_;
    std::vector<TileMask> old_masks_;
    std::vector<ShadowEdge> old_edges_;
};

} // namespace diorama::internal::plan
