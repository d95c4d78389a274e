#include "scene/checks.hpp"

#include "core/place.hpp"
#include "scene/cameras.hpp"
#include "scene/property.hpp"
#include "scene/world.hpp"

#include <diorama/content/sheet.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/scene/scene_tile_map.hpp>

#include <fmt/core.h>

namespace diorama::internal::scene {
namespace {

void check_slice(const Slice& slice, Size frame) {
    if (std::int64_t{slice.left} + slice.right > frame.width ||
        std::int64_t{slice.top} + slice.bottom > frame.height) {
        throw Error(fmt::format("the slice [{}, {}, {}, {}] is wider or taller than the frame, {} x {}",
                                slice.left, slice.top, slice.right, slice.bottom, frame.width, frame.height));
    }
}

void check_keys(const std::vector<TweenKey>& keys, const Field& field) {
    if (keys.empty()) {
        throw Error("a tween needs at least one key");
    }
    double earliest = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        core::at(i, [&] {
            if (!(keys[i].time >= earliest && keys[i].time < std::numeric_limits<double>::infinity())) {
                throw Error(fmt::format("times must rise from 0, and {} follows {}", keys[i].time, earliest));
            }
            check_key(field, keys[i].value);
        });
        earliest = keys[i].time;
    }
}

} // namespace

void check_fields(const ComponentType& table, const void* component) {
    for (const Field& field : table.fields) {
        field.check(field.get(component));
    }
}

void check(const Sprite& sprite, const Scene& scene, Entity /*entity*/) {
    if (!sprite.texture) {
        return;
    }
    const Size texture = core::at("texture", [&] { return scene.resources().size(sprite.texture); });
    const PixelRect frame = sprite.frame.value_or(PixelRect{0, 0, texture.width, texture.height});
    if (!frame.fits(texture)) {
        throw Error({}, "frame",
                    fmt::format("the frame [{}, {}, {}, {}] {} the texture [0, 0, {}, {}]", frame.x, frame.y,
                                frame.width, frame.height, frame.empty() ? "covers none of" : "leaves",
                                texture.width, texture.height));
    }
    if (sprite.slice) {
        core::at("slice", [&] { check_slice(*sprite.slice, frame.size()); });
    }
}

void check(const Animation& animation, const Scene& scene, Entity entity) {
    if (animation.clip.empty() && animation.frame_size.empty()) {
        throw Error(R"(an animation needs a "frame_size" of at least 1 x 1, or a "clip")");
    }
    const auto* sprite = scene.find<Sprite>(entity);
    if (sprite == nullptr || !sprite->texture) {
        return;
    }
    if (!animation.clip.empty()) {
        static_cast<void>(sheet_of(scene.resources(), sprite->texture)->clip(animation.clip));
        return;
    }
    // Frames run along rows that fit, so the last is the first to leave.
    static_cast<void>(animation.cell(animation.frames - 1, scene.resources().size(sprite->texture)));
    if (sprite->slice) {
        core::at("frame_size", [&] { check_slice(*sprite->slice, animation.frame_size); });
    }
}

void check(const Tweens& tweens, const Scene& scene, Entity /*entity*/) {
    for (std::size_t i = 0; i < tweens.list.size(); ++i) {
        core::at(i, [&] {
            const Tween& tween = tweens.list[i];
            const Property property =
                core::at("property", [&] { return find_property(scene.types(), tween.property); });
            core::at("keys", [&] { check_keys(tween.keys, *property.field); });
        });
    }
}

void check(const SceneTileMap& tilemap, const Scene& /*scene*/, Entity /*entity*/) {
    for (const LayerRoute& route : tilemap.layers) {
        core::at("layers", [&] { static_cast<void>(tilemap.map.layer(route.name)); });
    }
    for (const std::string& name : tilemap.shadow_layers) {
        core::at("shadow_layers", [&] { static_cast<void>(tilemap.map.layer(name)); });
    }
}

void check(const SceneCamera& camera, const Scene& scene, Entity entity) {
    if (camera.min_zoom && camera.max_zoom && *camera.min_zoom > *camera.max_zoom) {
        throw Error({}, "min_zoom",
                    fmt::format("{} is above max_zoom, {}", *camera.min_zoom, *camera.max_zoom));
    }
    if (camera.viewport.width > 1 || camera.viewport.height > 1) {
        throw Error({}, "viewport",
                    fmt::format("must be a fraction of the view, at most 1 x 1, and is {} x {}",
                                camera.viewport.width, camera.viewport.height));
    }
    const Tree& tree = World::of(scene).tree;
    if (camera.target != entity && tree.contains(camera.target) &&
        tree.within(camera.target.index, entity.index)) {
        throw Error({}, "target",
                    "the target is under the camera and moves with it, so it would never be reached");
    }
    validate(lens_of(camera));
}

void check(const HitArea& area, const Scene& /*scene*/, Entity /*entity*/) {
    if (area.type == HitAreaType::polygon && area.points.size() < 3) {
        throw Error({}, "points", fmt::format("a polygon needs 3 points, and has {}", area.points.size()));
    }
}

} // namespace diorama::internal::scene
