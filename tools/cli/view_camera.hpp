#pragma once

#include <diorama/draw/camera.hpp>

#include <vector>

namespace diorama {
class Frame;
}

namespace diorama::cli {

/// The user's pan and zoom, laid over the main camera that a document gives each frame.
class ViewCamera {
public:
    /// Moves the camera of a frame that the document has just set up. If that has none, each layer that it
    /// draws on needs an entry in its layers().
    void apply(Frame& frame);

    /// Carries what is at one screen point to another. This and zoom_about() come after apply().
    void drag(Frame& frame, Vec2 from, Vec2 to);

    /// Zooms so that what is at a screen point stays there.
    void zoom_about(Frame& frame, Vec2 point, double factor);

    /// Takes effect at the next apply().
    void reset();

    [[nodiscard]] bool moved() const { return pan_ != Vec2{} || zoom_ != 1; }

private:
    void place(Frame& frame);

    Vec2 pan_; ///< In world units.
    double zoom_ = 1;
    std::vector<Camera> cameras_;
    std::size_t main_ = 0;
    Camera home_;
    bool has_own_ = false; ///< Whether the document gave a camera.
};

} // namespace diorama::cli
