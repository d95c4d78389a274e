#include "content/boundary.hpp"
#include "content/particles/births.hpp"
#include "draw/checks.hpp"

#include <algorithm>
#include <utility>

namespace diorama {

using namespace internal;

namespace internal::content {
namespace {

/// A long step is cut into parts of about this many seconds, so that the dead make room for the newborn.
constexpr double longest_part = 1.0 / 25;
constexpr double most_parts = 64;

/// Memory for more particles than this is taken only as they are born.
constexpr double most_foreseen = 1 << 16;

std::size_t room_in(const Particles& settings, const Population& population) {
    return settings.max - std::min<std::size_t>(population.columns.count, settings.max);
}

void step_to(const Particles& settings, Swarm& swarm, const Path& path, double time, bool births) {
    Population& population = swarm.now;
    const double since = std::exchange(population.time, time);
    swarm.dead.clear();
    swarm.dead.reserve(population.columns.luck.size());
    population.extent =
        fly(population.columns, Flight(time - since, settings.gravity, settings.drag), time, swarm.dead);
    population.columns.remove(swarm.dead);
    give_birth(settings, population, path, since, births ? room_in(settings, population) : 0);
}

void follow(const Particles& settings, Swarm& swarm, const Path& path) {
    const double end = path.start + path.seconds;
    const double seconds = std::min(path.seconds, std::max(longest_life(settings), longest_part));
    if (seconds < path.seconds) {
        // Whatever is born before this is dead by the end.
        step_to(settings, swarm, path, end - seconds, false);
    }
    const auto parts = static_cast<int>(std::clamp(std::ceil(seconds / longest_part), 1.0, most_parts));
    for (int left = parts - 1; left >= 0; --left) {
        step_to(settings, swarm, path, end - seconds * left / parts, true);
    }
}

} // namespace

double most_alive(const Particles& particles) {
    const double life = longest_life(particles);
    double most = particles.rate * (particles.loop ? life : std::min(life, particles.duration)) + 2;
    for (const Burst& burst : particles.bursts) {
        most += burst.count * (particles.loop ? std::ceil(life / particles.duration) : 1);
    }
    return std::min(most, static_cast<double>(particles.max));
}

double time_left(const Particles& particles) {
    if (particles.finished()) {
        return 0;
    }
    return particles.loop
               ? draw::Bounds::endless
               : std::max(particles.duration - particles.live.time(), 0.0) + longest_life(particles);
}

} // namespace internal::content

void Particles::step(double dt, const Affine& place) {
    draw::require_not_negative("a step", {dt});
    draw::require_finite("the transform", place);
    content::validate(*this);
    content::Swarm& swarm = content::Swarm::of(*this);
    content::Population& population = swarm.now;
    draw::require_finite("the particles' time", {population.time + prewarm + dt});
    if (std::exchange(population.local, local) != local) {
        population.columns.count = 0;
    }
    if (!std::exchange(population.started, true)) {
        population.columns.make_room(
            static_cast<std::size_t>(std::min(content::most_alive(*this), content::most_foreseen)));
        content::follow(*this, swarm, {place, place, 0, prewarm});
    }
    const content::Path path{population.place.value_or(place), place, population.time, dt};
    content::follow(*this, swarm, path);
    content::give_asked_births(*this, population, path, content::room_in(*this, population));
    population.place = place;
}

bool Particles::finished() const {
    const content::Swarm* swarm = content::Swarm::find(*this);
    return !loop && live.empty() && swarm != nullptr && swarm->now.asked.empty() &&
           live.time() + content::slack(live.time()) >= duration;
}

} // namespace diorama
