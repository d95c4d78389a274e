#include "content/particles/pictures.hpp"
#include "content/particles/swarm.hpp"
#include "scene/particles.hpp"
#include "scene/property.hpp"
#include "scene/table_parts.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

namespace diorama::detail {

using namespace internal;

template <>
struct FieldTraits<Interval> {
    static constexpr FieldType type = FieldType::interval;
    static FieldValue wrap(Interval member) { return Vec2(member.min, member.max); }
    static Interval unwrap(const FieldValue& value) {
        return {std::get<Vec2>(value).x, std::get<Vec2>(value).y};
    }
};

int burst_count(double number) {
    if (number != std::floor(number) || number < 0 || number > limits::particles) {
        throw Error({}, "bursts",
                    fmt::format("a count must be whole, from 0 to the limit of {} particles, and is {}",
                                limits::particles, number));
    }
    return static_cast<int>(number);
}

/// A list of things that each have a time and one value, as TweenKeys.
template <class Key, FieldType Type>
struct HeldAsKeys {
    static constexpr FieldType type = Type;

    static FieldValue wrap(const std::vector<Key>& member) {
        std::vector<TweenKey> keys;
        keys.reserve(member.size());
        for (const auto& [time, value] : member) {
            keys.push_back({time, value});
        }
        return keys;
    }

    static std::vector<Key> unwrap(const FieldValue& held) {
        std::vector<Key> member;
        for (const TweenKey& key : std::get<std::vector<TweenKey>>(held)) {
            const auto [r, g, b, a] = scene::all_parts(key.value);
            if constexpr (Type == FieldType::color_keys) {
                member.push_back({key.time, Color(r, g, b, a)});
            } else if constexpr (std::is_same_v<Key, Burst>) {
                member.push_back({key.time, burst_count(r)});
            } else {
                member.push_back({key.time, r});
            }
        }
        return member;
    }
};

template <>
struct FieldTraits<std::vector<Burst>> : HeldAsKeys<Burst, FieldType::number_keys> {};
template <>
struct FieldTraits<std::vector<LifeKey<double>>> : HeldAsKeys<LifeKey<double>, FieldType::number_keys> {};
template <>
struct FieldTraits<std::vector<LifeKey<Color>>> : HeldAsKeys<LifeKey<Color>, FieldType::color_keys> {};

} // namespace diorama::detail

namespace diorama::internal::scene {
namespace {

void check_particles(const void* component, const Scene& scene, Entity /*entity*/) {
    const Particles& particles = *static_cast<const Particles*>(component);
    content::validate(particles);
    static_cast<void>(content::ParticlePictures(particles, *draw::Store::of(scene.resources())));
    for (const Burst& burst : particles.bursts) {
        if (burst.time > particles.duration) {
            throw Error({}, "bursts",
                        fmt::format("one at {} s would never come, since the duration is {} s", burst.time,
                                    particles.duration));
        }
    }
}

} // namespace

ComponentType particles_table() {
    using T = Particles;
    ComponentType table = ComponentType::of<T>(
        "particles", "An emitter, and the particles that it has made.",
        {{"texture", &T::texture, "None draws white squares."},
         {"frame", &T::frame, "The texels shown, or a region's name; all by default."},
         {"rate", &T::rate, "Births a second; the first comes after 1 / rate.", not_negative},
         {"bursts", &T::bursts, "The time in each cycle, and the count, of those born together."},
         {"max", &T::max, "None is born while this many are alive.", not_negative},
         {"duration", &T::duration, "Seconds in a cycle.", positive},
         {"loop", &T::loop, "False stops births after one cycle."},
         {"prewarm", &T::prewarm, "Seconds that it has run for when it starts; in a file, true fills it.",
          not_negative},
         {"emitting", &T::emitting, "False stops births, and lets the living go on."},
         {"seed", &T::seed, "Chooses one pattern of many."},
         {"emitter",
          &T::emitter,
          "The shape that births are spread evenly over; a line runs along x.",
          {"point", "circle", "box", "line"}},
         {"emitter_size", &T::emitter_size, "Its width and height, centred on the entity.", not_negative},
         {"local", &T::local, "Whether they move with the entity. Changing it removes the living."},
         {"lifetime", &T::lifetime, "Seconds that each lives for.", not_negative},
         {"speed", &T::speed, "Units a second, at birth."},
         {"direction", &T::direction, "Degrees from the entity's +x; up is -90, or 90 under y_up."},
         {"rotation", &T::rotation, "Degrees, at birth."},
         {"spin", &T::spin, "Degrees a second."},
         {"scale", &T::scale, "Multiplies the size.", not_negative},
         {"gravity", &T::gravity, "Velocity gained each second, along the world's axes unless local."},
         {"drag", &T::drag, "Velocity decays by exp(-drag × seconds).", not_negative},
         {"size", &T::size, "In world units; the frame's by default, or 8 with no texture.", not_negative},
         {"align", &T::align, "Turns each one's +x along its velocity, before rotation and spin."},
         {"size_over_life", &T::size_over_life, "Keys from 0 to 1 that multiply the size."},
         {"color_over_life", &T::color_over_life, "Keys from 0 to 1 that multiply the colour."},
         {"frame_size", &T::frame_size, "Of one cell of a grid within the frame, in texels; 0 is no grid.",
          not_negative},
         {"clip", &T::clip, "A tag, or the prefix of numbered regions, in place of a grid."},
         {"frame_rate", &T::frame_rate, "Frames a second; 0 shows each once over a life.", not_negative},
         {"random_frame", &T::random_frame, "Each starts on any frame, and with no frame_rate keeps it."}});
    table.check = check_particles;
    return drawable<T>(with_grid<T>(std::move(table)));
}

} // namespace diorama::internal::scene
