// Highway compiles this file once for each instruction set, each time in a namespace of its own.

#include "content/particles/kernels.hpp"

#include <array>
#include <numbers>

// These need vectors whose size is known when compiling, and SSSE3 cannot round.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "content/particles/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace diorama::content::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<double, Columns::group> doubles;
constexpr hn::Rebind<float, decltype(doubles)> floats;
constexpr hn::Rebind<std::int32_t, decltype(doubles)> integers;
constexpr std::size_t lanes = hn::MaxLanes(doubles);

using Floats = hn::Vec<decltype(floats)>;

struct Pair {
    Floats x;
    Floats y;
};

HWY_INLINE Floats all(double value) {
    return Set(floats, static_cast<float>(value));
}

HWY_INLINE Floats load(const std::vector<float>& array, std::size_t i) {
    return LoadU(floats, array.data() + i);
}

HWY_INLINE Floats age_at(const Columns& columns, std::size_t i, double time) {
    return DemoteTo(floats, Set(doubles, time) - LoadU(doubles, columns.born.data() + i));
}

/// Where particles are from their origins, and their velocities, after a flight.
HWY_INLINE std::pair<Pair, Pair> flown(const Columns& columns, std::size_t i, const Flight& flight) {
    const Pair velocity{load(columns.velocity_x, i), load(columns.velocity_y, i)};
    return {{load(columns.x, i) + (velocity.x * all(flight.reach) + all(flight.fall_x)),
             load(columns.y, i) + (velocity.y * all(flight.reach) + all(flight.fall_y))},
            {velocity.x * all(flight.kept) + all(flight.gain_x),
             velocity.y * all(flight.kept) + all(flight.gain_y)}};
}

HWY_INLINE auto place(const std::vector<double>& origins, std::size_t i, Floats offsets) {
    return LoadU(doubles, origins.data() + i) + PromoteTo(doubles, offsets);
}

HWY_INLINE Floats length_squared(Pair pair) {
    return pair.x * pair.x + pair.y * pair.y;
}

/// The product of two complex numbers.
HWY_INLINE Pair turned(Pair axis, Pair by) {
    return {axis.x * by.x - axis.y * by.y, axis.x * by.y + axis.y * by.x};
}

/// The cosine and sine of a number of turns: a series for a quarter of the angle, doubled twice.
HWY_INLINE Pair direction(Floats turns) {
    const Floats x = (turns - Round(turns)) * all(std::numbers::pi / 2);
    const Floats square = x * x;
    Pair result{all(1), all(1)};
    for (const int term : {8, 6, 4, 2}) {
        result.x = all(1) - result.x * square * all(1.0 / (term * (term - 1)));
        result.y = all(1) - result.y * square * all(1.0 / (term * (term + 1)));
    }
    result.y = result.y * x;
    result = turned(result, result);
    return turned(result, result);
}

/// The way that a velocity points; +x for none.
HWY_INLINE Pair heading(Pair velocity) {
    const Floats speed = Sqrt(length_squared(velocity));
    const auto moving = speed > all(0);
    return {IfThenElse(moving, velocity.x / speed, all(1)), IfThenElseZero(moving, velocity.y / speed)};
}

HWY_INLINE std::array<double, 1> parts(double number) {
    return {number};
}

HWY_INLINE std::array<double, 4> parts(Color color) {
    return {color.r, color.g, color.b, color.a};
}

/// Multiplies `values` by a curve. Each stretch in turn takes over the lanes that have reached it.
template <class Value, std::size_t Count>
HWY_INLINE void follow(const std::vector<LifeKey<Value>>& keys, Floats progress,
                       std::array<Floats, Count>& values) {
    if (keys.empty()) {
        return;
    }
    std::array<Floats, Count> curve;
    for (std::size_t part = 0; part < Count; ++part) {
        curve[part] = all(parts(keys.front().value)[part]);
    }
    for (std::size_t k = 0; k < keys.size(); ++k) {
        const LifeKey<Value>& next = keys[std::min(k + 1, keys.size() - 1)];
        const Floats along = (progress - all(keys[k].time)) / all(std::max(next.time - keys[k].time, 1e-9));
        const auto reached = progress >= all(keys[k].time);
        const auto from = parts(keys[k].value);
        const auto to = parts(next.value);
        for (std::size_t part = 0; part < Count; ++part) {
            curve[part] =
                IfThenElse(reached, all(from[part]) + all(to[part] - from[part]) * along, curve[part]);
        }
    }
    for (std::size_t part = 0; part < Count; ++part) {
        values[part] = values[part] * curve[part];
    }
}

HWY_INLINE Floats between(Floats value, double least, double most) {
    return IfThenElse(value > all(least), IfThenElse(value < all(most), value, all(most)), all(least));
}

/// As image::premultiply() does it.
HWY_INLINE auto premultiplied(const std::array<Floats, 4>& color) {
    const Floats alpha = between(color[3], 0, 1) * all(255);
    return Or(Or(ConvertTo(integers, between(color[0], 0, 1) * alpha + all(0.5)),
                 hn::ShiftLeft<8>(ConvertTo(integers, between(color[1], 0, 1) * alpha + all(0.5)))),
              Or(hn::ShiftLeft<16>(ConvertTo(integers, between(color[2], 0, 1) * alpha + all(0.5))),
                 hn::ShiftLeft<24>(ConvertTo(integers, alpha + all(0.5)))));
}

