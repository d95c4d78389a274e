#pragma once

#include "cpu/outline.hpp"

#include <algorithm>
#include <cmath>

/// The short cut past Setup for the commonest sprite: one whose texels land one to a pixel, unfiltered.
namespace diorama::cpu {

/// One axis of such a sprite, clipped.
struct BlitAxis {
    int from = 0; ///< Pixels on the canvas.
    int to = 0;
    int texel = 0; ///< In the picture, at `from`.
};

/// `start` and `end` are the edges on the canvas. False when the axis needs sampling.
[[gnu::always_inline]] inline bool blit_axis(double start, double end, double texel_start, double texel_end,
                                             const draw::FrameAxis& frame, bool nearest, int clip_from,
                                             int clip_to, BlitAxis& out) {
    if (!(std::abs(start) < guard_band / 2) || texel_start != 0 || texel_end != frame.size ||
        frame.period != 0 || to_subpixels(end) - to_subpixels(start) != texel_end * plan::subpixels) {
        return false;
    }
    const auto subpixel = static_cast<std::int64_t>(to_subpixels(start));
    const int origin = first_pixel_at(subpixel);
    // Beyond first and last, a trimmed frame is clear.
    out.from = std::max(origin + std::max(frame.first, 0), clip_from);
    out.to = std::min(origin + std::min(frame.last + 1, frame.size), clip_to);
    out.texel = frame.offset + out.from - origin;
    return nearest || subpixel % plan::subpixels == 0;
}

/// Whether a placement keeps upright things upright, as find_blit() needs.
inline bool keeps_upright(const plan::Placement& place) {
    return place.x.y == 0 && place.y.x == 0 && !place.perspective;
}

/// True when the quad is a blit, which the clip may have left empty. Its edges are those of plan::corners(),
/// less the terms that are zero.
inline bool find_blit(const draw::Quad& quad, const draw::Look& look, const plan::Placement& place,
                      bool nearest, const PixelRect& clip, BlitAxis& x, BlitAxis& y) {
    const auto across = [&, at = quad.x - place.origin.x](double edge) {
        return place.x.x * (at + quad.x_axis[0] * edge) + place.x.constant;
    };
    const auto down = [&, at = quad.y - place.origin.y](double edge) {
        return place.y.y * (at + quad.y_axis[1] * (place.y_up ? look.mirror - edge : edge)) +
               place.y.constant;
    };
    return quad.x_axis[1] == 0 && quad.y_axis[0] == 0 &&
           blit_axis(across(look.left), across(look.right), look.u_left, look.u_right, look.x, nearest,
                     clip.x, clip.right(), x) &&
           blit_axis(down(look.top), down(look.bottom), look.v_top, look.v_bottom, look.y, nearest, clip.y,
                     clip.bottom(), y);
}

} // namespace diorama::cpu
