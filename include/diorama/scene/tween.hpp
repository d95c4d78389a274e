#pragma once

#include <diorama/content/animation.hpp>
#include <diorama/content/ease.hpp>
#include <diorama/core/angle.hpp>
#include <diorama/core/color.hpp>
#include <diorama/core/rect.hpp>

#include <array>
#include <string>
#include <vector>

namespace diorama {

/// One to four numbers. One stands for a pair, and a pair leaves a position's z alone.
struct TweenValue {
    std::array<double, 4> parts{};
    int count = 1;

    constexpr TweenValue() = default;
    constexpr TweenValue(Number auto number) : parts{static_cast<double>(number)} {}
    constexpr TweenValue(Angle angle) : parts{angle.degrees()} {}
    constexpr TweenValue(Vec2 pair) : parts{pair.x, pair.y}, count(2) {}
    constexpr TweenValue(Vec3 point) : parts{point.x, point.y, point.z}, count(3) {}
    constexpr TweenValue(Color color) : parts{color.r, color.g, color.b, color.a}, count(4) {}
    constexpr TweenValue(const Rect& rect) : parts{rect.x, rect.y, rect.width, rect.height}, count(4) {}

    friend constexpr bool operator==(const TweenValue&, const TweenValue&) = default;
};

struct TweenKey {
    double time = 0; ///< In seconds, from 0.
    TweenValue value{};

    friend constexpr bool operator==(const TweenKey&, const TweenKey&) = default;
};

/// Drives a number, pair or colour in a component of its entity. A cycle runs from 0 to the last key's time.
struct Tween {
    std::string property{};       ///< The component and its field, such as "sprite.color".
    std::vector<TweenKey> keys{}; ///< In order of time. Two at one time make a jump.
    Ease ease = Ease::linear; ///< Between each two keys. An overshoot stops at the end of the field's range.
    Loop loop = Loop::once;   ///< Once it has ended, it leaves the field alone.
    double time = 0;          ///< Seconds played. Each step adds to it; set it to seek. It is not saved.

    /// The value at `time`.
    [[nodiscard]] TweenValue value() const;

    /// Whether it runs once, and has reached its last key.
    [[nodiscard]] bool finished() const;

    friend bool operator==(const Tween&, const Tween&) = default;
};

/// An entity's tweens, applied in order.
struct Tweens {
    std::vector<Tween> list{};

    friend bool operator==(const Tweens&, const Tweens&) = default;
};

} // namespace diorama
