#pragma once

#include <diorama/draw/camera.hpp>
#include <diorama/draw/texture.hpp>

#include <cstdint>

namespace diorama {

enum class LightType : std::uint8_t {
    point,
    spot,        ///< A point light that shines in a cone about its +x.
    directional, ///< The sun: it shines along its +x, equally everywhere.
};

/// A lit pixel is colour × (ambient + Σ lights) + emission, clamped last. At a distance d each light adds
///     color × intensity × (1 - t)^falloff × cone × relief × shadow
///     t = clamp((d / radius - inner) / (1 - inner), 0, 1)
/// Lengths are world units, whatever the scale of the light's place.
struct Light {
    LightType type = LightType::point;
    Color color{}; ///< Its alpha multiplies the intensity.
    double intensity = 1;
    double radius = 200;
    double inner = 0; ///< The fraction of the radius that is at full strength.
    double falloff = 2;
    double height = 64; ///< Above the ground, for relief and for the length of shadows.

    Angle cone = degrees(60);      ///< A spot light's full angle, where it has faded to nothing.
    Angle inner_cone{};            ///< The full angle that is at full strength.
    Angle elevation = degrees(45); ///< A directional light's angle above the ground, from 0 to 90.

    /// Multiplies the light over the square around its radius, and turns with it. A directional light's goes
    /// on beyond that square by the texture's wrap.
    TextureId cookie{};
    LayerRange layers{}; ///< Those that it reaches.
    bool shadows = true;
    /// The radius of the source, which gives shadows a penumbra. A directional light's is seen from `radius`
    /// away.
    double softness = 0;

    friend constexpr bool operator==(const Light&, const Light&) = default;
};

/// Throws the Error that a Frame would on being given this light.
void validate(const Light& light);

} // namespace diorama
