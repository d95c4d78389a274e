#pragma once

#include "core/exponential.hpp"

#include <diorama/core/vec.hpp>

#include <cmath>

namespace diorama::internal::content {

/// What gravity g and drag k do in t seconds. It solves v' = g - k v exactly, so paths do not depend on the
/// length of the steps. From a velocity v, a particle moves by `v * reach + fall`, and its velocity becomes
/// `v * kept + gain`.
struct Flight {
    float kept;
    float reach;
    float gain_x, gain_y;
    float fall_x, fall_y;

    Flight(double t, Vec2 g, double k) {
        // reach = (1 - e^-kt) / k, and drop = (t - reach) / k. Both cancel for a small kt, where a series
        // does not.
        const double x = k * t;
        double sum = 1;
        for (const double inverse : {1.0 / 7, 1.0 / 6, 1.0 / 5, 1.0 / 4, 1.0 / 3}) {
            sum = 1 - sum * x * inverse;
        }
        const bool small = std::abs(x) < 0.125;
        const double decay = small ? 1 - x * (1 - x * sum / 2) : core::exponential(-x);
        const double moved = small ? t * (1 - x * sum / 2) : (1 - decay) / k;
        const double drop = small ? t * t * sum / 2 : (t - moved) / k;
        kept = static_cast<float>(decay);
        reach = static_cast<float>(moved);
        gain_x = static_cast<float>(g.x * moved);
        gain_y = static_cast<float>(g.y * moved);
        fall_x = static_cast<float>(g.x * drop);
        fall_y = static_cast<float>(g.y * drop);
    }
};

/// A particle is dead from this fraction of its life, so that one of 0.1 s is dead at 0.1 s despite rounding.
inline constexpr float end_of_life = 1 - 2e-7F;

} // namespace diorama::internal::content
