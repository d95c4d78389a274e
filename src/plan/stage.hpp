#pragma once

#include "draw/frame_data.hpp"
#include "draw/lens.hpp"
#include "plan/plan.hpp"

#include <optional>
#include <span>
#include <vector>

namespace diorama::internal::plan {

/// The spaces that a stage draws.
enum class Shows : std::uint8_t { world_and_view, world, view, screen };

/// One way of looking at the frame: a space, and for the world a parallax factor.
struct Sight {
    Space space = Space::world;
    Vec2 parallax;
    Vec2 parallax_origin;
    std::optional<draw::Lens> lens;          ///< For the world.
    Placement placement;                     ///< To view units; for screen space, to device pixels.
    Rect window;                             ///< The part that the stage draws, in those units.
    draw::Bounds seen;                       ///< What is in the window at height 0.
    double farthest = draw::Bounds::endless; ///< The greatest |z| that is not clipped.
};

/// What a style comes to in a stage.
struct Treatment {
    bool drawn = false;
    bool present = false; ///< Its layer is shown, whichever stage draws its space.
    bool lit = false;     ///< Light reaches it, if there is any.
    Sort sort = Sort::z;
    bool depth_layer = false; ///< It takes part in a depth layer's per-pixel test.
    std::uint32_t sight = 0;
    std::uint64_t rank = 0; ///< Key::rank before the order is added.
};

/// A part of the frame that is ordered by itself: what one camera shows, or screen space.
class Stage {
public:
    /// Only `layers` are drawn, though the masks of all apply. `margin` widens what counts as seen, in view
    /// units.
    void begin(const draw::FrameData& frame, const Viewport& viewport, Shows shows, LayerRange layers,
               const PixelRect& clip, double margin);

    [[nodiscard]] const draw::FrameData& frame() const { return *frame_; }
    [[nodiscard]] const Viewport& viewport() const { return *viewport_; }

    /// False when no style is drawn in it.
    [[nodiscard]] bool draws_anything() const { return draws_anything_; }

    [[nodiscard]] std::span<const Treatment> treatments() const { return treatments_; }
    [[nodiscard]] std::span<const Sight> sights() const { return sights_; }
    [[nodiscard]] const Sight& sight_of(std::uint32_t style) const {
        return sights_[treatments_[style].sight];
    }

    /// One that no style need have.
    [[nodiscard]] Sight make_sight(Space space, Vec2 parallax, Vec2 origin) const;

private:
    std::uint32_t find_sight(Space space, Vec2 parallax, Vec2 origin);

    const draw::FrameData* frame_ = nullptr;
    std::optional<Viewport> viewport_;
    PixelRect clip_;
    double margin_ = 0;
    bool draws_anything_ = false;
    std::vector<Treatment> treatments_;
    std::vector<Sight> sights_;
};

/// Key::rank, before the order is added, of a layer's draws and of a group's members. Members come after all
/// layers, group by group, until they are moved to their group's place.
constexpr std::uint64_t layer_rank(std::int32_t layer) {
    return static_cast<std::uint64_t>(std::int64_t{layer} + (std::int64_t{1} << 31)) << 16;
}

constexpr std::uint64_t group_rank(std::uint32_t group) {
    return ((std::uint64_t{1} << 32) + group) << 16;
}

constexpr std::uint64_t order_rank(std::int16_t order) {
    return static_cast<std::uint64_t>(order + (1 << 15));
}

} // namespace diorama::internal::plan
