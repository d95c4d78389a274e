#include "draw/growth.hpp"

#include <diorama/core/limits.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::draw {
namespace {

/// One axis of a Look: two edges, and the texel coordinate at each.
struct Span {
    double& from;
    double& to;
    double& texel_from;
    double& texel_to;
    FrameAxis& axis;
};

double length_of(const float (&axis)[2]) {
    return length(Vec2(axis[0], axis[1]));
}

void grow(const Span& span, double side, bool untextured, double texels) {
    FrameAxis& axis = span.axis;
    if (axis.period > 0) {
        return;
    }
    if (untextured) {
        const double units = std::round(side * (span.to - span.from));
        axis.size = static_cast<int>(std::clamp<double>(units, 1, limits::picture_side));
        span.texel_from *= axis.size;
        span.texel_to *= axis.size;
    }
    const auto [low, high] = std::minmax({span.texel_from, span.texel_to});
    if (low < 0 || high > axis.size || low == high) {
        return;
    }
    axis.bordered = true;
    const double per_texel = (span.to - span.from) / (span.texel_to - span.texel_from);
    const auto push = [&](double& edge, double& texel) {
        const double outward = texel == 0 && axis.before == 0          ? -texels
                               : texel == axis.size && axis.after == 0 ? texels
                                                                       : 0;
        texel += outward;
        edge += outward * per_texel;
    };
    push(span.from, span.texel_from);
    push(span.to, span.texel_to);
}

} // namespace

Look grown(const Quad& quad, Look look, float texels) {
    const bool untextured = look.texture == 0;
    grow({look.left, look.right, look.u_left, look.u_right, look.x}, length_of(quad.x_axis), untextured,
         texels);
    grow({look.top, look.bottom, look.v_top, look.v_bottom, look.y}, length_of(quad.y_axis), untextured,
         texels);
    return look;
}

double growth_step(std::span<const Quad> quads, std::span<const Look> looks) {
    double step = 0;
    for (const Quad& quad : quads) {
        const Look& look = looks[quad.look];
        const Look larger = grown(quad, look, 1);
        step = std::max(
            step, length_of(quad.x_axis) * std::max(look.left - larger.left, larger.right - look.right) +
                      length_of(quad.y_axis) * std::max(look.top - larger.top, larger.bottom - look.bottom));
    }
    return step;
}

} // namespace diorama::draw
