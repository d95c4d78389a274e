#include "scene/drawables.hpp"

#include "scene/lights.hpp"
#include "scene/particles.hpp"
#include "scene/shapes.hpp"
#include "scene/world.hpp"

#include <diorama/content/text.hpp>
#include <diorama/draw/frame.hpp>
#include <diorama/scene/scene_tile_map.hpp>

namespace diorama::internal::scene {
namespace {

void submit(SceneTileMap& tilemap, const Submission& to) {
    tilemap.map.draw(to.frame, to.place, tilemap.style, tilemap.layers);
    tilemap.casters.add(to.frame, tilemap.map, tilemap.shadow_layers, to.place, tilemap.shadow_height);
}

void submit(const Text& text, const Submission& to) {
    text.draw(to.frame, to.place);
}

template <class T>
Drawable drawable_of(World& world) {
    return {&world.pool(detail::kind_of<T>),
            [](void* component, const Submission& to) { submit(*static_cast<T*>(component), to); },
            []([[maybe_unused]] const void* component) -> const Style* {
                if constexpr (requires { &T::style; }) {
                    return &static_cast<const T*>(component)->style;
                }
                return nullptr;
            }};
}

} // namespace

std::vector<Drawable> built_in_drawables(World& world) {
    // clang-format off
    return {
        drawable_of<SceneTileMap>(world),
        drawable_of<Trail>(world),
        drawable_of<SceneMesh>(world),
        drawable_of<Shape>(world),
        drawable_of<Particles>(world),
        drawable_of<Text>(world),
        drawable_of<Light>(world),
        drawable_of<Caster>(world),
    };
    // clang-format on
}

} // namespace diorama::internal::scene
