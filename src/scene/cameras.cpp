#include "scene/cameras.hpp"

#include "core/exponential.hpp"
#include "scene/shake.hpp"
#include "scene/world.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/draw/viewport.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::internal::scene {
namespace {

Following& following_of(const World& world, Index index) {
    return *world.followings.in_use<Following>(index);
}

/// The sum of the rotations down to an entity. Under a mirroring parent, a child turns the other way.
Angle world_rotation(const World& world, Index index, double back) {
    Angle sum;
    for (; index != 0; index = world.tree[index].parent) {
        const Transform local = world.local(index, back);
        sum = local.rotation + (local.scale.x * local.scale.y < 0 ? -sum : sum);
    }
    return sum;
}

Camera placed_camera(const World& world, Index index, const SceneCamera& settings, double back = 0) {
    Camera camera = lens_of(settings);
    camera.position = world.place(index, back).position.xy();
    camera.rotation = world_rotation(world, index, back);
    return camera;
}

/// A corner of the first sprite in a subtree, in the world; the root's own position when there is none.
Vec2 first_corner(const World& world, Index root, double back) {
    for (Index index = root; index != 0; index = world.tree.after(index, root)) {
        const auto* sprite = world.sprites.in_use<Sprite>(index);
        if (sprite == nullptr || !world.tree[index].active) {
            continue;
        }
        Vec2 size{100, 100};
        if (sprite->texture) {
            size = (sprite->frame ? sprite->frame->size() : world.resources.size(sprite->texture)).vec();
        }
        const Affine own(Transform{sprite->position, sprite->rotation, sprite->scale});
        return (world.place(index, back) * own).apply(-sprite->pivot * sprite->size.value_or(size)).xy();
    }
    return world.place(root, back).position.xy();
}

/// The point that a camera follows. Under pixel_art that is where the target is seen: an edge at x covers
/// from pixel ceil(x - 0.5) of the grid, once it has been rounded to 1/256 as every corner is.
Vec2 aim(const World& world, Index target, const Camera& camera, double back = 0) {
    const Vec2 position = world.place(target, back).position.xy();
    if (!world.view.pixel_art || camera.projection != Projection::orthographic) {
        return position;
    }
    const Vec2 across = camera.rotation.direction();
    const Vec2 down = Vec2(-across.y, across.x) * (world.view.y_up ? -1 : 1);
    const Vec2 corner = first_corner(world, target, back);
    const auto along = [&](Vec2 axis) {
        const auto on_grid = [&](Vec2 point) {
            return std::round(dot(point, axis) * camera.zoom * 256) / 256;
        };
        // The offset is rounded too, so that its last bits, which vary with the position, tip nothing over.
        return axis * ((std::ceil(on_grid(corner) - 0.5) + on_grid(position - corner)) / camera.zoom);
    };
    return along(across) + along(down);
}

double keep_between(double value, double least, double most) {
    return least > most ? (least + most) / 2 : std::clamp(value, least, most);
}

void keep_in_bounds(const World& world, const SceneCamera& settings, Camera& camera) {
    // Until the output is known, what is seen is known only for a design size that is always shown whole.
    const bool known = world.output || (world.view.scale == ScaleMode::fit && world.view.size != Vec2());
    if (!settings.bounds || !known) {
        return;
    }
    Camera at_origin = camera;
    at_origin.position = {};
    at_origin.pixel_snap = false;
    const Rect seen = Viewport(world.output.value_or(Output{}), world.view, at_origin).visible_bounds();
    const Vec2 least = settings.bounds->min() - seen.min();
    const Vec2 most = settings.bounds->max() - seen.max();
    camera.position = {keep_between(camera.position.x, least.x, most.x),
                       keep_between(camera.position.y, least.y, most.y)};
    // A tilted camera can see to the horizon, and centring all of that would carry it far from the bounds.
    const Rect& bounds = *settings.bounds;
    camera.position = {keep_between(camera.position.x, bounds.min().x, bounds.max().x),
                       keep_between(camera.position.y, bounds.min().y, bounds.max().y)};
}

/// Moves an entity to a point in the world, leaving its height. Returns whether that changed anything.
bool move_to(World& world, Index index, Vec2 point) {
    const std::optional<Affine> to_parent = world.place(world.tree[index].parent).inverse();
    auto* transform = world.transforms.in_use<Transform>(index);
    if (!to_parent || transform == nullptr || point == world.place(index).position.xy()) {
        return false;
    }
    const Vec3 old = transform->position;
    transform->position = {to_parent->apply(point).xy(), old.z};
    return transform->position != old;
}

/// The nearest place to `position` from which `goal` is in the dead zone.
double just_in_zone(double position, double goal, double zone) {
    return keep_between(position, goal - zone / 2, goal + zone / 2);
}

void track_velocity(Following& following, Entity target, Vec2 position, double dt) {
    if (target != following.target) {
        following.target_velocity = {};
    } else if (dt > 0) {
        following.target_velocity = (position - following.target_position) / dt;
    }
    following.target = target;
    following.target_position = position;
}

void start(World& world, Index index, const SceneCamera& settings, bool for_good) {
    Following& following = following_of(world, index);
    Camera camera = placed_camera(world, index, settings);
    following = {.started = for_good, .zoom = camera.zoom};
    if (world.tree.contains(settings.target)) {
        camera.position = aim(world, settings.target.index, camera);
        track_velocity(following, settings.target, world.place(settings.target.index).position.xy(), 0);
    }
    keep_in_bounds(world, settings, camera);
    move_to(world, index, camera.position);
    world.motion.jump(index);
}

bool follow(World& world, Index index, SceneCamera& settings, double dt, double real_dt) {
    Following& following = following_of(world, index);
    Camera camera = placed_camera(world, index, settings);
    settings.zoom = camera.zoom;
    following.zoom_change = camera.zoom - following.zoom;
    following.zoom = camera.zoom;
    if (world.tree.contains(settings.target)) {
        const Index target = settings.target.index;
        track_velocity(following, settings.target, world.place(target).position.xy(), dt);
        const Vec2 goal = aim(world, target, camera) + following.target_velocity * settings.look_ahead;
        const Vec2 wanted(just_in_zone(camera.position.x, goal.x, settings.dead_zone.x),
                          just_in_zone(camera.position.y, goal.y, settings.dead_zone.y));
        const double lag =
            settings.follow_sharpness > 0 ? core::exponential(-settings.follow_sharpness * real_dt) : 0;
        camera.position = wanted + (camera.position - wanted) * lag;
    }
    keep_in_bounds(world, settings, camera);
    return move_to(world, index, camera.position);
}

/// Between steps a target hops from cell to cell of the grid, so a camera that is locked to it must hop with
/// it rather than glide. It goes no farther than it did in the step, which respects the dead zone.
Vec2 locked_position(const World& world, Index index, Index target, const Camera& camera, double back) {
    const Vec2 before = world.place(index, 1).position.xy();
    const Vec2 now = world.place(index).position.xy();
    const Vec2 hopped = now + aim(world, target, camera, back) - aim(world, target, camera);
    return {std::clamp(hopped.x, std::min(before.x, now.x), std::max(before.x, now.x)),
            std::clamp(hopped.y, std::min(before.y, now.y), std::max(before.y, now.y))};
}

} // namespace