HWY_INLINE Floats frame_shown(const Sitting& sitting, Floats age, Floats progress, Floats luck) {
    const Particles& settings = sitting.settings;
    const Floats frames = all(sitting.frames);
    // A time on a boundary shows the new frame, despite rounding.
    const Floats late = all(1 + 1e-6);
    Floats frame = settings.random_frame ? Floor(luck * frames) : all(0);
    if (settings.frame_rate > 0) {
        frame = frame + Floor(age * all(settings.frame_rate) * late);
        frame = frame - Floor(frame / frames) * frames;
    } else if (!settings.random_frame) {
        frame = Floor(progress * frames * late);
    }
    return between(frame, 0, sitting.frames - 1);
}

} // namespace

Extent fly(Columns& columns, const Flight& flight, double time, std::vector<std::uint32_t>& dead) {
    const auto endless = Set(doubles, draw::Bounds::endless);
    auto left = endless;
    auto top = endless;
    auto right = Neg(endless);
    auto bottom = Neg(endless);
    Floats scale = all(0);
    Floats speed = all(0);
    const Flight step = flight;
    for (std::size_t i = 0; i < columns.count; i += lanes) {
        const auto [offset, velocity] = flown(columns, i, step);
        StoreU(offset.x, floats, columns.x.data() + i);
        StoreU(offset.y, floats, columns.y.data() + i);
        StoreU(velocity.x, floats, columns.velocity_x.data() + i);
        StoreU(velocity.y, floats, columns.velocity_y.data() + i);
        const auto present = FirstN(floats, std::min(columns.count - i, lanes));
        const auto alive =
            And(present, age_at(columns, i, time) < load(columns.lifetime, i) * all(end_of_life));
        std::array<std::uint8_t, 8> died{};
        StoreMaskBits(floats, AndNot(alive, present), died.data());
        for (unsigned bits = died[0]; bits != 0; bits &= bits - 1) {
            dead.push_back(static_cast<std::uint32_t>(i + hwy::Num0BitsBelowLS1Bit_Nonzero32(bits)));
        }
        const auto counts = PromoteTo(doubles, IfThenElseZero(alive, all(1))) > Zero(doubles);
        const auto x = place(columns.origin_x, i, offset.x);
        const auto y = place(columns.origin_y, i, offset.y);
        left = IfThenElse(And(counts, x < left), x, left);
        top = IfThenElse(And(counts, y < top), y, top);
        right = IfThenElse(And(counts, x > right), x, right);
        bottom = IfThenElse(And(counts, y > bottom), y, bottom);
        scale = Max(
            scale, IfThenElseZero(alive, length_squared({load(columns.axis_x, i), load(columns.axis_y, i)})));
        speed = Max(speed, IfThenElseZero(alive, length_squared(velocity)));
    }
    return {{{GetLane(MinOfLanes(doubles, left)), GetLane(MinOfLanes(doubles, top))},
             {GetLane(MaxOfLanes(doubles, right)), GetLane(MaxOfLanes(doubles, bottom))}},
            GetLane(MaxOfLanes(floats, scale)),
            GetLane(MaxOfLanes(floats, speed))};
}

void pose(const Columns& columns, std::size_t first, const Sitting& sitting, draw::Stamps& stamps) {
    const Particles& settings = sitting.settings;
    const Color tint = settings.style.color;
    stamps.count = std::min(columns.count - first, draw::Stamps::capacity);
    for (std::size_t out = 0; out < stamps.count; out += lanes) {
        const std::size_t i = first + out;
        const auto [offset, velocity] = flown(columns, i, sitting.flight);
        StoreU(place(columns.origin_x, i, offset.x), doubles, &stamps.x[out]);
        StoreU(place(columns.origin_y, i, offset.y), doubles, &stamps.y[out]);

        const Floats age = age_at(columns, i, sitting.time);
        const Floats progress = between(age / load(columns.lifetime, i), 0, 1);
        Pair axis = turned({load(columns.axis_x, i), load(columns.axis_y, i)},
                           direction(load(columns.spin, i) * age));
        if (settings.align) {
            axis = turned(axis, heading(velocity));
        }
        std::array scale{all(1)};
        follow(settings.size_over_life, progress, scale);
        StoreU(axis.x * scale[0], floats, &stamps.axis_x[out]);
        StoreU(axis.y * scale[0], floats, &stamps.axis_y[out]);

        std::array color{all(tint.r), all(tint.g), all(tint.b), all(tint.a)};
        follow(settings.color_over_life, progress, color);
        StoreU(premultiplied(color), integers, &stamps.color[out]);

        const Floats frame = frame_shown(sitting, age, progress, load(columns.luck, i));
        StoreU(ConvertTo(integers, IfThenElse(age > all(-1e-8), frame, all(-1))), integers,
               &stamps.kind[out]);
    }
}

} // namespace diorama::content::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace diorama::content {

HWY_EXPORT(fly);
HWY_EXPORT(pose);

Extent fly(Columns& columns, const Flight& flight, double time, std::vector<std::uint32_t>& dead) {
    return HWY_DYNAMIC_DISPATCH(fly)(columns, flight, time, dead);
}

void pose(const Columns& columns, std::size_t first, const Sitting& sitting, draw::Stamps& stamps) {
    HWY_DYNAMIC_DISPATCH(pose)(columns, first, sitting, stamps);
}

} // namespace diorama::content
#endif
