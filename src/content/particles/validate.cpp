#include "content/particles/swarm.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

namespace diorama::internal::content {
namespace {

/// Particles are kept in floats, which must hold the squares and products of these.
constexpr double vast = 1e9;

void require(std::string_view field, std::initializer_list<double> numbers, double least,
             double most = vast) {
    for (const double number : numbers) {
        if (!(number >= least && number <= most)) {
            throw Error({}, std::string(field),
                        fmt::format("must be from {:g} to {:g}, and is {}", least, most, number));
        }
    }
}

void require(std::string_view field, Interval interval, double least = -vast, double most = vast) {
    require(field, {interval.min, interval.max}, least, most);
}

void require_value(std::string_view field, double size) {
    require(field, {size, size}, 0);
}

void require_value(std::string_view field, Color color) {
    require(field, {color.r, color.g, color.b, color.a}, 0, 1);
}

template <class Value>
void require_curve(const char* field, const std::vector<LifeKey<Value>>& keys) {
    double earliest = 0;
    for (const auto& [time, value] : keys) {
        if (!(time >= earliest && time <= 1)) {
            throw Error(
                {}, field,
                fmt::format("times are fractions of a life, which must rise from 0 to 1, and {} follows {}",
                            time, earliest));
        }
        require_value(field, value);
        earliest = time;
    }
}

void require_count(const char* field, int count) {
    if (count < 0 || count > limits::particles) {
        throw Error({}, field,
                    fmt::format("a count must be from 0 to the limit of {} particles, and is {}",
                                limits::particles, count));
    }
}

} // namespace

void validate(const Particles& particles) {
    const Particles& p = particles;
    require_count("max", p.max);
    for (const Burst& burst : p.bursts) {
        require_count("bursts", burst.count);
        require("bursts", Interval(burst.time), 0);
    }
    require("rate", Interval(p.rate), 0);
    require("duration", Interval(p.duration), 1e-6);
    require("prewarm", Interval(p.prewarm), 0);
    require("emitter_size", {p.emitter_size.x, p.emitter_size.y}, 0);
    require("lifetime", p.lifetime, 0);
    require("speed", p.speed);
    require("direction", p.direction);
    require("rotation", p.rotation);
    require("spin", p.spin);
    require("scale", p.scale, 0);
    require("gravity", {p.gravity.x, p.gravity.y}, -vast);
    require("drag", Interval(p.drag), 0);
    require("frames", Interval(p.frames), 1);
    require("frame_rate", Interval(p.frame_rate), 0);
    require_curve("size_over_life", p.size_over_life);
    require_curve("color_over_life", p.color_over_life);
}

} // namespace diorama::internal::content
