#include "plan/shapes/disc.hpp"

#include "image/premultiply.hpp"

#include <cmath>

namespace diorama::internal::plan {
namespace {

/// A number for each pixel of a group.
using Four = Shade;

/// In pixels. Within one, an edge of this radius is straight to a level or two.
constexpr double least_radius = 4;

Four least(Four a, Four b) {
    return a < b ? a : b;
}

Four most(Four a, Four b) {
    return a > b ? a : b;
}

Four magnitude(Four value) {
    return std::bit_cast<Four>(std::bit_cast<Channels>(value) & 0x7fffffff);
}

/// Pixels, as seen from a circle's centre.
class Bearing {
public:
    Bearing(Four x, Four y)
        : longer_(most(magnitude(x), magnitude(y))),
          shorter_(most(least(magnitude(x), magnitude(y)), Four{} + 1.0F / 64)),
          scale_(0.5F / (most(longer_, shorter_) * shorter_)) {
        const Four square = most(x * x + y * y, Four{} + 1);
        distance_ =
            Four{std::sqrt(square[0]), std::sqrt(square[1]), std::sqrt(square[2]), std::sqrt(square[3])};
    }

    /// Each pixel's area on the inside of the circle's nearest tangent. A line at a distance t from a unit
    /// square's centre, with the normal (a, b), cuts off
    ///     (max((a + b) / 2 - t, 0)^2 - max((a - b) / 2 - t, 0)^2) / 2ab.
    /// Here all three are multiplied by the distance, which cancels.
    [[nodiscard]] Four inside(float radius) const {
        const Four past = magnitude(distance_ - radius) * distance_;
        const Four outer = most((longer_ + shorter_) * 0.5F - past, Four{});
        const Four between = least(outer, shorter_);
        const Four cut_off = between * (outer + outer - between) * scale_;
        return distance_ < radius ? 1 - cut_off : cut_off;
    }

private:
    Four longer_;
    Four shorter_;
    Four scale_;
    Four distance_;
};

Channels to_levels(Four value) {
    return __builtin_convertvector(value + 0.5F, Channels);
}

/// Tangents enclose as much as a circle whose radius's square is greater by a twelfth.
float drawn_radius(double radius) {
    return radius > 0 ? static_cast<float>(std::sqrt(radius * radius - 1.0 / 12)) : -1;
}

/// Between these distances from the centre lie the centres of all pixels that an edge passes through.
struct Rim {
    float from;
    float to;
    std::uint32_t within; ///< The colour inside it.
};

template <class Color>
void for_each_group(const PixelRect& box, Vec2 centre, Rim rim, std::uint32_t* out, std::ptrdiff_t pitch,
                    Color color) {
    const auto first = static_cast<float>(box.x + 0.5 - centre.x);
    for (int row = 0; row < box.height; ++row) {
        const auto y = static_cast<float>(box.y + row + 0.5 - centre.y);
        // How far the middle of a group may be from the centre's column, to be all inside or partly so.
        const float solid = std::sqrt(std::max(rim.from * rim.from - y * y, 0.0F)) - 1.5F;
        const float touched = std::sqrt(std::max(rim.to * rim.to - y * y, 0.0F)) + 1.5F;
        for (int column = 0; column < box.width; column += pixel_group) {
            const float x = first + static_cast<float>(column);
            const float middle = std::abs(x + 1.5F);
            const Channels colors = middle < solid     ? Channels{} + static_cast<std::int32_t>(rim.within)
                                    : middle > touched ? Channels{}
                                                       : color(Bearing(Four{0, 1, 2, 3} + x, Four{} + y));
            std::memcpy(out + row * pitch + column, &colors, sizeof colors);
        }
    }
}

Channels packed(Channels red, Channels green, Channels blue, Channels alpha) {
    return red | green << 8 | blue << 16 | alpha << 24;
}

} // namespace

std::optional<Disc> Disc::of(const draw::ShapeDraw& shape, const Placement& place) {
    if (shape.type != ShapeType::circle || place.perspective) {
        return std::nullopt;
    }
    const Vec2 across(place.x.x, place.y.x);
    const Vec2 down(place.x.y, place.y.y);
    const double square = dot(across, across);
    Disc disc;
    disc.radius_ = on_fine_grid(std::sqrt(square) * shape.box.width / 2);
    disc.stroke_ = on_fine_grid(std::sqrt(square) * shape.stroke);
    const double hole = disc.radius_ - disc.stroke_ / 2;
    const bool round = shape.box.width == shape.box.height &&
                       std::abs(square - dot(down, down)) + std::abs(dot(across, down)) < square * 1e-6;
    const bool gentle = disc.radius_ >= least_radius && (hole >= least_radius || hole <= 0);
    const bool small = 2 * disc.radius_ + disc.stroke_ < Strip::most_rows - 1;
    return round && gentle && small && (shape.stroke == 0 || disc.stroke_ >= faint_width)
               ? std::optional(disc)
               : std::nullopt;
}

PixelRect Disc::box(Vec2 centre) const {
    const Vec2 reach = Vec2(1, 1) * (radius_ + stroke_ / 2);
    return pixels_touched({centre - reach, centre + reach});
}

[[gnu::flatten]] void Disc::write(Vec2 centre, const Overlay::Inks& inks, std::uint32_t* out,
                                  std::ptrdiff_t pitch) const {
    const auto as_floats = [](Channels ink) { return __builtin_convertvector(ink, Four); };
    const Four fill = as_floats(inks[1]);
    const Four stroke = as_floats(inks[2]);
    const Four both = as_floats(inks[3]);
    const float outline = drawn_radius(radius_);
    const float outer_edge = drawn_radius(radius_ + stroke_ / 2);
    const float inner_edge = drawn_radius(radius_ - stroke_ / 2);
    const Rim rim{std::max(inner_edge - 0.75F, 0.0F), outer_edge + 0.75F,
                  image::from_channels([&](int i) { return inks[1][i]; })};
    if (stroke_ == 0 && fill[0] == fill[3] && fill[1] == fill[3] && fill[2] == fill[3]) {
        for_each_group(box(centre), centre, rim, out, pitch, [&](const Bearing& pixels) {
            const Channels grey = to_levels(pixels.inside(outline) * fill[3]);
            return packed(grey, grey, grey, grey);
        });
        return;
    }
    for_each_group(box(centre), centre, rim, out, pitch, [&](const Bearing& pixels) {
        const Four within = pixels.inside(outline);
        const Four of_fill = least(pixels.inside(inner_edge), within);
        const Four of_both = within - of_fill;
        const Four of_stroke = most(pixels.inside(outer_edge) - within, Four{});
        const auto part = [&](int i) {
            return to_levels(of_fill * fill[i] + of_both * both[i] + of_stroke * stroke[i]);
        };
        return packed(part(0), part(1), part(2), part(3));
    });
}

} // namespace diorama::internal::plan
