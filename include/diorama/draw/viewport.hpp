#pragma once

#include <diorama/draw/camera.hpp>
#include <diorama/draw/view.hpp>

#include <optional>

namespace diorama {

namespace internal::draw {
struct Lens;
}

/// Converts points between world, view and screen space, as a frame with these settings would draw them.
/// Points in the bars lie outside the view.
class Viewport {
public:
    /// Throws Error for settings that a Frame would refuse.
    Viewport(const Output& output, const View& view, const std::optional<Camera>& camera = {});

    /// Device pixels to a view unit.
    [[nodiscard]] double scale() const { return scale_; }

    /// The size of the visible view, in view units.
    [[nodiscard]] Vec2 view_size() const { return view_size_; }

    /// The device pixels that the view covers: the output less its bars.
    [[nodiscard]] PixelRect view_pixels() const { return view_pixels_; }

    /// The device pixels that the camera draws to.
    [[nodiscard]] PixelRect pixels() const { return pixels_; }

    [[nodiscard]] Vec2 view_to_screen(Vec2 point) const { return corner_ + point * scale_; }
    [[nodiscard]] Vec2 screen_to_view(Vec2 point) const { return (point - corner_) / scale_; }

    /// Only a perspective camera finds no point: for what is behind it.
    [[nodiscard]] std::optional<Vec2> world_to_view(Vec3 point) const;
    [[nodiscard]] std::optional<Vec2> world_to_screen(Vec3 point) const;

    /// The point at height `z`. Only a perspective camera finds none: above the horizon.
    [[nodiscard]] std::optional<Vec2> view_to_world(Vec2 point, double z = 0) const;
    [[nodiscard]] std::optional<Vec2> screen_to_world(Vec2 point, double z = 0) const;

    /// The smallest upright world rectangle around what is seen at height `z`.
    [[nodiscard]] Rect visible_bounds(double z = 0) const;

    /// The same conversions for what is drawn with a parallax factor.
    [[nodiscard]] Viewport with_parallax(Vec2 factor, Vec2 origin = {}) const;

    [[nodiscard]] const View& view() const { return view_; }

    /// After with_parallax(), its position is the one that shows that factor's draws in place.
    [[nodiscard]] const std::optional<Camera>& camera() const { return camera_; }

private:
    friend struct internal::draw::Lens;

    View view_;
    std::optional<Camera> camera_;
    double scale_ = 1;
    Vec2 corner_; ///< The view's top-left corner on the screen.
    Vec2 view_size_;
    Vec2 design_corner_; ///< With no camera, where the world's design rectangle starts in the view.
    Vec2 design_size_;
    PixelRect view_pixels_;
    PixelRect pixels_;
};

} // namespace diorama
