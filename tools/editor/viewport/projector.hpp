#pragma once

#include <diorama/core/transform.hpp>
#include <diorama/draw/layers.hpp>
#include <diorama/draw/viewport.hpp>

#include <optional>

namespace diorama::editor {

/// Takes the points of one space to the pixels of a picture, and back.
class Projector {
public:
    explicit Projector(const Viewport& viewport, Space space = Space::world);

    /// None for what is behind a perspective camera.
    [[nodiscard]] std::optional<Vec2> to_screen(Vec3 point) const;

    /// The point at height `z` under a pixel; none above the horizon.
    [[nodiscard]] std::optional<Vec2> to_plane(Vec2 pixel, double z = 0) const;

    /// How many steps of `direction` from `origin` are seen nearest to a pixel. None for a line that is seen
    /// end on, and past where it vanishes.
    [[nodiscard]] std::optional<double> along(Vec3 origin, Vec3 direction, Vec2 pixel) const;

    /// The size of a pixel at a point, on something that faces the camera.
    [[nodiscard]] double units_per_pixel(Vec3 point) const;

    [[nodiscard]] bool perspective() const { return perspective_; }
    [[nodiscard]] bool y_up() const { return space_ == Space::world && viewport_.view().y_up; }

private:
    Viewport viewport_;
    Space space_;
    bool perspective_ = false;
    Vec2 anchor_; ///< Without perspective, `flat_` takes offsets from here to pixels.
    Affine flat_;
};

} // namespace diorama::editor
