#include "content/particles/births.hpp"

#include "content/boundary.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace diorama::internal::content {
namespace {

/// The random numbers of one particle. They follow from the seed and from which birth it is, and not from
/// what was drawn before, so neither the length of a step nor a full system changes them.
class Dice {
public:
    enum class Source : std::uint8_t { rate, asked, burst };

    explicit Dice(std::uint32_t seed, Source source)
        : state_(mix(std::uint64_t{seed} << 2 | static_cast<std::uint64_t>(source))) {}

    /// The dice of one of many things.
    [[nodiscard]] Dice of(Number auto number) const {
        Dice dice = *this;
        dice.state_ = mix(state_ ^ mix(std::bit_cast<std::uint64_t>(static_cast<double>(number))));
        return dice;
    }

    /// From 0 up to 1, and exact as a float.
    double unit() { return static_cast<double>(mix(state_ += 0x9e3779b97f4a7c15) >> 40) * 0x1p-24; }

    double in(Interval interval) { return interval.min + (interval.max - interval.min) * unit(); }

private:
    /// SplitMix64's finaliser.
    static std::uint64_t mix(std::uint64_t bits) {
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }

    std::uint64_t state_;
};

Vec2 spot(const Particles& settings, Dice& dice) {
    const double u = dice.unit();
    const double v = dice.unit();
    switch (settings.emitter) {
    case EmitterType::circle:
        return degrees(u * 360).direction() * (std::sqrt(v) / 2) * settings.emitter_size;
    case EmitterType::box:
        return Vec2(u - 0.5, v - 0.5) * settings.emitter_size;
    case EmitterType::line:
        return {(u - 0.5) * settings.emitter_size.x, 0};
    default:
        return {};
    }
}

/// The turn and the even scale that are nearest to a place's. A mirror leaves the picture upright.
Vec2 picture_axis(const Affine& place, Vec2 turn, bool turns) {
    const double scale = std::sqrt(std::abs(cross(place.x_axis, place.y_axis)));
    if (!turns || scale == 0) {
        return turn * scale;
    }
    const Vec2 down = place.y_axis * (scale / length(place.y_axis));
    return Vec2(down.y, -down.x) * turn.x + down * turn.y;
}

/// The births of one step.
class Nursery {
public:
    Nursery(const Particles& settings, Population& population, const Path& path, std::size_t room)
        : settings_(settings), population_(population), path_(path), room_(room) {}

    void stream(double since);
    void bursts();
    void asked();

private:
    void bear(Dice dice, double time, const std::optional<Affine>& elsewhere = {});

