#pragma once

#include <cmath>

namespace diorama::internal::content {

/// How far short of a boundary a time may fall, through rounding alone, and still count as on it.
inline double slack(double seconds) {
    return 1e-9 + std::abs(seconds) * 1e-15;
}

/// The remainder from 0 up to `period`, for negative values too. One too large to have any is 0.
inline double wrapped(double value, double period) {
    const double rest = std::fmod(value, period);
    if (rest < 0) {
        return rest + period;
    }
    return std::isnan(rest) ? 0 : rest;
}

} // namespace diorama::internal::content
