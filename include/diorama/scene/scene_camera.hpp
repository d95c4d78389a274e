#pragma once

#include <diorama/core/optional.hpp>
#include <diorama/draw/camera.hpp>
#include <diorama/scene/entity.hpp>

#include <optional>

namespace diorama {

/// A Camera at its entity's position and rotation. Each step clamps its zoom, moves the entity toward the
/// target, then keeps it in bounds.
struct SceneCamera {
    bool active = true; ///< An inactive camera still follows, but draws nothing.

    // As in Camera.
    int priority = 0;
    Rect viewport{0, 0, 1, 1};
    LayerRange layers{};
    Optional<Color> background{};
    double zoom = 1;

    std::optional<double> min_zoom{};
    std::optional<double> max_zoom{};
    Entity target{};             ///< The camera starts on it, and stays where it is once that is destroyed.
    double follow_sharpness = 0; ///< Closes 1 - exp(-sharpness * dt) of the way in unscaled time; 0 snaps.
    Vec2 dead_zone{};            ///< A size, in world units, that the target roams freely in.
    double look_ahead = 0;       ///< Seconds of the target's velocity to lead it by.
    Optional<Rect> bounds{};     ///< What is seen stays inside; it is centred on an axis where it cannot.

    // As in Camera.
    bool pixel_snap = false;
    Projection projection = Projection::orthographic;
    Angle fov = degrees(60);
    Angle pitch{};
    Angle yaw{};
    double near_plane = 1;
    std::optional<double> far_plane{};

    Vec2 shake{};                ///< The farthest that the picture is thrown, in view units.
    Angle shake_rotation{};      ///< The farthest that it is turned.
    double shake_frequency = 20; ///< Throws a second.
    double shake_duration = 0;   ///< Seconds that it takes to die away; 0 never does.
    int shake_seed = 0;          ///< The same seed and time give the same shake.
    double shake_time = 0;       ///< Unscaled seconds since it began. It is not saved.

    /// Begins a shake of up to `distance` view units that dies away in `seconds`.
    constexpr void start_shake(double distance, double seconds) {
        shake = {distance, distance};
        shake_duration = seconds;
        shake_time = 0;
    }

    friend constexpr bool operator==(const SceneCamera&, const SceneCamera&) = default;
};

} // namespace diorama
