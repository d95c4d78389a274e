#pragma once

#include <diorama/scene/scene.hpp>

namespace diorama {
struct SceneTileMap;
}

/// The rules that tie a component's fields to each other and to its entity. Each throws Error, with the field
/// at fault as its place.
namespace diorama::internal::scene {

/// Checks each field against its range.
void check_fields(const ComponentType& table, const void* component);

void check(const Sprite& sprite, const Scene& scene, Entity entity);
void check(const Animation& animation, const Scene& scene, Entity entity);
void check(const Tweens& tweens, const Scene& scene, Entity entity);
void check(const SceneTileMap& tilemap, const Scene& scene, Entity entity);
void check(const SceneCamera& camera, const Scene& scene, Entity entity);
void check(const HitArea& area, const Scene& scene, Entity entity);

} // namespace diorama::internal::scene
