#include <diorama/core/angle.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

namespace diorama {
namespace {

constexpr std::size_t terms = 9;

/// The coefficients of x^first, x^(first + 2), ... in the series of the sine or cosine, highest first.
constexpr std::array<double, terms> series(int first) {
    std::array<double, terms> coefficients{};
    double term = 1;
    for (std::size_t i = 0; i < terms; ++i) {
        coefficients[terms - 1 - i] = term;
        const int power = first + 2 * static_cast<int>(i);
        term /= -(power + 1) * (power + 2);
    }
    return coefficients;
}

constexpr auto cosine_series = series(0);
constexpr auto sine_series = series(1);

/// In degrees, for a slope from 0 to 1. Three halvings of the angle leave the series little to do.
double arctangent(double slope) {
    if (slope == 1) {
        return 45;
    }
    for (int i = 0; i < 3; ++i) {
        slope /= 1 + std::sqrt(1 + slope * slope);
    }
    double sum = 0;
    for (int power = 2 * terms - 1; power > 0; power -= 2) {
        sum = 1.0 / power - sum * (slope * slope);
    }
    return radians(8 * slope * sum).degrees();
}

} // namespace

Vec2 Angle::direction() const {
    if (degrees_ == 0) {
        return {1, 0};
    }
    if (!std::isfinite(degrees_)) {
        return {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::quiet_NaN()};
    }
    // Whole turns and quarter turns come off exactly in degrees, leaving at most 45 for the series.
    const double turn = std::abs(degrees_) < 1e6 ? degrees_ : std::fmod(degrees_, 360);
    const auto quarters = static_cast<int>(turn * (1.0 / 90) + std::copysign(0.5, turn));
    const double x = (turn - 90 * quarters) * radians_per_degree;
    double cosine = 0;
    double sine = 0;
    for (std::size_t i = 0; i < terms; ++i) {
        cosine = cosine * (x * x) + cosine_series[i];
        sine = sine * (x * x) + sine_series[i];
    }
    sine *= x;
    const std::array<double, 5> around{sine, cosine, -sine, -cosine, sine};
    return {around[(quarters & 3) + 1], around[quarters & 3]};
}

Angle angle_of(Vec2 v) {
    if (v == Vec2()) {
        return {};
    }
    const double across = std::abs(v.x);
    const double down = std::abs(v.y);
    const double acute = down > across ? 90 - arctangent(across / down) : arctangent(down / across);
    const double turn = v.x < 0 ? 180 - acute : acute;
    return degrees(v.y < 0 && turn != 180 ? -turn : turn);
}

Vec2 rotated(Vec2 v, Angle angle) {
    const Vec2 way = angle.direction();
    return {v.x * way.x - v.y * way.y, v.x * way.y + v.y * way.x};
}

} // namespace diorama
