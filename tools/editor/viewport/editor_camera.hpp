#pragma once

#include <diorama/draw/viewport.hpp>

namespace diorama::editor {

/// The designer's own eye on a scene. It is no part of the scene, and is never saved.
class EditorCamera {
public:
    /// Fits it to a picture, and to the way that the scene's view has the world.
    void set_picture(const Output& output, const View& scene_view);

    /// What to draw with, to an output of the picture's size and a scale of 1.
    [[nodiscard]] Viewport viewport() const;

    /// Logical pixels to a world unit, at the centre.
    [[nodiscard]] double zoom() const { return zoom_; }
    void set_zoom(double zoom) { zoom_ = zoom; }
    [[nodiscard]] Vec2 position() const { return position_; }

    [[nodiscard]] bool in_3d() const { return in_3d_; }
    void set_3d(bool on) { in_3d_ = on; }

    /// Brings the ground that is at one pixel to another.
    void pan(Vec2 from, Vec2 to);

    /// Keeps the ground that is at the pixel there.
    void zoom_about(Vec2 pixel, double factor);

    /// Swings around the centre as if the scene were turned by hand, or spins it in its own plane.
    void orbit(Vec2 pixels, bool spin);

    /// Shows all of a rectangle of the world, with a margin. One with no size is only centred.
    void show(const Rect& area);

private:
    Output output_;
    View view_{.scale = ScaleMode::none};
    Vec2 position_;
    double zoom_ = 1;
    bool in_3d_ = false;
    double pitch_ = 40; ///< These three in degrees, and only in 3D.
    double yaw_ = 0;
    double spin_ = 0;
};

} // namespace diorama::editor