    const Particles& settings_;
    Population& population_;
    const Path& path_;
    std::size_t room_;
};

void Nursery::bear(Dice dice, double time, const std::optional<Affine>& elsewhere) {
    --room_;
    const double born = std::min(time, population_.time);
    const double age = population_.time - born;
    const auto lifetime = static_cast<float>(dice.in(settings_.lifetime));
    if (!(static_cast<float>(age) < lifetime * end_of_life)) {
        return;
    }
    const Affine place = elsewhere ? *elsewhere : settings_.local ? Affine() : path_.at(born);
    const Vec2 start = place.apply_offset(spot(settings_, dice));
    const Vec2 heading = degrees(dice.in(settings_.direction)).direction();
    const Vec2 velocity = place.apply_offset(heading * dice.in(settings_.speed));
    const Vec2 turn = degrees(dice.in(settings_.rotation)).direction();
    const Vec2 axis = picture_axis(place, turn * dice.in(settings_.scale), !settings_.align);
    const Flight flight(age, settings_.gravity, settings_.drag);
    const Vec2 offset = start + velocity * flight.reach + Vec2(flight.fall_x, flight.fall_y);
    const Vec2 velocity_now = velocity * flight.kept + Vec2(flight.gain_x, flight.gain_y);

    Columns& columns = population_.columns;
    if (columns.count == columns.luck.size()) {
        columns.make_room(std::min<std::size_t>(columns.count * 2 + 1, settings_.max));
    }
    const std::size_t i = columns.count++;
    columns.origin_x[i] = place.position.x;
    columns.origin_y[i] = place.position.y;
    columns.born[i] = born;
    columns.x[i] = static_cast<float>(offset.x);
    columns.y[i] = static_cast<float>(offset.y);
    columns.velocity_x[i] = static_cast<float>(velocity_now.x);
    columns.velocity_y[i] = static_cast<float>(velocity_now.y);
    columns.lifetime[i] = lifetime;
    columns.axis_x[i] = static_cast<float>(axis.x);
    columns.axis_y[i] = static_cast<float>(axis.y);
    columns.spin[i] = static_cast<float>(dice.in(settings_.spin) / 360);
    columns.luck[i] = static_cast<float>(dice.unit());

    Extent& extent = population_.extent;
    extent.centres.add(place.position.xy() + offset);
    extent.scale_squared = std::max(extent.scale_squared, static_cast<float>(dot(axis, axis)));
    extent.speed_squared =
        std::max(extent.speed_squared, static_cast<float>(dot(velocity_now, velocity_now)));
}

void Nursery::stream(double since) {
    const double until = settings_.loop ? population_.time : std::min(population_.time, settings_.duration);
    if (!settings_.emitting || settings_.rate == 0 || until <= since) {
        return;
    }
    const double owed = population_.owed;
    const double paid = std::min(owed + settings_.rate * (until - since), 1e300);
    const double due = std::max(std::floor(paid + std::min(settings_.rate * slack(until), 1e-3)), 0.0);
    // Where there is no room for them all, those that are born are spread over the step.
    const auto count = static_cast<std::size_t>(std::min(due, static_cast<double>(room_)));
    const Dice dice(settings_.seed, Dice::Source::rate);
    for (std::size_t i = 1; i <= count; ++i) {
        const double number = std::floor(static_cast<double>(i) * due / static_cast<double>(count));
        bear(dice.of(population_.streamed + number), since + (number - owed) / settings_.rate);
    }
    population_.owed = paid - due;
    population_.streamed = std::fmod(population_.streamed + due, 0x1p52);
}

void Nursery::bursts() {
    const double until = population_.time + slack(population_.time);
    const double since = std::exchange(population_.burst_time, until);
    const auto has_any = [&](const Burst& burst) {
        return burst.count > 0 && burst.time <= settings_.duration;
    };
    if (!settings_.emitting || std::ranges::none_of(settings_.bursts, has_any)) {
        return;
    }
    const double first = settings_.loop ? std::max(std::floor(since / settings_.duration) - 1, 0.0) : 0;
    const double last = settings_.loop ? std::floor(until / settings_.duration) : 0;
    // Each cycle but those at the ends takes up some room, so the count only matters where time has lost its
    // digits.
    const auto cycles = static_cast<std::size_t>(std::fmin(last - first + 1, static_cast<double>(room_) + 3));
    for (std::size_t passed = 0; passed < cycles && room_ > 0; ++passed) {
        const double cycle = first + static_cast<double>(passed);
        for (const Burst& burst : settings_.bursts) {
            const double time = cycle * settings_.duration + burst.time;
            if (!has_any(burst) || time <= since || time > until) {
                continue;
            }
            const Dice dice =
                Dice(settings_.seed, Dice::Source::burst).of(cycle).of(&burst - settings_.bursts.data());
            for (int i = 0; i < burst.count && room_ > 0; ++i) {
                bear(dice.of(i), time);
            }
        }
    }
}

void Nursery::asked() {
    const Dice dice(settings_.seed, Dice::Source::asked);
    for (const Request& request : population_.asked) {
        for (std::int64_t i = 0; i < request.count && room_ > 0; ++i) {
            bear(dice.of(population_.answered + i), population_.time, request.place);
        }
        population_.answered += request.count;
    }
    population_.asked.clear();
}

} // namespace

Affine Path::at(double time) const {
    if (time >= start + seconds || from == to) {
        return to;
    }
    const double along = seconds > 0 ? std::max((time - start) / seconds, 0.0) : 0;
    const Vec3 position = from.position + (to.position - from.position) * along;
    // An emitter that turns round must not be squashed flat on the way.
    if (dot(from.x_axis, to.x_axis) <= 0 || dot(from.y_axis, to.y_axis) <= 0) {
        return {to.x_axis, to.y_axis, position};
    }
    return {from.x_axis + (to.x_axis - from.x_axis) * along, from.y_axis + (to.y_axis - from.y_axis) * along,
            position};
}

void give_birth(const Particles& settings, Population& population, const Path& path, double since,
                std::size_t room) {
    Nursery nursery(settings, population, path, room);
    nursery.bursts();
    nursery.stream(since);
}

void give_asked_births(const Particles& settings, Population& population, const Path& path,
                       std::size_t room) {
    Nursery(settings, population, path, room).asked();
}

} // namespace diorama::internal::content
