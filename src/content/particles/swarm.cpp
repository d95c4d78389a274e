#include "content/particles/swarm.hpp"

#include "draw/checks.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

namespace diorama {

using namespace internal;

namespace {

void ask(Particles& particles, const content::Request& request) {
    if (request.count < 0) {
        throw Error(fmt::format("cannot emit {} particles", request.count));
    }
    std::vector<content::Request>& asked = content::Swarm::of(particles).now.asked;
    if (!asked.empty() && asked.back().place == request.place) {
        asked.back().count += request.count;
    } else if (request.count > 0) {
        asked.push_back(request);
    }
}

} // namespace

content::Swarm& content::Swarm::of(Particles& particles) {
    std::unique_ptr<Swarm>& swarm = particles.live.swarm_;
    if (!swarm) {
        swarm = std::make_unique<Swarm>();
    }
    return *swarm;
}

void content::Swarm::mark() {
    marked = now;
    has_mark = true;
}

void content::Swarm::return_to_mark() {
    if (has_mark) {
        // What the game has said since then still holds.
        marked.asked.insert(marked.asked.end(), now.asked.begin(), now.asked.end());
        marked.place = now.place ? marked.place : std::nullopt;
        std::swap(now, marked);
        has_mark = false;
    }
}

LiveParticles::LiveParticles() = default;
LiveParticles::~LiveParticles() = default;
LiveParticles::LiveParticles(LiveParticles&&) noexcept = default;
LiveParticles& LiveParticles::operator=(LiveParticles&&) noexcept = default;

LiveParticles::LiveParticles(const LiveParticles& other)
    : swarm_(other.swarm_ ? std::make_unique<content::Swarm>(content::Swarm{other.swarm_->now}) : nullptr) {}

LiveParticles& LiveParticles::operator=(const LiveParticles& other) {
    return *this = LiveParticles(other);
}

std::size_t LiveParticles::size() const {
    return swarm_ ? swarm_->now.columns.count : 0;
}

Particle LiveParticles::operator[](std::size_t index) const {
    if (index >= size()) {
        throw Error(fmt::format("there is no particle {}: {} are alive", index, size()));
    }
    const content::Columns& all = swarm_->now.columns;
    return {{all.origin_x[index] + all.x[index], all.origin_y[index] + all.y[index]},
            {all.velocity_x[index], all.velocity_y[index]},
            time() - all.born[index],
            all.lifetime[index]};
}

double LiveParticles::time() const {
    return swarm_ ? swarm_->now.time : 0;
}

void Particles::emit(int count) {
    ask(*this, {count});
}

void Particles::emit(int count, const Affine& place) {
    draw::require_finite("the transform", place);
    ask(*this, {count, place});
}

void Particles::teleport() {
    content::Swarm::of(*this).now.place.reset();
}

void Particles::restart() {
    content::Swarm& swarm = content::Swarm::of(*this);
    swarm.now.columns.count = 0;
    swarm.now = {std::move(swarm.now.columns)};
    swarm.has_mark = false;
}

} // namespace diorama
