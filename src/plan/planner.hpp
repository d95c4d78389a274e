#pragma once

#include "plan/compositor.hpp"

namespace diorama::internal::plan {

/// Decides what a frame draws and in what order. It keeps its lists, so a steady frame allocates nothing.
class Planner {
public:
    Planner() = default;
    Planner(const Planner&) = delete;
    Planner& operator=(const Planner&) = delete;

    Plan& plan(const draw::FrameData& frame, bool with_effects = true);

    /// A plan of what lies at one output pixel, hit areas included, and masks, effects and targets ignored.
    /// Each pass's region is the one pixel of it that is seen there.
    const Plan& plan_for_picking(const draw::FrameData& frame, int x, int y);

    /// See ShapePainter::set_threads.
    void set_threads(int threads) { compositor_.shapes().set_threads(threads); }

    /// See Lighter::set_always.
    void set_always_lit(bool always) { compositor_.lighter().set_always(always); }

    /// See PixelGrid::set_skips_sheets.
    void set_skips_sheets(bool skips) { compositor_.grid().set_skips_sheets(skips); }

private:
    void begin(const draw::FrameData& frame, std::optional<Vec2> pick_at);
    void bind_textures(const draw::FrameData& frame);
    void bind_targets(const draw::FrameData& frame);
    void settle_versions(const draw::FrameData& frame);
    void draw_targets(const draw::FrameData& frame, bool with_effects);

    Plan plan_;
    Compositor compositor_{plan_};
    std::size_t slots_ = 0; ///< How many of the plan's textures stand for the frames' slots.
    /// The slots that show a target, by its picture's identity.
    std::vector<std::pair<std::uint64_t, std::uint32_t>> target_slots_;
    std::vector<const draw::Picture*> pictures_;
};

} // namespace diorama::internal::plan
