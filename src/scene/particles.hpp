#pragma once

#include "scene/drawables.hpp"

#include <diorama/content/particles.hpp>

/// Particles as a component.
namespace diorama::internal::scene {

ComponentType particles_table();

/// Throws Error when so many, over all of a scene's emitters, are past limits::particles.
void check_particle_total(double total);

/// Gives those that were added since the last step their prewarm and their first bursts.
void start_particles(World& world);

void step_particles(World& world, double dt);

/// As step_particles(), in a way that take_particles_back() undoes.
void step_particles_for_now(World& world, double dt);
void take_particles_back(World& world);

/// The entity and its descendants have jumped.
void teleport_particles(World& world, Index root);

/// Seconds until the last has died; infinite when any loops.
double particles_time_left(const World& world);

void submit(const Particles& particles, const Submission& to);

} // namespace diorama::internal::scene
