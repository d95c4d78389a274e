#pragma once

#include <diorama/scene/component_types.hpp>

#include <functional>

/// Components by their tables in place of their C++ types, for tools that work on every kind.
namespace diorama {

/// What the table's fields get from and set in, or null when the entity has no such component.
[[nodiscard]] void* find_component(Scene& scene, Entity entity, const ComponentType& type);
[[nodiscard]] const void* find_component(const Scene& scene, Entity entity, const ComponentType& type);

/// As Scene::remove().
void remove_component(Scene& scene, Entity entity, const ComponentType& type);

/// As Scene::each() for one type.
void each_component(Scene& scene, const ComponentType& type, const std::function<void(Entity, void*)>& visit);

/// As Scene::enabled() and Scene::set_enabled() for a component.
[[nodiscard]] bool component_enabled(const Scene& scene, Entity entity, const ComponentType& type);
void set_component_enabled(Scene& scene, Entity entity, const ComponentType& type, bool on);

} // namespace diorama
