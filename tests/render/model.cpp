#include "model.hpp"

#include "sketch.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace diorama::test {
namespace {

template <class Make>
Shade each_channel(Make make) {
    return {make(0), make(1), make(2), make(3)};
}

int wrapped(int index, int count, Wrap wrap) {
    const int round_trip = (index % (2 * count) + 2 * count) % (2 * count);
    switch (wrap) {
    case Wrap::repeat:
        return round_trip % count;
    case Wrap::mirror:
        return round_trip < count ? round_trip : 2 * count - 1 - round_trip;
    default:
        return std::clamp(index, 0, count - 1);
    }
}

/// Where a point along one side of a sprite reads: in which texels of the frame, and where among them.
struct Reading {
    int first;
    int count;
    double at;
    Wrap wrap = Wrap::clamp;
};

Shade filtered(const Texels& texels, const Reading& x, const Reading& y) {
    const auto texel = [&](double column, double row) {
        return shade_of(texels.image(x.first + wrapped(static_cast<int>(column), x.count, x.wrap),
                                     y.first + wrapped(static_cast<int>(row), y.count, y.wrap)));
    };
    if (texels.filter == Filter::nearest) {
        return texel(std::floor(x.at), std::floor(y.at));
    }
    const double left = std::floor(x.at - 0.5);
    const double top = std::floor(y.at - 0.5);
    const double across = x.at - 0.5 - left;
    const double down = y.at - 0.5 - top;
    const std::array around{texel(left, top), texel(left + 1, top), texel(left, top + 1),
                            texel(left + 1, top + 1)};
    return each_channel([&](int i) {
        return std::lerp(std::lerp(around[0][i], around[1][i], across),
                         std::lerp(around[2][i], around[3][i], across), down);
    });
}

/// One axis of a sprite and its frame.
struct Side {
    double length;
    int first;
    int count;
    double uv_offset;
    double uv_scale;
    double tile;
    double spacing;
    int near_border;
    int far_border;
    Wrap wrap;
};

Reading sliced(const Side& side, double along, SliceFill fill) {
    const int borders = side.near_border + side.far_border;
    const double shrink = borders > side.length ? side.length / borders : 1;
    const double start = side.near_border * shrink;
    const double end = side.length - side.far_border * shrink;
    if (along < start) {
        return {side.first, side.near_border, along / shrink};
    }
    if (along >= end && side.far_border > 0) {
        return {side.first + side.count - side.far_border, side.far_border, (along - end) / shrink};
    }
    const int middle = side.count - borders;
    return {side.first + side.near_border, middle,
            fill == SliceFill::tile ? std::fmod(along - start, middle)
                                    : (along - start) / (end - start) * middle};
}

std::optional<Reading> reading(const Sprite& sprite, const Side& side, double along) {
    if (along < 0 || along >= side.length) {
        return std::nullopt;
    }
    if (sprite.slice) {
        return sliced(side, along, sprite.slice_fill);
    }
    if (side.tile > 0) {
        const double in_copy = std::fmod(along, side.tile + side.spacing);
        return in_copy < side.tile
                   ? std::optional(Reading{side.first, side.count, in_copy / side.tile * side.count})
                   : std::nullopt;
    }
    return Reading{side.first, side.count,
                   (side.uv_offset + along / side.length * side.uv_scale) * side.count, side.wrap};
}

/// The shade nearest to `actual` among those that the rule gives within `slack` of a point.
Shade nearest_allowed(const Shade& actual, const Rule& rule, Vec2 point, double slack) {
    Shade low = rule(point);
    Shade high = low;
    for (const Vec2 way : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1), Vec2(-1, 0), Vec2(1, 0),
                           Vec2(0, -1), Vec2(0, 1)}) {
        const Shade shade = rule(point + way * slack);
        low = each_channel([&](int i) { return std::min(low[i], shade[i]); });
        high = each_channel([&](int i) { return std::max(high[i], shade[i]); });
    }
    return each_channel([&](int i) { return std::clamp(actual[i], low[i], high[i]); });
}

} // namespace

