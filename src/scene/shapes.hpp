#pragma once

#include "scene/drawables.hpp"

#include <diorama/content/trail.hpp>
#include <diorama/draw/shape.hpp>
#include <diorama/scene/component_types.hpp>
#include <diorama/scene/scene_mesh.hpp>

/// The components `shape`, `mesh` and `trail`.
namespace diorama::internal::scene {

ComponentType shape_table();
ComponentType mesh_table();
ComponentType trail_table();

void submit(const Shape& shape, const Submission& to);
void submit(const SceneMesh& mesh, const Submission& to);
void submit(const Trail& trail, const Submission& to);

/// Tells every trail where its entity is now.
void follow_with_trails(World& world);

/// The same, but only for those that have no place in them yet.
void start_trails(World& world);

/// Clears the trails of an entity and its descendants.
void clear_trails_under(World& world, Index root);

} // namespace diorama::internal::scene
