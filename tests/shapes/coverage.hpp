#pragma once

#include "support/backends.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace diorama::test {

inline constexpr Color half_white{1, 1, 1, 0.5};

inline Affine at(double x, double y) {
    return Transform{{x, y}};
}

/// In pixels: the sum of a picture's alpha.
inline double painted_area(const Image& picture) {
    double sum = 0;
    for (const Pixel pixel : picture.pixels()) {
        sum += pixel.a;
    }
    return sum / 255;
}

inline int highest_alpha(const Image& picture) {
    return std::ranges::max(picture.pixels(), {}, &Pixel::a).a;
}

inline double distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
    const double share = std::clamp(dot(point - from, to - from) / dot(to - from, to - from), 0.0, 1.0);
    return length(point - from - (to - from) * share);
}

/// How far sampled() may be from the exact area, in levels, with a flattened arc's error on top.
inline constexpr int sampling_error = 14;

/// White of some alpha, by the share of each pixel that is inside. Pixels whose corners and centre agree are
/// taken to be even, but for those near the `tips` of what is finer than that.
inline Image sampled(Size size, const std::function<bool(Vec2)>& inside, double alpha = 1,
                     std::span<const Vec2> tips = {}) {
    // Each sample has a row and a column of its own.
    constexpr int samples = 144;
    constexpr int stride = 89;
    Image picture(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            int count = 0;
            for (int i = 0; i < 9; ++i) {
                count += inside(Vec2(x, y) + Vec2(i % 3, i / 3) / 2) ? 1 : 0;
            }
            const bool even = count % 9 == 0 && std::ranges::none_of(tips, [&](Vec2 tip) {
                                  return length(tip - Vec2(x, y)) < 5;
                              });
            count = count == 9 ? samples : 0;
            for (int i = 0; !even && i < samples; ++i) {
                count += inside(Vec2(x, y) + Vec2(i + 0.5, i * stride % samples + 0.5) / samples) ? 1 : 0;
            }
            picture(x, y) = {255, 255, 255,
                             static_cast<std::uint8_t>(std::lround(255 * alpha * count / samples))};
        }
    }
    return picture;
}

} // namespace diorama::test