Shade shade_of(Pixel pixel) {
    const auto weighted = [&](int level) { return std::round(level * pixel.a / 255.0); };
    return {weighted(pixel.r), weighted(pixel.g), weighted(pixel.b), weighted(255)};
}

Pixel pixel_of(const Shade& shade) {
    const double alpha = std::round(shade[3]);
    const auto straight = [&](int i) {
        return static_cast<std::uint8_t>(std::min(255.0, std::round(std::round(shade[i]) * 255 / alpha)));
    };
    return alpha == 0 ? clear
                      : Pixel{straight(0), straight(1), straight(2), static_cast<std::uint8_t>(alpha)};
}

Shade product(const Shade& a, const Shade& b) {
    return each_channel([&](int i) { return a[i] * b[i] / 255; });
}

Shade blended(const Shade& source, const Shade& destination, Blend blend, double cutoff) {
    const double alpha = source[3] / 255;
    return each_channel([&](int i) {
        const double s = source[i];
        const double d = destination[i];
        switch (blend) {
        case Blend::additive:
            return std::min(255.0, s + d);
        case Blend::multiply:
            return i == 3 ? d : d * (s / 255 + 1 - alpha);
        case Blend::opaque:
            return alpha < cutoff ? d : s * 255 / source[3];
        default:
            return s + d * (1 - alpha);
        }
    });
}

Shade sample(const Texels& texels, const PixelRect& frame, Vec2 point) {
    return filtered(texels, {frame.x, frame.width, point.x, texels.wrap_x},
                    {frame.y, frame.height, point.y, texels.wrap_y});
}

Shade sprite_at(const Sprite& sprite, const Texels& texels, Vec2 point, bool y_up) {
    const PixelRect frame =
        sprite.frame.value_or(PixelRect{0, 0, texels.image.width(), texels.image.height()});
    const Vec2 size = sprite.size.value_or(frame.size().vec());
    const Vec2 turn(std::cos(sprite.rotation.radians()), std::sin(sprite.rotation.radians()));
    const Vec2 offset = point - sprite.position.xy();
    const Vec2 local = Vec2(dot(turn, offset), cross(turn, offset)) / sprite.scale + sprite.pivot * size;

    const Slice slice = sprite.slice.value_or(Slice{});
    const auto x =
        reading(sprite,
                {size.x, frame.x, frame.width, sprite.uv_offset.x, sprite.uv_scale.x, sprite.tile_size.x,
                 sprite.tile_spacing.x, slice.left, slice.right, texels.wrap_x},
                sprite.flip_x ? size.x - local.x : local.x);
    const auto y =
        reading(sprite,
                {size.y, frame.y, frame.height, sprite.uv_offset.y, sprite.uv_scale.y, sprite.tile_size.y,
                 sprite.tile_spacing.y, slice.top, slice.bottom, texels.wrap_y},
                sprite.flip_y != y_up ? size.y - local.y : local.y);
    return x && y ? filtered(texels, *x, *y) : Shade{};
}

::testing::AssertionResult follows(const Image& actual, const Rule& rule, Tolerance tolerance, double slack) {
    bool blank = true;
    const Image expected = paint(actual.size(), [&](int x, int y) {
        // Further right than down, so that on a slanted edge it is being a left edge that counts.
        const Vec2 center(x + 0.5 + 1e-6, y + 0.5 + 1e-9);
        const Pixel pixel = pixel_of(rule(center));
        blank = blank && pixel == clear;
        return slack == 0 || pixel == actual(x, y)
                   ? pixel
                   : pixel_of(nearest_allowed(shade_of(actual(x, y)), rule, center, slack));
    });
    if (blank) {
        return ::testing::AssertionFailure() << "the rule draws nothing here, so the test shows nothing";
    }
    return same_picture(actual, expected, tolerance);
}

} // namespace diorama::test
