#pragma once

#include "viewport/projector.hpp"

#include <diorama/scene/scene.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace diorama::editor {

/// `select` has no transform handles, and shows a sprite's pivot instead.
enum class Tool : std::uint8_t { select, move, rotate, scale };

/// What a drag holds.
enum class Grip : std::uint8_t {
    none,
    move,
    move_x,
    move_y,
    move_z,
    turn,
    scale,
    scale_x,
    scale_y,
    pivot,
    radius
};

struct Snapping {
    bool on = false;
    double grid = 16;         ///< In world units. Turns snap to 15 degrees, and scales to tenths.
    bool whole_units = false; ///< Otherwise a move that does not snap is as fine as the zoom can show.

    /// What a distance that does not snap is rounded to, so that a file gets no stray digits.
    [[nodiscard]] double fine_step(double units_per_pixel) const;

    /// Where something that is put down at a point lands.
    [[nodiscard]] Vec2 place(Vec2 point, double units_per_pixel) const;
};

/// To the nearest multiple, as a person would write it: 0.3 and not 0.30000000000000004.
double round_to(double value, double step);

/// Without the last digits, which arithmetic leaves.
Vec3 tidy(Vec3 point);

/// The handles of one entity, in pixels.
struct Handles {
    struct Knob {
        Grip grip = Grip::none;
        Vec2 point;
        bool stalk = false; ///< It is joined to the centre, and can be held anywhere along that line.
    };

    Vec2 centre;
    double reach = 0;        ///< The length of a stalk.
    std::vector<Knob> knobs; ///< The first has the first claim.
    std::vector<Vec2> ring;  ///< For Grip::turn.

    [[nodiscard]] Grip grip_at(Vec2 pixel) const;
};

/// None when the entity is behind the camera.
std::optional<Handles> lay_out_handles(const Scene& scene, Entity entity, Tool tool,
                                       const Projector& projector, double reach);

/// What a drag of a handle makes of some entities' transforms. They move as one, about the lead's position.
class TransformDrag {
public:
    struct Moved {
        Entity entity;
        Transform transform;
    };

    /// `lead` is one of `entities`, of which none is under another. `start` is the pixel that was pressed.
    TransformDrag(const Scene& scene, std::span<const Entity> entities, Entity lead,
                  const Projector& projector, Grip grip, Vec2 start, double reach);

    /// Empty where the pointer means nothing, such as above the horizon.
    std::span<const Moved> drag_to(Vec2 pixel, const Snapping& snapping);

private:
    struct Start {
        Entity entity;
        Transform transform;
        Affine parent;
        Affine to_parent;
    };

    [[nodiscard]] std::optional<Affine> shift(Vec2 pixel, const Snapping& snapping) const;
    [[nodiscard]] std::optional<Angle> turn(Vec2 pixel, const Snapping& snapping);
    [[nodiscard]] std::optional<Vec2> stretch(Vec2 pixel, const Snapping& snapping) const;
    void apply(const Affine& frame, const Affine& change, Angle turned, Vec2 stretched);

    Projector projector_;
    Grip grip_;
    Vec2 start_;
    double reach_;
    std::vector<Start> starts_;
    Start lead_;
    Vec3 origin_;       ///< The lead's, in the world.
    double turned_ = 0; ///< Degrees so far, which may be more than a whole turn.
    std::vector<Moved> moved_;
};

} // namespace diorama::editor