Camera lens_of(const SceneCamera& settings) {
    const double zoom = std::max(settings.zoom, settings.min_zoom.value_or(settings.zoom));
    return {.zoom = std::min(zoom, settings.max_zoom.value_or(zoom)),
            .priority = settings.priority,
            .viewport = settings.viewport,
            .layers = settings.layers,
            .background = settings.background,
            .pixel_snap = settings.pixel_snap,
            .projection = settings.projection,
            .fov = settings.fov,
            .pitch = settings.pitch,
            .yaw = settings.yaw,
            .near_plane = settings.near_plane,
            .far_plane = settings.far_plane};
}

bool lags(const World& world, const SceneCamera& camera) {
    return world.tree.contains(camera.target) &&
           (camera.follow_sharpness > 0 || camera.dead_zone != Vec2() || camera.look_ahead != 0);
}

void start_cameras(World& world, bool for_good) {
    world.each<SceneCamera>(world.cameras, [&](Index index, const SceneCamera& settings) {
        if (!following_of(world, index).started) {
            start(world, index, settings, for_good);
        }
    });
}

void restart_cameras_on(World& world, Index root) {
    world.each<SceneCamera>(world.cameras, [&](Index index, const SceneCamera& settings) {
        const bool chasing =
            world.tree.contains(settings.target) && world.tree.within(settings.target.index, root);
        if (chasing || world.tree.within(index, root)) {
            following_of(world, index).started = false;
        }
    });
}

bool follow_targets(World& world, double dt, double real_dt) {
    start_cameras(world, true);
    bool moved = false;
    world.each<SceneCamera>(world.cameras, [&](Index index, SceneCamera& settings) {
        moved = (follow(world, index, settings, dt, real_dt) && lags(world, settings)) || moved;
    });
    return moved;
}

Camera shown_camera(const World& world, Index index, double back) {
    const SceneCamera& settings = *world.cameras.in_use<SceneCamera>(index);
    Camera camera = placed_camera(world, index, settings, back);
    const double zoom = camera.zoom - following_of(world, index).zoom_change * back;
    camera.zoom = zoom > 0 ? zoom : camera.zoom;
    if (back > 0 && world.view.pixel_art && settings.follow_sharpness == 0 &&
        world.tree.contains(settings.target)) {
        camera.position = locked_position(world, index, settings.target.index, camera, back);
    }
    shake(camera, settings, settings.shake_time - world.clock.last_real_dt * back);
    keep_in_bounds(world, settings, camera);
    return camera;
}

} // namespace diorama::internal::scene
