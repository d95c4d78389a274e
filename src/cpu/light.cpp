#include "cpu/light.hpp"

#include "cpu/fragment.hpp"
#include "cpu/shading/scalar.hpp"
#include "image/premultiply.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace diorama::internal::cpu {
namespace {

using image::channel;

using shading::scalar::choose;
using shading::scalar::greater;
using shading::scalar::lesser;
using shading::scalar::Real;
using shading::scalar::real;

Real magnitude(Real value) {
    return std::abs(value);
}

Real root(Real value) {
    return std::sqrt(value);
}

Real round_down(Real value) {
    return std::floor(value);
}

Real exponent_of(Real value) {
    return static_cast<float>((std::bit_cast<std::int32_t>(value) >> 23) - 127);
}

Real mantissa_of(Real value) {
    return std::bit_cast<float>((std::bit_cast<std::int32_t>(value) & 0x7fffff) | 0x3f800000);
}

Real two_to(Real whole) {
    return std::bit_cast<float>((static_cast<std::int32_t>(whole) + 127) << 23);
}

#define DIORAMA_STEP inline
#include "cpu/light_formula.inl"
#undef DIORAMA_STEP

std::array<float, 4> channels(std::uint32_t texel) {
    const auto part = [&](int i) { return static_cast<float>(channel(texel, i)); };
    return {part(0), part(1), part(2), part(3)};
}

/// Clear when there is no such map.
std::uint32_t map_texel(const Primitive& primitive, const Texels* map, int x, int y) {
    return map != nullptr ? fragment_at(showing(primitive, *map), x, y).value_or(Fragment()).color : 0;
}

Normal normal_at(const Primitive& primitive, int x, int y) {
    if (primitive.maps.normal == nullptr) {
        return {{0, 0}, 1};
    }
    return decode_normal(channels(map_texel(primitive, primitive.maps.normal, x, y)), primitive.maps.axes);
}

std::array<float, 3> light_at(const LightSource& source, const Normal& normal, int x, int y) {
    const Point point =
        on_ground(source.lighting, {static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
    const auto in_mask = [&](std::uint32_t mask) {
        const std::uint64_t row = source.mask_row(mask, (y - source.lighting.y) % plan::light_tile_side);
        return (row >> (x - source.lighting.x) % plan::light_tile_side & 1) != 0;
    };
    std::array<float, 3> sum = source.lighting.ambient;
    for (const plan::TileLight& seen : source.lights_at(x, y)) {
        const plan::Light& light = source.plan.light.lights[seen.light];
        if (!source.reaches(light) || in_mask(seen.mask)) {
            continue;
        }
        const Sightline line = sightline(light, point);
        float hidden = 0;
        for (const plan::ShadowEdge& edge : source.edges(seen)) {
            hidden += in_mask(edge.spared) ? 0 : hidden_by(edge, light, line, spread_of(light, line));
        }
        const float amount = strength(light, line) * greater(1 - hidden, 0) * relief(light, line, normal);
        std::array<float, 3> color = light.color;
        if (light.cookie != plan::none) {
            const Cookie cookie(source, light);
            const std::array<float, 4> texel =
                channels(sample_at(cookie.texels, cookie.sampling, cookie.u, along_row(light.cookie_u, point),
                                   cookie.v, along_row(light.cookie_v, point)));
            for (int i = 0; i < 3; ++i) {
                color[i] = color[i] / 255 * texel[i];
            }
        }
        for (int i = 0; i < 3; ++i) {
            sum[i] += color[i] * amount;
        }
    }
    return sum;
}

} // namespace

Cookie::Cookie(const LightSource& source, const plan::Light& light)
    : texels(source.texels[light.cookie]), sampling(source.plan.textures[light.cookie].mag) {
    const plan::Texture& texture = source.plan.textures[light.cookie];
    const auto [width, height] = texture.picture->size();
    u = {.last = width - 1, .size = width, .wrap = texture.wrap_x};
    v = {.last = height - 1, .size = height, .wrap = texture.wrap_y};
}

Primitive showing(const Primitive& primitive, const Texels& map) {
    Primitive result = primitive;
    result.texels = &map;
    result.color = image::white;
    result.shaded = false;
    result.shader = nullptr;
    return result;
}

std::uint32_t lit(std::uint32_t color, const Primitive& primitive, const LightSource& source, int x, int y) {
    const bool whiten = source.lighting.whiten != 0;
    const std::array<float, 3> light = light_at(source, normal_at(primitive, x, y), x, y);
    const std::uint32_t emission = whiten ? 0 : map_texel(primitive, primitive.maps.emission, x, y);
    const std::uint32_t alpha = channel(color, 3);
    return image::from_channels([&](int i) {
        if (i == 3) {
            return alpha;
        }
        const auto level = static_cast<std::uint32_t>(light_level(light[i]));
        const std::uint32_t reflected = ((whiten ? alpha : channel(color, i)) * level + 128) >> 8;
        return std::min(reflected + image::multiply_bytes(channel(emission, i), alpha), alpha);
    });
}

std::uint32_t painted_normal(const Primitive& primitive, int x, int y) {
    const Normal normal = normal_at(primitive, x, y);
    const std::array parts{normal.along.x, 0 - normal.along.y, normal.z, 1.0F};
    return image::from_channels([&](int i) { return static_cast<std::uint32_t>(encode_normal(parts[i])); });
}

std::uint32_t painted_emission(const Primitive& primitive, int x, int y) {
    return map_texel(primitive, primitive.maps.emission, x, y) | 0xff000000;
}

} // namespace diorama::internal::cpu
