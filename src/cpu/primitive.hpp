#pragma once

#include "plan/plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

/// A quad or triangle, reduced to the numbers that define its pixels. The reference and the vector kernels
/// evaluate the same expressions on them, and none depends on a tile, a thread or the output's region.
namespace diorama::internal::cpu {

namespace shading {
struct Binding;
}

/// A picture to read: a texture's, or an earlier pass's. It has Picture::slack on both ends.
struct Texels {
    const std::uint32_t* data = nullptr;
    int pitch = 0;
    const draw::Picture* picture = nullptr; ///< Null for a pass's.

    static Texels of(const draw::Picture& texture) {
        return {texture.row(0), texture.size().width, &texture};
    }
};

/// A value over the pixels, counted from an anchor pixel.
struct Plane {
    float base = 0;
    float dx = 0;
    float dy = 0;

    [[nodiscard]] float row(int y) const { return base + dy * static_cast<float>(y); }
    [[nodiscard]] float at(int x, int y) const { return row(y) + dx * static_cast<float>(x); }
};

/// The canvas pixels (x, y) where a x + b y + c is 0 or more. Each term is a whole number under 2^53, so
/// doubles hold them exactly.
struct Edge {
    double a = 0;
    double b = 0;
    double c = 0;

    [[nodiscard]] double at(int x, int y) const { return a * x + (b * y + c); }
};

/// Texel coordinates are kept within this, where a float still tells texels apart and divides exactly enough.
inline constexpr float farthest_texel = 1 << 22;

/// Filter weights have 15 bits.
inline constexpr float full_weight = 32767;

/// Under perspective the divisor is at least this, so that pixels outside a primitive make no NaN.
inline constexpr float least_divisor = 1e-20F;

/// One axis of sampling. A whole coordinate i reads the picture at clamp(wrap(i) + offset, first, last).
struct Axis {
    Plane coordinate;
    int offset = 0;
    int first = 0;
    int last = 0;
    int size = 1;
    Wrap wrap = Wrap::clamp;
    float period = 0;     ///< See draw::FrameAxis. With one, `wrap` is clamp.
    float area_scale = 1; ///< Pixels to a texel, for Sampling::area.
    // For a shader: see draw::FrameAxis.
    int before = 0;
    int whole = 1;
    bool bordered = false;

    [[nodiscard]] bool has_gaps() const { return period > static_cast<float>(size); }
    [[nodiscard]] bool plain() const { return wrap == Wrap::clamp && period == 0; }
};

/// The texel that `nearest` reads on a plain axis of an upright primitive, so many pixels from the anchor.
inline int nearest_texel(const Axis& axis, float step, int pixel) {
    const float at = axis.coordinate.base + step * static_cast<float>(pixel);
    const auto whole = static_cast<int>(std::floor(std::clamp(at, -farthest_texel, farthest_texel)));
    return std::clamp(whole + axis.offset, axis.first, axis.last);
}

/// A texture's maps, which are null where it has none or the batch has no use for them.
struct Maps {
    const Texels* normal = nullptr;
    const Texels* emission = nullptr;
    plan::MapAxes axes; ///< Set only with a normal map.

    [[nodiscard]] bool any() const { return normal != nullptr || emission != nullptr; }
};

struct Primitive {
    PixelRect box; ///< Around its pixels, on the canvas and within the clip.
    int anchor_x = 0;
    int anchor_y = 0;
    int edge_count = 0; ///< 0 when it is all of the box.
    std::array<Edge, 4> edges;

    const Texels* texels = nullptr; ///< Null for white.
    plan::Sampling sampling = plan::Sampling::nearest;
    Axis u;
    Axis v;
    Maps maps;

    std::uint32_t color = 0;
    bool shaded = false; ///< The colour is `shade`, in bytes, instead.
    std::array<Plane, 4> shade;

    /// With one, `texels` are never null, and u and v count from the frame's own first texel.
    const shading::Binding* shader = nullptr;
    Vec4 custom; ///< Set only with a shader.

    /// Under perspective, u, v and shade are each divided by `divisor`, and only pixels whose nearness is
    /// from `least_nearness` to `most_nearness` are covered.
    bool perspective = false;
    Plane divisor;
    Plane nearness; ///< Anchored at the canvas's corner, so that it is the same for all that share a plane.
    float least_nearness = 0;
    float most_nearness = 0;
    std::uint32_t depth_bias = 0;
};

} // namespace diorama::internal::cpu
