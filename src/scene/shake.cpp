#include "scene/shake.hpp"

#include "content/boundary.hpp"

#include <diorama/core/transform.hpp>

#include <algorithm>

namespace diorama::internal::scene {
namespace {

/// Where the n-th throw lands, from -1 to 1. Throw 0 is at rest, so a shake begins without a jump.
double landing(std::uint32_t seed, std::uint32_t axis, std::uint32_t n) {
    // Multiplying by odd constants and folding the high bits down spreads every input bit over the result.
    std::uint64_t bits = (std::uint64_t{seed} << 32 | n) + (axis + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return n == 0 ? 0 : static_cast<double>(bits >> 11) * 0x1p-52 - 1;
}

double noise(int seed, std::uint32_t axis, double throws) {
    const double place = content::wrapped(throws, 0x1p32);
    const auto n = static_cast<std::uint32_t>(place);
    const double t = place - n;
    const double from = landing(seed, axis, n);
    return from + (landing(seed, axis, n + 1) - from) * t * t * (3 - 2 * t);
}

} // namespace

void shake(Camera& camera, const SceneCamera& settings, double seconds) {
    const double left = settings.shake_duration > 0 ? 1 - seconds / settings.shake_duration : 1;
    if (seconds <= 0 || left <= 0) {
        return;
    }
    const auto thrown = [&](std::uint32_t axis) {
        return noise(settings.shake_seed, axis, seconds * std::max(settings.shake_frequency, 0.0)) * left;
    };
    const Vec2 offset = settings.shake * Vec2(thrown(0), thrown(1)) / camera.zoom;
    camera.position += Affine(Transform{.rotation = camera.rotation}).apply_offset(offset);
    camera.rotation += settings.shake_rotation * thrown(2);
}

} // namespace diorama::internal::scene
