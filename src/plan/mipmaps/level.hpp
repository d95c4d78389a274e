#pragma once

namespace diorama::internal::plan {

/// Zooming out by half goes through this many pictures, at most.
inline constexpr int blur_steps = 8;

/// How one axis of a frame is reduced. Halving it again and again, rounding up, gives its levels. Between two
/// of them it has the finer one's texels, mixed toward the coarser: what a trilinear filter would read, but
/// ready for a linear one.
struct Level {
    int texels = 1;
    int blur = 0; ///< The coarser level's share, out of `blur_steps`.

    friend bool operator==(Level, Level) = default;
};

constexpr int halved(int texels) {
    return (texels + 1) / 2;
}

/// The smallest level that has a texel for each pixel.
inline int level_size(int texels, double pixels) {
    while (texels > 1 && halved(texels) >= pixels) {
        texels = halved(texels);
    }
    return texels;
}

/// `texels` is a level_size(), and `steps` divides `blur_steps`.
inline Level level_at(int texels, double pixels, int steps) {
    if (texels == 1 || !(pixels < texels)) {
        return {texels};
    }
    const double share = (texels - pixels) / (texels - halved(texels));
    const int step = static_cast<int>(share * 2 * steps + 1) / 2;
    return step >= steps ? Level{halved(texels)} : Level{texels, step * (blur_steps / steps)};
}

} // namespace diorama::internal::plan
