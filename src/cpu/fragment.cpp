#include "cpu/fragment.hpp"

#include "cpu/shading/pixel.hpp"
#include "image/premultiply.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace diorama::internal::cpu {
namespace {

using image::channel;
using image::from_channels;
using image::multiply_bytes;
using plan::Sampling;

/// Two texels along one axis, and the weight of the second.
struct Taps {
    int first = 0;
    int second = 0;
    int weight = 0;
    bool in_gap = false;
};

int texel_index(const Axis& axis, int index) {
    const auto modulo = [](int value, int period) { return (value % period + period) % period; };
    if (axis.wrap == Wrap::repeat) {
        index = modulo(index, axis.size);
    } else if (axis.wrap == Wrap::mirror) {
        index = modulo(index, 2 * axis.size);
        index = std::min(index, 2 * axis.size - 1 - index);
    }
    return std::clamp(index + axis.offset, axis.first, axis.last);
}

/// For a value that is 0 or more.
int nearest_whole(float value) {
    return static_cast<int>(value + 0.5F); // NOLINT(bugprone-incorrect-roundings)
}

Taps taps(const Axis& axis, Sampling sampling, float at) {
    Taps result;
    at = std::clamp(at, -farthest_texel, farthest_texel);
    if (axis.period > 0) {
        at -= std::floor(at / axis.period) * axis.period;
        result.in_gap = axis.has_gaps() && at >= static_cast<float>(axis.size);
        at = std::clamp(at, -farthest_texel, farthest_texel);
    }
    if (sampling != Sampling::nearest) {
        at -= 0.5F;
    }
    const float whole = std::floor(at);
    result.first = texel_index(axis, static_cast<int>(whole));
    result.second = texel_index(axis, static_cast<int>(whole) + 1);
    float fraction = sampling == Sampling::nearest ? 0 : at - whole;
    if (sampling == Sampling::area) {
        fraction = std::clamp((fraction - 0.5F) * axis.area_scale + 0.5F, 0.0F, 1.0F);
    }
    result.weight = nearest_whole(fraction * full_weight);
    return result;
}

/// a + round((b - a) weight / 2^15)
std::uint32_t mix(std::uint32_t a, std::uint32_t b, int weight) {
    return from_channels([&](int i) {
        const auto from = static_cast<int>(channel(a, i));
        return from + (((static_cast<int>(channel(b, i)) - from) * weight + (1 << 14)) >> 15);
    });
}

std::uint32_t sample(const Texels& texels, const Taps& across, const Taps& down) {
    const auto along_row = [&](int y) {
        const std::uint32_t* row = texels.data + static_cast<std::ptrdiff_t>(y) * texels.pitch;
        return mix(row[across.first], row[across.second], across.weight);
    };
    return mix(along_row(down.first), along_row(down.second), down.weight);
}

} // namespace

std::uint32_t sample_at(const Texels& texels, Sampling sampling, const Axis& across, float u,
                        const Axis& down, float v) {
    return sample(texels, taps(across, sampling, u), taps(down, sampling, v));
}

std::optional<Fragment> fragment_at(const Primitive& primitive, int x, int y) {
    for (int i = 0; i < primitive.edge_count; ++i) {
        if (primitive.edges[i].at(x, y) < 0) {
            return std::nullopt;
        }
    }
    Fragment result{.color = primitive.color};
    if (primitive.perspective) {
        const float nearness = primitive.nearness.at(x, y);
        if (nearness < primitive.least_nearness || nearness > primitive.most_nearness) {
            return std::nullopt;
        }
        result.depth = std::bit_cast<std::uint32_t>(nearness) + primitive.depth_bias;
    }
    if (primitive.shader != nullptr) {
        const auto color = shading::shade_pixel(primitive, x, y, primitive.shader->scratch);
        result.color = color.value_or(0);
        result.in_gap = !color;
        return result;
    }
    const auto value = [&, dx = x - primitive.anchor_x, dy = y - primitive.anchor_y](const Plane& plane) {
        return primitive.perspective
                   ? plane.at(dx, dy) / std::max(primitive.divisor.at(dx, dy), least_divisor)
                   : plane.at(dx, dy);
    };
    if (primitive.shaded) {
        const auto byte = [&](int i) {
            return nearest_whole(std::clamp(value(primitive.shade[i]), 0.0F, 255.0F));
        };
        result.color = from_channels([&, alpha = byte(3)](int i) { return std::min(byte(i), alpha); });
    }
    if (primitive.texels != nullptr) {
        const Taps across = taps(primitive.u, primitive.sampling, value(primitive.u.coordinate));
        const Taps down = taps(primitive.v, primitive.sampling, value(primitive.v.coordinate));
        result.in_gap = across.in_gap || down.in_gap;
        result.color = image::multiply(sample(*primitive.texels, across, down), result.color);
    }
    return result;
}

std::uint32_t blend(Blend mode, std::uint32_t source, std::uint32_t destination) {
    if (mode == Blend::opaque) {
        const Pixel straight = image::unpremultiply(source);
        return image::premultiply(Pixel{straight.r, straight.g, straight.b, 255});
    }
    const std::uint32_t uncovered = 255 - channel(source, 3);
    return from_channels([&](int i) {
        const std::uint32_t s = channel(source, i);
        const std::uint32_t d = channel(destination, i);
        if (mode == Blend::additive) {
            return std::min(s + d, 255U);
        }
        return mode == Blend::multiply ? multiply_bytes(d, s + uncovered) : s + multiply_bytes(d, uncovered);
    });
}

} // namespace diorama::internal::cpu
