#pragma once

#include <type_traits>

namespace diorama {

/// Any built-in number, so that `{column * 16, 0.5f}` needs no casts.
template <class T>
concept Number = std::is_arithmetic_v<T>;

/// A point, offset or size. Arithmetic between two of them goes component by component.
struct Vec2 {
    double x = 0;
    double y = 0;

    constexpr Vec2() = default;
    constexpr Vec2(Number auto first, Number auto second)
        : x(static_cast<double>(first)), y(static_cast<double>(second)) {}

    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
    friend constexpr Vec2 operator/(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
    friend constexpr Vec2 operator*(double k, Vec2 a) { return a * k; }
    friend constexpr Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
    friend constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
    friend constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
    friend constexpr Vec2& operator*=(Vec2& a, double k) { return a = a * k; }
    friend constexpr Vec2& operator/=(Vec2& a, double k) { return a = a / k; }
    friend constexpr bool operator==(Vec2, Vec2) = default;
};

[[nodiscard]] constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` is turned from `a` as +y is from +x.
[[nodiscard]] constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

[[nodiscard]] double length(Vec2 v);

/// The same way, with a length of 1. No length stays none.
[[nodiscard]] Vec2 normalized(Vec2 v);

/// `a` at 0 and `b` at 1.
[[nodiscard]] constexpr Vec2 lerp(Vec2 a, Vec2 b, double t) {
    return a * (1 - t) + b * t;
}

/// A position with a height. Higher z is nearer the viewer.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    constexpr Vec3() = default;
    constexpr Vec3(Vec2 xy, double height = 0) : x(xy.x), y(xy.y), z(height) {}
    constexpr Vec3(Number auto first, Number auto second) : Vec3(Vec2(first, second)) {}
    constexpr Vec3(Number auto first, Number auto second, Number auto third)
        : Vec3(Vec2(first, second), static_cast<double>(third)) {}

    [[nodiscard]] constexpr Vec2 xy() const { return {x, y}; }

    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator*(Vec3 a, double k) { return {a.x * k, a.y * k, a.z * k}; }
    friend constexpr Vec3 operator*(double k, Vec3 a) { return a * k; }
    friend constexpr Vec3 operator/(Vec3 a, double k) { return {a.x / k, a.y / k, a.z / k}; }
    friend constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
    friend constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
    friend constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
    friend constexpr Vec3& operator*=(Vec3& a, double k) { return a = a * k; }
    friend constexpr Vec3& operator/=(Vec3& a, double k) { return a = a / k; }
    friend constexpr bool operator==(Vec3, Vec3) = default;
};

/// Four numbers for a shader.
struct Vec4 {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 0;

    constexpr Vec4() = default;
    constexpr Vec4(Number auto first, Number auto second, Number auto third, Number auto fourth)
        : x(static_cast<float>(first)), y(static_cast<float>(second)), z(static_cast<float>(third)),
          w(static_cast<float>(fourth)) {}

    friend constexpr bool operator==(Vec4, Vec4) = default;
};

} // namespace diorama
