#include "io/aseprite/blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

/// The modes are those of W3C's Compositing and Blending, and three more.
namespace diorama::internal::io::aseprite {
namespace {

using Rgb = std::array<double, 3>;

template <class Channel>
Pixel by_channel(Pixel under, Pixel over, int alpha, Channel channel) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(std::clamp(value, 0, 255)); };
    return {byte(channel(under.r, over.r)), byte(channel(under.g, over.g)), byte(channel(under.b, over.b)),
            byte(alpha)};
}

int quotient(int a, int b) {
    return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b;
}

int screen(int a, int b) {
    return a + b - scaled(a, b);
}

int hard_light(int lit, int light) {
    return light < 128 ? scaled(lit, 2 * light) : screen(lit, 2 * light - 255);
}

int soft_light(int lit, int light) {
    const double base = lit / 255.0;
    const double push = 2 * light / 255.0 - 1;
    const double lightest = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : std::sqrt(base);
    return static_cast<int>(
        std::lround(255 * (base + push * (push <= 0 ? base * (1 - base) : lightest - base))));
}

int mix_channel(int under, int over, BlendMode mode) {
    switch (mode) {
    case BlendMode::multiply:
        return scaled(under, over);
    case BlendMode::screen:
        return screen(under, over);
    case BlendMode::overlay:
        return hard_light(over, under);
    case BlendMode::darken:
        return std::min(under, over);
    case BlendMode::lighten:
        return std::max(under, over);
    case BlendMode::color_dodge:
        return quotient(under, 255 - over);
    case BlendMode::color_burn:
        return 255 - quotient(255 - under, over);
    case BlendMode::hard_light:
        return hard_light(under, over);
    case BlendMode::soft_light:
        return soft_light(under, over);
    case BlendMode::difference:
        return std::abs(under - over);
    case BlendMode::exclusion:
        return under + over - 2 * scaled(under, over);
    case BlendMode::addition:
        return under + over;
    case BlendMode::subtract:
        return under - over;
    case BlendMode::divide:
        return quotient(under, over);
    default:
        return over;
    }
}

double luminosity(const Rgb& color) {
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

double saturation(const Rgb& color) {
    return std::ranges::max(color) - std::ranges::min(color);
}

Rgb with_saturation(const Rgb& color, double wanted, bool early) {
    const double least = std::ranges::min(color);
    const double range = saturation(color);
    Rgb result = color;
    for (double& channel : result) {
        channel = range > 0 ? (channel - least) * wanted / range : 0;
    }
    // Early versions left a channel as it was when green tied with another for the least.
    if (early && color[1] == least && (color[0] == least || color[2] == least)) {
        const std::size_t missed = color[0] == least ? 0 : 1;
        result[missed] = least;
    }
    return result;
}

Rgb with_luminosity(Rgb color, double wanted) {
    const double shift = wanted - luminosity(color);
    for (double& channel : color) {
        channel += shift;
    }
    // What leaves the gamut is drawn toward its grey until it is back inside.
    const double grey = luminosity(color);
    const auto [least, most] = std::ranges::minmax(color);
    for (double& channel : color) {
        channel = least < 0 && grey > least ? grey + (channel - grey) * grey / (grey - least) : channel;
        channel = most > 1 && most > grey ? grey + (channel - grey) * (1 - grey) / (most - grey) : channel;
    }
    return color;
}

/// The colour that the mode makes of two, with the upper one's alpha.
Pixel mix(Pixel under, Pixel over, BlendMode mode) {
    const bool early = mode >= BlendMode::early_hue;
    if (early) {
        mode = mode == BlendMode::early_hue ? BlendMode::hue : BlendMode::saturation;
    }
    if (mode < BlendMode::hue || mode > BlendMode::luminosity) {
        return by_channel(under, over, over.a, [&](int a, int b) { return mix_channel(a, b, mode); });
    }
    const Rgb lower{under.r / 255.0, under.g / 255.0, under.b / 255.0};
    const Rgb upper{over.r / 255.0, over.g / 255.0, over.b / 255.0};
    const Rgb tint = mode == BlendMode::hue          ? with_saturation(upper, saturation(lower), early)
                     : mode == BlendMode::saturation ? with_saturation(lower, saturation(upper), early)
                     : mode == BlendMode::color      ? upper
                                                     : lower;
    const Rgb result = with_luminosity(tint, luminosity(mode == BlendMode::luminosity ? upper : lower));
    const auto byte = [](double value) {
        return static_cast<std::uint8_t>(std::clamp(255 * value, 0.0, 255.0));
    };
    return {byte(result[0]), byte(result[1]), byte(result[2]), over.a};
}

/// `over` at an alpha above 0.
Pixel cover(Pixel under, Pixel over, int alpha) {
    const int total = screen(under.a, alpha);
    return by_channel(under, over, total, [&](int a, int b) { return a + (b - a) * alpha / total; });
}

Pixel toward(Pixel from, Pixel to, int amount) {
    return by_channel(from, to, from.a, [&](int a, int b) { return a + scaled(b - a, amount); });
}

} // namespace

void blend_row(std::span<Pixel> under, std::span<const Pixel> over, BlendMode mode, int opacity) {
    for (std::size_t x = 0; x < over.size(); ++x) {
        const Pixel top = over[x];
        const int alpha = scaled(top.a, opacity);
        Pixel& pixel = under[x];
        if (alpha == 0) {
            continue;
        }
        if (pixel.a == 0 || (alpha == 255 && mode == BlendMode::normal)) {
            pixel = {top.r, top.g, top.b, static_cast<std::uint8_t>(alpha)};
        } else if (mode == BlendMode::normal) {
            pixel = cover(pixel, top, alpha);
        } else {
            // A mode counts for as much as there is under it, and then again for as much as the two overlap.
            const Pixel mixed = cover(pixel, mix(pixel, top, mode), alpha);
            pixel = toward(toward(cover(pixel, top, alpha), mixed, pixel.a), mixed, scaled(pixel.a, alpha));
        }
    }
}

} // namespace diorama::internal::io::aseprite
