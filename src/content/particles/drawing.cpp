#include "content/particles/pictures.hpp"
#include "content/particles/swarm.hpp"
#include "draw/checks.hpp"
#include "draw/frame_data.hpp"

#include <algorithm>

namespace diorama {

using namespace internal;

namespace {

double greatest(const std::vector<LifeKey<double>>& keys) {
    return keys.empty() ? 1 : std::ranges::max(keys, {}, &LifeKey<double>::value).value;
}

/// Where the particles' centres may be after a flight.
draw::Bounds centres_after(const content::Extent& extent, const content::Flight& flight) {
    const double moved = std::sqrt(extent.speed_squared) * std::abs(flight.reach);
    const Vec2 fall(flight.fall_x, flight.fall_y);
    return {extent.centres.min + fall - Vec2(moved, moved), extent.centres.max + fall + Vec2(moved, moved)};
}

} // namespace

void Particles::draw(Frame& target, const Affine& place, double back) const {
    draw::require_not_negative("the time to go back", {back});
    content::validate(*this);
    const content::ParticlePictures pictures(*this, *draw::FrameData::of(target).store);
    if (live.empty()) {
        return;
    }
    const content::Swarm& swarm = *content::Swarm::find(*this);
    const content::Population& population = swarm.now;
    const Affine height({1, 0}, {0, 1}, {0, 0, place.position.z});
    draw::Stamper stamper(target, population.local ? place : height, place.position, swarm.kinds);
    for (int i = 0; i < pictures.count(); ++i) {
        stamper.add_kind(pictures[i]);
    }
    // Undoing a heavy drag would magnify rounding without end.
    constexpr double most_undone = 4;
    const content::Flight flight(-back, gravity, drag * back > most_undone ? most_undone / back : drag);
    if (cull && !stamper.might_show(centres_after(population.extent, flight),
                                    std::sqrt(population.extent.scale_squared) * greatest(size_over_life))) {
        return;
    }
    const content::Sitting sitting{*this, population.time - back, flight, pictures.count()};
    draw::Stamps stamps;
    for (std::size_t done = 0; done < population.columns.count; done += stamps.count) {
        content::pose(population.columns, done, sitting, stamps);
        stamper.add(stamps);
    }
}

} // namespace diorama
