#pragma once

#include <diorama/core/angle.hpp>
#include <diorama/core/color.hpp>
#include <diorama/core/optional.hpp>
#include <diorama/core/rect.hpp>

#include <cstdint>
#include <optional>

namespace diorama {

/// Layers from one to another, both included.
struct LayerRange {
    std::int32_t from = INT32_MIN;
    std::int32_t to = INT32_MAX;

    [[nodiscard]] constexpr bool contains(std::int32_t index) const { return from <= index && index <= to; }
    friend constexpr bool operator==(LayerRange, LayerRange) = default;
};

enum class Projection : std::uint8_t { orthographic, perspective };

/// What part of the world is shown, and where in the view. The two planes are `near` and `far` in a scene
/// file; on Windows those words are macros.
struct Camera {
    Vec2 position{}; ///< The world point at the centre of the viewport.
    Angle rotation{};
    double zoom = 1; ///< View units to a world unit; above 0.

    int priority = 0;             ///< Of cameras with one viewport the highest draws, the later on a tie.
    Rect viewport{0, 0, 1, 1};    ///< A fraction of the view. Viewports stack by priority.
    LayerRange layers{};          ///< The world layers it draws.
    Optional<Color> background{}; ///< What it clears to; the view's by default.
    bool pixel_snap = false;      ///< Keeps its shift to whole device pixels.

    /// A perspective camera stands at the distance D that shows z = 0 as the orthographic one would.
    Projection projection = Projection::orthographic;
    Angle fov = degrees(60); ///< Vertical.
    Angle pitch{};           ///< Swings the camera toward the bottom of the picture, so the top recedes.
    Angle yaw{};             ///< Swings the camera toward the right of the picture, so the left recedes.
    double near_plane = 1;   ///< Perspective clips what is nearer than this.
    /// Orthographic clips outside z = ±far_plane (1000 by default); perspective, beyond it (10000).
    std::optional<double> far_plane{};

    friend constexpr bool operator==(const Camera&, const Camera&) = default;
};

/// Throws the Error that a Frame would on being given this camera.
void validate(const Camera& camera);

} // namespace diorama
