#pragma once

#include "plan/batcher.hpp"

#include <deque>
#include <span>

namespace diorama::plan {

/// Pixel art: draws go to small pictures with one pixel for each view unit, which are then enlarged onto the
/// output. Draws that the camera shifts by different fractions of a unit cannot share a picture, so the order
/// is cut into sheets, each a pass of its own.
class PixelGrid {
public:
    /// View units beyond the view that a sheet may need: one for the shift and one for the area filter.
    static constexpr int margin = 2;

    PixelGrid(Plan& plan, Batcher& batcher) : plan_(&plan), batcher_(&batcher) {}

    void reset() { sheets_used_ = 0; }

    /// Adds the passes for the device pixels in `clip`; the first starts as `background`. When picking, each
    /// is only the grid pixel under that one device pixel.
    void add_sheets(const Stage& stage, const DrawList& list, const PixelRect& clip, std::uint32_t background,
                    bool picking);

    /// Enlarges all the sheets onto the pass being written.
    void paste_sheets();

private:
    struct Sheet {
        draw::Quad quad{};
        draw::Look look;
        Placement placement;
        Blend blend = Blend::alpha;
        PixelRect clip;
        bool replaces = false; ///< It is the first of its stage, and hides what is under it.
    };

    void add_sheet(std::span<const Entry> entries, Vec2 glide, Blend blend, std::uint32_t clear, bool bottom);
    [[nodiscard]] PixelRect painted(std::span<const Entry> entries, const Canvas& canvas) const;

    Plan* plan_;
    Batcher* batcher_;
    const Stage* stage_ = nullptr;
    const DrawList* list_ = nullptr;
    PixelRect clip_;
    bool picking_ = false;
    std::deque<Sheet> sheets_; ///< Runs point into these.
    std::size_t sheets_used_ = 0;
};

} // namespace diorama::plan
