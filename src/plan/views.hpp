#pragma once

#include "plan/batcher.hpp"
#include "plan/culler.hpp"
#include "plan/orderer.hpp"
#include "plan/pixel_grid.hpp"

#include <optional>

namespace diorama::internal::plan {

/// A frame's draws, and one way of seeing them: its own, or that of a camera that draws into a texture.
struct Subject {
    const draw::FrameData* frame = nullptr;
    Output output;
    View view;
    std::span<const Camera> stack; ///< The camera of each viewport, bottom first.
    bool world_only = false;       ///< Without view space, screen space and effects.

    [[nodiscard]] Viewport main() const {
        return {output, view, stack.empty() ? std::nullopt : std::optional(stack.front())};
    }
};

/// Some of the layers of world and view space, in every viewport.
struct Slice {
    LayerRange layers;
    bool backgrounds = false; ///< Each viewport is first filled with its own.
};

/// Culls and orders what each viewport shows of a subject, and hands it to the batcher.
class Views {
public:
    Views(Plan& plan, Batcher& batcher, PixelGrid& grid) : plan_(&plan), batcher_(&batcher), grid_(&grid) {}

    /// Starts a plan, which is of what lies at a point if one is given.
    void reset(std::optional<Vec2> pick_at);

    void look_at(const Subject& subject);

    /// Adds to the pass being written, whose canvas is the output, what lies in `region`.
    void add(const Slice& slice, const PixelRect& region);
    void add_screen(LayerRange layers, const PixelRect& region);

    /// Pixel art: adds passes, and the sheets that will enlarge them onto `region` of the output.
    void add_sheets(const Slice& slice, const PixelRect& region);

    /// Pixel art: adds to the pass being written, whose canvas is the grid's, with every glide taken out.
    void add_on_grid(const Slice& slice, const PixelRect& region, CommonGlide& glide);

private:
    /// One viewport.
    struct Pane {
        Viewport viewport;
        Shows shows;
        Color background;
        PixelRect pixels;
    };

    template <class Add>
    void for_each_part(const Slice& slice, const PixelRect& region, bool on_grid, Add add);
    void find_uncovered(std::size_t pane, const PixelRect& clip);
    void gather(const Viewport& viewport, Shows shows, LayerRange layers, const PixelRect& clip,
                double margin);

    Plan* plan_;
    Batcher* batcher_;
    PixelGrid* grid_;
    const draw::FrameData* frame_ = nullptr;
    std::optional<Viewport> main_;
    std::optional<Vec2> pick_at_;
    std::vector<Pane> panes_; ///< Bottom first.
    std::vector<PixelRect> parts_;
    std::vector<PixelRect> cut_;
    Stage stage_;
    DrawList list_;
    Culler culler_;
    Orderer orderer_;
};

} // namespace diorama::internal::plan
