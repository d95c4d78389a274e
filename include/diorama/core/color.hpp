#pragma once

#include <diorama/core/vec.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

namespace diorama {

/// An sRGB colour with straight alpha, each part from 0 to 1. White by default.
struct Color {
    float r = 1;
    float g = 1;
    float b = 1;
    float a = 1;

    constexpr Color() = default;
    constexpr Color(Number auto red, Number auto green, Number auto blue) : Color(red, green, blue, 1) {}
    /// Throws Error for integers that look like bytes, such as {255, 128, 0} or {0, 0, 0, 128}.
    template <Number R, Number G, Number B>
    constexpr Color(R red, G green, B blue, Number auto alpha)
        : r(static_cast<float>(red)), g(static_cast<float>(green)), b(static_cast<float>(blue)),
          a(static_cast<float>(alpha)) {
        if constexpr (std::is_integral_v<R> && std::is_integral_v<G> && std::is_integral_v<B>) {
            if (r > 1 || g > 1 || b > 1 || (std::is_integral_v<decltype(alpha)> && a > 1)) {
                parts_are_from_0_to_1();
            }
        }
    }

    /// From 0xRRGGBB, opaque.
    [[nodiscard]] static constexpr Color rgb(std::uint32_t hex) { return rgba(hex << 8 | 0xff); }

    /// From 0xRRGGBBAA.
    [[nodiscard]] static constexpr Color rgba(std::uint32_t hex) {
        return {(hex >> 24) / 255.0, (hex >> 16 & 0xff) / 255.0, (hex >> 8 & 0xff) / 255.0,
                (hex & 0xff) / 255.0};
    }

    /// From "#rgb", "#rrggbb" or "#rrggbbaa" in either case; none for anything else.
    [[nodiscard]] static std::optional<Color> parse(std::string_view text);

    [[nodiscard]] constexpr Color with_alpha(double alpha) const { return {r, g, b, alpha}; }

    friend constexpr Color operator*(Color x, Color y) {
        return {x.r * y.r, x.g * y.g, x.b * y.b, x.a * y.a};
    }
    friend constexpr bool operator==(Color, Color) = default;

private:
    /// Throws. In a constant expression, its name is the compiler's message.
    [[noreturn]] static void parts_are_from_0_to_1();
};

/// `from` at 0 and `to` at 1, part by part.
[[nodiscard]] constexpr Color lerp(Color from, Color to, double t) {
    return {from.r * (1 - t) + to.r * t, from.g * (1 - t) + to.g * t, from.b * (1 - t) + to.b * t,
            from.a * (1 - t) + to.a * t};
}

namespace colors {
inline constexpr Color white{1, 1, 1};
inline constexpr Color black{0, 0, 0};
inline constexpr Color transparent{0, 0, 0, 0};
} // namespace colors

} // namespace diorama
