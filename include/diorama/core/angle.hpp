#pragma once

#include <diorama/core/vec.hpp>

#include <compare>

namespace diorama {

/// An angle, turning +x toward +y. Make one with degrees() or radians().
class Angle {
public:
    constexpr Angle() = default;

    [[nodiscard]] constexpr double degrees() const { return degrees_; }
    [[nodiscard]] constexpr double radians() const { return degrees_ * radians_per_degree; }

    /// The cosine and sine: the same bits on every machine, and exact at right angles.
    [[nodiscard]] Vec2 direction() const;

    friend constexpr Angle operator+(Angle a, Angle b) { return Angle(a.degrees_ + b.degrees_); }
    friend constexpr Angle operator-(Angle a, Angle b) { return Angle(a.degrees_ - b.degrees_); }
    friend constexpr Angle operator-(Angle a) { return Angle(-a.degrees_); }
    friend constexpr Angle operator*(Angle a, double k) { return Angle(a.degrees_ * k); }
    friend constexpr Angle operator*(double k, Angle a) { return a * k; }
    friend constexpr Angle operator/(Angle a, double k) { return Angle(a.degrees_ / k); }
    friend constexpr Angle& operator+=(Angle& a, Angle b) { return a = a + b; }
    friend constexpr Angle& operator-=(Angle& a, Angle b) { return a = a - b; }
    /// Angles do not wrap: 360 degrees is more than 0.
    friend constexpr auto operator<=>(Angle, Angle) = default;

    friend constexpr Angle degrees(double value);
    friend constexpr Angle radians(double value);

private:
    static constexpr double radians_per_degree = 3.14159265358979323846 / 180;

    constexpr explicit Angle(double value) : degrees_(value) {}

    double degrees_ = 0;
};

[[nodiscard]] constexpr Angle degrees(double value) {
    return Angle(value);
}

[[nodiscard]] constexpr Angle radians(double value) {
    return Angle(value / Angle::radians_per_degree);
}

/// The way that a vector points, above -180 degrees and up to 180; 0 for no length. It has the same bits on
/// every machine, and is exact at multiples of 45.
[[nodiscard]] Angle angle_of(Vec2 v);

/// A vector, turned.
[[nodiscard]] Vec2 rotated(Vec2 v, Angle angle);

} // namespace diorama
