#include "scene/lights.hpp"

#include "scene/table_parts.hpp"
#include "scene/world.hpp"

#include <diorama/draw/frame.hpp>

#include <fmt/core.h>

namespace diorama::internal::scene {
namespace {

void check_caster(const void* component, const Scene& scene, Entity entity) {
    const auto& caster = *static_cast<const Caster*>(component);
    if (caster.type == CasterType::polygon && caster.points.size() < 3) {
        throw Error({}, "points", fmt::format("a polygon needs 3 points, and has {}", caster.points.size()));
    }
    if (caster.type == CasterType::sprite && !caster.sprite && scene.find<Sprite>(entity) == nullptr) {
        throw Error({}, "type", "a caster of the type \"sprite\" needs a sprite on its entity");
    }
}

} // namespace

ComponentType light_table() {
    using T = Light;
    return ComponentType::of<T>(
        "light", "Shines on lit drawables, from the position and along +x.",
        {{"type",
          &T::type,
          "A spot shines in a cone, and a directional one is the sun.",
          {"point", "spot", "directional"}},
         {"color", &T::color, "Its alpha multiplies the intensity."},
         {"intensity", &T::intensity, "Multiplies the colour; it may pass 1.", not_negative},
         {"radius", &T::radius, "How far it reaches, in world units.", not_negative},
         {"inner", &T::inner, "The fraction of the radius that is at full strength.", {0, 1}},
         {"falloff", &T::falloff, "The power by which it fades.", not_negative},
         {"height", &T::height, "Above the ground, for relief and the length of shadows.", not_negative},
         {"cone", &T::cone, "A spot light's full angle, in degrees.", {0, 360}},
         {"inner_cone", &T::inner_cone, "The full angle that is at full strength.", {0, 360}},
         {"elevation", &T::elevation, "A directional light's degrees above the ground.", {0, 90}},
         {"cookie", &T::cookie, "A texture over its square, which multiplies it."},
         {"layers", &T::layers, "The first and last layer that it reaches; all by default."},
         {"shadows", &T::shadows, "Whether casters block it."},
         {"softness", &T::softness, "The radius of the source, which blurs shadows.", not_negative}});
}

ComponentType caster_table() {
    using T = Caster;
    ComponentType table = ComponentType::of<T>(
        "caster", "A shape that blocks light.",
        {{"type",
          &T::type,
          "A sprite one is the texels of the frame whose alpha is at least a half.",
          {"box", "circle", "polygon", "sprite"}},
         {"size", &T::size, "Of a box, or a circle's diameter; the sprite's by default.", not_negative},
         {"pivot", &T::pivot, "The fraction of the size that sits at the position."},
         {"points", &T::points, "A polygon's corners, either way round; it may be concave."},
         {"height", &T::height, "A low one casts a short shadow; endless by default.", not_negative}});
    table.check = check_caster;
    return table;
}

void submit(const Light& light, const Submission& to) {
    to.frame.add_light(light, to.place);
}

void submit(const Caster& caster, const Submission& to) {
    const bool fitted =
        caster.type == CasterType::sprite || (caster.type != CasterType::polygon && !caster.size);
    // A sprite that is switched off still lends its shape, which gives a shadow with nothing to be seen.
    const auto* sprite = static_cast<const Sprite*>(to.world.sprites.find(to.entity));
    if (fitted && !caster.sprite && sprite != nullptr) {
        to.frame.add_caster(
            {.type = caster.type, .pivot = caster.pivot, .height = caster.height, .sprite = *sprite},
            to.place);
    } else {
        to.frame.add_caster(caster, to.place);
    }
}

} // namespace diorama::internal::scene
