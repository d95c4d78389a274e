#pragma once

#include "island.hpp"

#include <diorama/app/app.hpp>
#include <diorama/content/animation.hpp>

namespace orbit {

/// An island in the night sky, under a perspective camera that goes round it.
class Orbit {
public:
    static AppOptions options();

    explicit Orbit(App& app);

    bool run_frame();
    void draw(Frame& frame);

    [[nodiscard]] const Camera& camera() const { return camera_; }

private:
    void steer(double dt);

    /// A light on the ground, and a glow in the air above it.
    void shine(Frame& frame, Vec3 source, const Light& light) const;

    App* app_;
    TextureId sky_;
    TextureId atlas_;
    Island island_;
    Camera camera_{
        .zoom = 1.85, .projection = Projection::perspective, .fov = degrees(30), .pitch = degrees(58)};
    double left_alone_ = 3; ///< Seconds since the user last steered.
};

} // namespace orbit
