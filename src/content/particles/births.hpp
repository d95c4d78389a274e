#pragma once

#include "content/particles/swarm.hpp"

namespace diorama::internal::content {

/// Where the emitter is during a step.
struct Path {
    Affine from;
    Affine to;
    double start = 0;
    double seconds = 0;

    [[nodiscard]] Affine at(double time) const;
};

/// Adds the particles that are due after the moment `since`, up to the population's time, each as it would be
/// by then. With no `room` it only counts them.
void give_birth(const Particles& settings, Population& population, const Path& path, double since,
                std::size_t room);

/// Adds those that emit() asked for.
void give_asked_births(const Particles& settings, Population& population, const Path& path, std::size_t room);

} // namespace diorama::internal::content
