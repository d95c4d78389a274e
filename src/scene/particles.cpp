#include "scene/particles.hpp"

#include "content/particles/swarm.hpp"
#include "scene/world.hpp"

#include <diorama/core/limits.hpp>

#include <fmt/core.h>

namespace diorama::internal::scene {
namespace {

/// Tweens and the game may raise rates after loading, so the limit is held here too.
template <class Step>
void step_each(World& world, const Step& step) {
    double alive = 0;
    world.each<Particles>(world.particles, [&](Index index, Particles& particles) {
        step(index, particles);
        check_particle_total(alive += static_cast<double>(particles.live.size()));
    });
}

} // namespace

void check_particle_total(double total) {
    if (total > limits::particles) {
        throw Error(
            fmt::format("the scene's emitters come to {:.0f} particles or more at once, past the limit of "
                        "2^24 ({}) in all",
                        total, limits::particles));
    }
}

void start_particles(World& world) {
    step_each(world, [&](Index index, Particles& particles) {
        if (!content::Swarm::of(particles).now.started) {
            particles.step(0, world.place(index));
        }
    });
}

void step_particles(World& world, double dt) {
    world.clock.last_dt = dt;
    step_each(world, [&](Index index, Particles& particles) {
        content::Swarm::of(particles).has_mark = false;
        particles.step(dt, world.place(index));
    });
}

void step_particles_for_now(World& world, double dt) {
    step_each(world, [&](Index index, Particles& particles) {
        content::Swarm::of(particles).mark();
        particles.step(dt, world.place(index));
    });
}

void take_particles_back(World& world) {
    world.each<Particles>(world.particles, [](Index /*index*/, Particles& particles) {
        content::Swarm::of(particles).return_to_mark();
    });
}

void teleport_particles(World& world, Index root) {
    for (Index index = root; index != 0 && world.particles.slot_count() != 0;
         index = world.tree.after(index, root)) {
        if (void* particles = world.particles.find(index)) {
            static_cast<Particles*>(particles)->teleport();
        }
    }
}

double particles_time_left(const World& world) {
    double longest = 0;
    world.each<Particles>(world.particles, [&](Index /*index*/, const Particles& particles) {
        longest = std::max(longest, content::time_left(particles));
    });
    return longest;
}

void submit(const Particles& particles, const Submission& to) {
    particles.draw(to.frame, to.place, to.back * to.world.clock.last_dt);
}

} // namespace diorama::internal::scene
