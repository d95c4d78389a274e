#pragma once

#include <diorama/draw/caster.hpp>
#include <diorama/draw/frame.hpp>
#include <diorama/draw/light.hpp>
#include <diorama/image/image.hpp>

#include <functional>
#include <vector>

/// The rules of light written out again in doubles, in the world, with a ray for every shadow.
namespace diorama::test {

struct PlacedLight {
    Light light;
    Transform place;
};

/// What a pixel shows before it is lit. It is opaque.
struct Surface {
    Color color;
    Vec3 normal{0, 0, 1}; ///< In the world's axes.
    Color emission = colors::black;
    std::int32_t layer = layer::entities;
};

struct Rig {
    Color ambient = colors::black;
    std::vector<PlacedLight> lights;
    std::vector<PlacedCaster> casters; ///< Boxes and circles with a size, and polygons.

    void add_to(Frame& frame) const;

    /// ambient + Σ lights
    [[nodiscard]] Vec3 light_at(Vec2 point, const Surface& surface = {}) const;

    [[nodiscard]] Pixel shade(Vec2 point, const Surface& surface = {}) const;

    /// The frame's whole output, with `surface` of the world point that each pixel's centre shows.
    [[nodiscard]] Image picture(const Frame& frame, const std::function<Surface(Vec2)>& surface) const;
    [[nodiscard]] Image picture(const Frame& frame, const Surface& surface = {}) const;
};

} // namespace diorama::test
