#pragma once

#include "plan/batcher.hpp"

#include <optional>
#include <span>
#include <vector>

namespace diorama::internal::plan {

/// The rectangle with its corner moved out to even pixels. A GPU takes derivatives in squares of 2 x 2
/// counted from the corner of a pass's region, and they must be the canvas's squares.
constexpr PixelRect from_even_corner(const PixelRect& region) {
    const int left = region.x % 2;
    const int top = region.y % 2;
    return {region.x - left, region.y - top, region.width + left, region.height + top};
}

/// The shift that all in one picture have, or no shift when they differ.
class CommonGlide {
public:
    void add(std::optional<Vec2> glide) {
        if (glide) {
            mixed_ = mixed_ || (glide_ && glide_ != glide);
            glide_ = glide;
        }
    }

    /// None until something has been added.
    [[nodiscard]] std::optional<Vec2> value() const { return mixed_ ? Vec2() : glide_; }

private:
    std::optional<Vec2> glide_;
    bool mixed_ = false;
};

/// Pixel art: draws go to small pictures with one pixel for each view unit, which are then enlarged onto the
/// output. Draws that the camera shifts by different fractions of a unit cannot share a picture, so the order
/// is cut into sheets, each a pass of its own.
class PixelGrid {
public:
    /// View units beyond the view that a sheet may need: one for the shift and one for the area filter.
    static constexpr int margin = 2;

    PixelGrid(Plan& plan, Batcher& batcher) : plan_(&plan), batcher_(&batcher) {}

    /// The pixels of the grid that the view has, and those with the margins.
    static Size view_size(const Viewport& viewport);
    static Size canvas_size(const Viewport& viewport);

    void reset() { sheets_.clear(); }

    /// Where a sheet holds only a few plain sprites, they are then enlarged straight from their textures,
    /// which gives the same bytes. It suits a backend that skips clear and hidden texels by itself.
    void set_skips_sheets(bool skips) { skips_sheets_ = skips; }

    /// Adds the passes for the device pixels in `clip`. With a background, the first starts as that and hides
    /// what is under it. When picking, each is only the grid pixel under that one device pixel.
    void add_sheets(const Stage& stage, const DrawList& list, const PixelRect& clip,
                    std::optional<std::uint32_t> background, bool picking);

    /// Adds a sheet that is drawn already, and whose frame is the view.
    void add_picture(const Viewport& viewport, const ShaderImage& image, Vec2 glide, const PixelRect& clip,
                     bool replaces);

    /// Adds draws to the pass being written, whose canvas is the grid's, each less its own glide.
    void add_unshifted(const Stage& stage, const DrawList& list, const PixelRect& clip, CommonGlide& common);

    /// Enlarges all the sheets onto the pass being written.
    void paste_sheets();

private:
    struct Sheet {
        draw::Look look;
        Placement placement;
        Blend blend = Blend::alpha;
        PixelRect clip;
        bool replaces = false;   ///< It is the first of its stage, and hides what is under it.
        std::uint32_t clear = 0; ///< What it then lies on.
        std::uint32_t tint = 0xffffffff;
        std::size_t draws = 0; ///< 1 for a sprite that stands in for a sheet.
        std::int32_t layer = 0;
    };

    void add_sheet(std::span<const Entry> entries, Vec2 glide, Blend blend, std::uint32_t clear, bool bottom);
    bool skip_sheet(Vec2 corner, const PixelRect& clip, bool bottom);
    std::uint32_t enlarged(std::uint32_t pass, double scale);
    [[nodiscard]] PixelRect painted(std::span<const Entry> entries, const Canvas& canvas) const;

    Plan* plan_;
    Batcher* batcher_;
    const Stage* stage_ = nullptr;
    const DrawList* list_ = nullptr;
    PixelRect clip_;
    bool picking_ = false;
    bool skips_sheets_ = false;
    std::vector<Sheet> sheets_;
};

} // namespace diorama::internal::plan
