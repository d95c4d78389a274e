#pragma once

#include "plan/batcher.hpp"
#include "plan/culler.hpp"
#include "plan/orderer.hpp"
#include "plan/pixel_grid.hpp"

#include <optional>

namespace diorama::plan {

/// Decides what a frame draws and in what order. It keeps its lists, so a steady frame allocates nothing.
class Planner {
public:
    Planner() = default;
    Planner(const Planner&) = delete;
    Planner& operator=(const Planner&) = delete;

    Plan& plan(const draw::FrameData& frame);

    /// A plan of what lies at one output pixel, hit areas included and masks ignored. Each pass's region is
    /// the one pixel of it that is seen there.
    const Plan& plan_for_picking(const draw::FrameData& frame, int x, int y);

private:
    void make(const draw::FrameData& frame, const PixelRect& region);
    void bind_textures();
    void add_views(const Viewport& main, const PixelRect& region);
    void add_view(const Viewport& viewport, Shows shows, const PixelRect& clip, Color background);
    void gather(const Viewport& viewport, Shows shows, const PixelRect& clip, double margin);

    const draw::FrameData* frame_ = nullptr;
    std::optional<Vec2> pick_at_;
    bool on_grid_ = false;
    Plan plan_;
    Stage stage_;
    DrawList list_;
    Culler culler_;
    Orderer orderer_;
    Batcher batcher_{plan_};
    PixelGrid grid_{plan_, batcher_};
};

} // namespace diorama::plan
