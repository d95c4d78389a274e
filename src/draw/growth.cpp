#include "draw/growth.hpp"

#include <diorama/core/limits.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace diorama::internal::draw {
namespace {

/// A texel coordinate this near to a whole one is on it.
constexpr double rounding = 1e-4;

/// An edge of a Look, and the texel coordinate there.
struct End {
    double edge;
    double texel;
};

/// One axis of a Look.
struct Span {
    End low; ///< The one with the lesser texel coordinate.
    End high;
    FrameAxis axis;

    [[nodiscard]] double per_texel() const { return (high.edge - low.edge) / (high.texel - low.texel); }
    [[nodiscard]] End moved(End end, double texels) const {
        return {end.edge + texels * per_texel(), end.texel + texels};
    }
    [[nodiscard]] std::pair<End, End> left_to_right() const {
        return low.edge <= high.edge ? std::pair(low, high) : std::pair(high, low);
    }
};

double length_of(const float (&axis)[2]) {
    return length(Vec2(axis[0], axis[1]));
}

Span span_of(End from, End to, FrameAxis axis, double side, bool untextured) {
    if (untextured && from.texel != to.texel) {
        const double units = std::round(side * (to.edge - from.edge) / std::abs(to.texel - from.texel));
        axis.size = static_cast<int>(std::clamp<double>(units, 1, limits::picture_side));
        axis.period *= static_cast<float>(axis.size);
        from.texel *= axis.size;
        to.texel *= axis.size;
    }
    return from.texel <= to.texel ? Span{from, to, axis} : Span{to, from, axis};
}

Span across(const Quad& quad, const Look& look) {
    return span_of({look.left, look.u_left}, {look.right, look.u_right}, look.x, length_of(quad.x_axis),
                   look.texture == 0);
}

Span down(const Quad& quad, const Look& look) {
    return span_of({look.top, look.v_top}, {look.bottom, look.v_bottom}, look.y, length_of(quad.y_axis),
                   look.texture == 0);
}

/// Where an end is in the last copy of the frame that it shows. `way` is 1 for the high end, else -1.
double in_copy(double texel, double way, double cycle) {
    const double copies =
        way > 0 ? std::ceil((texel - rounding) / cycle) - 1 : std::floor((texel + rounding) / cycle);
    return texel - copies * cycle;
}

/// The strip beyond one end. Its frame is moved along, so that it stops where the sprite does.
Span strip(const Span& span, End end, double way, Wrap wrap, double texels) {
    FrameAxis axis = span.axis;
    const double far_edge = span.moved(end, way * texels).edge;
    double at = end.texel;
    if (axis.period > 0) {
        at = in_copy(at, way, axis.period);
    } else if (wrap != Wrap::clamp && !axis.clamp) {
        if (wrap == Wrap::mirror &&
            in_copy(at, way, 2.0 * axis.size) - in_copy(at, way, axis.size) > rounding) {
            at = -at;
            way = -way;
        }
        at = in_copy(at, way, axis.size);
    }
    axis.period = 0;
    axis.clamp = axis.bordered = true;
    const double shown = way > 0 ? std::ceil(at - rounding) : axis.size - std::floor(at + rounding);
    const int cut = axis.size - static_cast<int>(std::clamp<double>(shown, 1, axis.size));
    axis.size -= cut;
    if (way > 0) {
        axis.before += cut;
        axis.last = std::clamp(axis.size - 1, axis.first, axis.last);
        return {{end.edge, 1.0 * axis.size}, {far_edge, axis.size + texels}, axis};
    }
    axis.after += cut;
    axis.offset += cut;
    axis.first = std::clamp(cut, axis.first, axis.last) - cut;
    axis.last -= cut;
    return {{far_edge, -texels}, {end.edge, 0}, axis};
}

/// Takes off the ends that lie in a gap, where the next copy would otherwise be outlined and not shown.
void stop_at_copies(Span& span) {
    const FrameAxis& axis = span.axis;
    const double low = in_copy(span.low.texel, -1, axis.period);
    const End from = span.moved(span.low, low >= axis.size ? axis.period - low : 0);
    const End to = span.moved(span.high, std::min(axis.size - in_copy(span.high.texel, 1, axis.period), 0.0));
    if (from.texel < to.texel) {
        span.low = from;
        span.high = to;
    }
}

/// Gives each copy a clear margin that reaches to the middle of the gap on each side.
void fill_gaps(Span& span) {
    FrameAxis& axis = span.axis;
    const int period = static_cast<int>(std::ceil(std::min<float>(axis.period, 4 * limits::picture_side)));
    const int margin = (period - axis.size) / 2;
    axis.before = -margin;
    axis.after = axis.size + margin - period;
    axis.size = period;
    axis.offset -= margin;
    axis.first += margin;
    axis.last += margin;
    axis.bordered = true;
    span.low.texel += margin;
    span.high.texel += margin;
}

std::span<const Span> grow(Span span, Wrap wrap, double texels, std::array<Span, 3>& room) {
    FrameAxis& axis = span.axis;
    std::size_t count = 0;
    if (span.low.texel != span.high.texel) {
        const bool gaps = axis.period > static_cast<float>(axis.size);
        if (gaps) {
            stop_at_copies(span);
        }
        const Span whole = span;
        axis.bordered = axis.period == 0 && span.low.texel >= 0 && span.high.texel <= axis.size;
        const auto push = [&](End& end, double way, int frame_edge) {
            if (axis.bordered && end.texel == frame_edge) {
                end = whole.moved(end, way * texels);
            } else {
                room[count++] = strip(whole, end, way, wrap, texels);
            }
        };
        if (axis.before == 0) {
            push(span.low, -1, 0);
        }
        if (axis.after == 0) {
            push(span.high, 1, axis.size);
        }
        if (gaps) {
            fill_gaps(span);
        }
    }
    room[count++] = span;
    return std::span(room).first(count);
}

} // namespace

std::span<const Look> grown_pieces(const Quad& quad, const Look& look, float texels, Wrap wrap_x, Wrap wrap_y,
                                   std::array<Look, 9>& room) {
    std::array<Span, 3> column_room;
    std::array<Span, 3> row_room;
    const std::span<const Span> columns = grow(across(quad, look), wrap_x, texels, column_room);
    std::size_t count = 0;
    for (const Span& row : grow(down(quad, look), wrap_y, texels, row_room)) {
        const auto [top, bottom] = row.left_to_right();
        for (const Span& column : columns) {
            const auto [left, right] = column.left_to_right();
            room[count++] = {left.edge, top.edge,    right.edge,   bottom.edge, look.mirror, left.texel,
                             top.texel, right.texel, bottom.texel, column.axis, row.axis,    look.texture};
        }
    }
    return std::span(room).first(count);
}

Look grown(const Quad& quad, Look look, float texels) {
    const auto reach = [texels](const Span& span) {
        return span.low.texel == span.high.texel ? 0 : std::abs(span.per_texel()) * texels;
    };
    const Vec2 by(reach(across(quad, look)), reach(down(quad, look)));
    look.left -= by.x;
    look.right += by.x;
    look.top -= by.y;
    look.bottom += by.y;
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

} // namespace diorama::internal::draw
