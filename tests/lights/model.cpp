#include "lights/model.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace diorama::test {
namespace {

constexpr double never = 1e300;

/// The fraction of the way from `from` to `to` at which a line enters a caster, in the caster's own
/// coordinates; `never` if it does not, or if either end is inside.
double entry(const Caster& caster, Vec2 from, Vec2 to) {
    const Vec2 size = caster.size.value_or(Vec2(1, 1));
    const Vec2 pivot = caster.pivot.value_or(Vec2(0.5, 0.5));
    if (caster.type == CasterType::circle) {
        const auto on_unit = [&](Vec2 point) { return (point / size + pivot) * 2 - Vec2(1, 1); };
        const Vec2 start = on_unit(from);
        const Vec2 step = on_unit(to) - start;
        const double nearest = -dot(start, step) / dot(step, step);
        const double miss = length(start + step * nearest);
        const bool apart = length(start) > 1 && length(on_unit(to)) > 1;
        return apart && miss < 1 && nearest > 0 && nearest < 1
                   ? nearest - std::sqrt(1 - miss * miss) / length(step)
                   : never;
    }
    const std::array box{-pivot * size, (Vec2(1, 0) - pivot) * size, (Vec2(1, 1) - pivot) * size,
                         (Vec2(0, 1) - pivot) * size};
    const std::span<const Vec2> points =
        caster.type == CasterType::box ? std::span<const Vec2>(box) : caster.points;
    double first = never;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 side = points[(i + 1) % points.size()] - points[i];
        const double along_line = cross(points[i] - from, side) / cross(to - from, side);
        const double along_side = cross(points[i] - from, to - from) / cross(to - from, side);
        if (along_line > 0 && along_line < 1 && along_side >= 0 && along_side <= 1) {
            first = std::min(first, along_line);
        }
    }
    return first == never || contains(points, from) || contains(points, to) ? never : first;
}

bool blocked(const Rig& rig, Vec2 point, Vec3 toward) {
    return std::ranges::any_of(rig.casters, [&](const PlacedCaster& each) {
        const Affine back = *each.place.inverse();
        const double at = entry(each.caster, back.apply(point).xy(), back.apply(point + toward.xy()).xy());
        return at != never && at * toward.z < each.caster.height.value_or(never);
    });
}

/// The share of a source that is seen, by rays to points across it that are weighted as a round source's are.
double unblocked(const Rig& rig, Vec2 point, Vec3 toward, double source_radius) {
    if (source_radius == 0) {
        return blocked(rig, point, toward) ? 0 : 1;
    }
    constexpr int rays = 200;
    const Vec2 across = Vec2(-toward.y, toward.x) / length(toward.xy()) * source_radius;
    double seen = 0;
    for (int i = 0; i < rays; ++i) {
        const double t = (i + 0.5) / rays * 2 - 1;
        seen += blocked(rig, point, toward + across * t) ? 0 : 1.5 * (1 - t * t) / rays;
    }
    return seen;
}

double amount(const Rig& rig, const PlacedLight& placed, Vec2 point, Vec3 normal) {
    const auto& [light, place] = placed;
    const Vec2 aim{std::cos(place.rotation.radians()), std::sin(place.rotation.radians())};
    Vec3 toward(place.position.xy() - point, light.height);
    double source_radius = light.softness;
    double result = light.intensity;
    if (light.type == LightType::directional) {
        constexpr double far = 1e5;
        toward = Vec3(-aim * std::cos(light.elevation.radians()), std::sin(light.elevation.radians())) * far;
        source_radius *= far / light.radius;
    } else {
        const double t =
            std::clamp((length(toward.xy()) / light.radius - light.inner) / (1 - light.inner), 0.0, 1.0);
        result *= t < 1 ? std::pow(1 - t, light.falloff) : 0;
    }
    if (light.type == LightType::spot) {
        const double angle = 2 * std::abs(std::atan2(cross(aim, -toward.xy()), dot(aim, -toward.xy())));
        result *=
            std::clamp((light.cone.radians() - angle) / (light.cone - light.inner_cone).radians(), 0.0, 1.0);
    }
    if (normal != Vec3(0, 0, 1)) {
        result *= std::clamp(dot(normal.xy(), toward.xy()) / toward.z + normal.z, 0.0, 2.0);
    }
    return result > 0 && light.shadows ? result * unblocked(rig, point, toward, source_radius) : result;
}

} // namespace

void Rig::add_to(Frame& frame) const {
    frame.set_ambient(ambient);
    for (const auto& [light, place] : lights) {
        frame.add_light(light, place);
    }
    for (const auto& [caster, place] : casters) {
        frame.add_caster(caster, place);
    }
}

Vec3 Rig::light_at(Vec2 point, const Surface& surface) const {
    Vec3 sum(ambient.r, ambient.g, ambient.b);
    for (const PlacedLight& each : lights) {
        if (each.light.layers.contains(surface.layer)) {
            const Color color = each.light.color;
            sum += Vec3(color.r, color.g, color.b) * (color.a * amount(*this, each, point, surface.normal));
        }
    }
    return sum;
}

Pixel Rig::shade(Vec2 point, const Surface& surface) const {
    const Vec3 light = light_at(point, surface);
    const auto byte = [](double value) {
        return static_cast<std::uint8_t>(std::lround(std::min(value, 1.0) * 255));
    };
    return {byte(surface.color.r * light.x + surface.emission.r),
            byte(surface.color.g * light.y + surface.emission.g),
            byte(surface.color.b * light.z + surface.emission.b), 255};
}

Image Rig::picture(const Frame& frame, const std::function<Surface(Vec2)>& surface) const {
    Image image(frame.output().size);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const Vec2 centre(x + 0.5, y + 0.5);
            const Vec2 point = frame.viewport_at(centre).screen_to_world(centre).value();
            image(x, y) = shade(point, surface(point));
        }
    }
    return image;
}

Image Rig::picture(const Frame& frame, const Surface& surface) const {
    return picture(frame, [&](Vec2) { return surface; });
}

} // namespace diorama::test
