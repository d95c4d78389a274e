#include "plan/shapes/shape_raster.hpp"

#include "image/premultiply.hpp"

#include <ranges>

namespace diorama::internal::plan {
namespace {

/// In pixels. A shorter thing has too few for their rounding to even out.
constexpr double shortest_faint = 4;

/// The rings of a shape that has a size, each inside the one before.
enum Nested : std::uint8_t { outer_edge, outline, inner_edge, lone_outline };

/// Adds the outline of a shape that has a size, moved outward by `offset`.
void add_box(const draw::ShapeDraw& shape, double offset, Tracer& tracer) {
    const Vec2 half = shape.box.size() / 2;
    const double shorter = std::min(half.x, half.y);
    if (shorter + offset <= 0) {
        return;
    }
    Vec2 radii = half;
    if (shape.type != ShapeType::circle) {
        const double wanted = shape.type == ShapeType::rounded_rect ? shape.corner_radius : 0;
        const double radius = shape.type == ShapeType::capsule ? shorter : std::min(wanted, shorter);
        // A square corner stays square, and a round one becomes so when it is moved in past its centre.
        if ((wanted == 0 && shape.type != ShapeType::capsule) || radius + offset <= 0) {
            const Vec2 min = shape.box.min() - Vec2(offset, offset);
            const Vec2 max = shape.box.max() + Vec2(offset, offset);
            for (const Vec2 corner : {min, Vec2(max.x, min.y), max, Vec2(min.x, max.y)}) {
                tracer.add(corner);
            }
            return;
        }
        radii = {radius, radius};
    }
    for (const Vec2 from : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)}) {
        const Vec2 to = normal_of(from);
        tracer.add({shape.box.center() + (half - radii) * (from + to), radii, offset}, from, to);
    }
}

/// Adds the side of a stroke's corner that normal_of() points to. With its two sides and its ends, a stroke
/// winds once around each of its segments' rectangles and once around the outside of each corner.
void add_corner(Vec2 before, Vec2 at, Vec2 after, double half_width, Tracer& tracer) {
    const double in_length = length(at - before);
    const double out_length = length(after - at);
    const Vec2 in = (at - before) / in_length;
    const Vec2 out = (after - at) / out_length;
    const double sine = cross(in, out);
    // The mitre is 1 / cos(half the turn) half widths long, and twice that cosine's square is `bend`.
    const double bend = 1 + dot(in, out);
    const bool inner = sine > 0;
    // An inner mitre leaves out what both rectangles cover, if they are long enough to hold it.
    const bool mitred = inner ? 2 * half_width * sine <= std::min(in_length, out_length) * std::min(bend, 1.0)
                              : bend >= 2 / (draw::mitre_limit * draw::mitre_limit);
    if (mitred) {
        tracer.add(at + normal_of(in + out) * (half_width / bend));
        return;
    }
    tracer.add(at + normal_of(in) * half_width);
    if (inner) {
        tracer.add(at);
    }
    tracer.add(at + normal_of(out) * half_width);
}

template <class Points>
void add_side(const Points& points, bool closed, double half_width, Tracer& tracer) {
    const auto count = std::ssize(points);
    const auto add_end = [&](Vec2 at, Vec2 along) { tracer.add(at + normal_of(unit(along)) * half_width); };
    for (std::ptrdiff_t i = 0; i < count; ++i) {
        const Vec2 before = points[i > 0 ? i - 1 : count - 1];
        const Vec2 after = points[i + 1 < count ? i + 1 : 0];
        if (closed || (i > 0 && i + 1 < count)) {
            add_corner(before, points[i], after, half_width, tracer);
        } else {
            add_end(points[i], i == 0 ? after - points[i] : points[i] - before);
        }
    }
}

} // namespace

Overlay::Inks inks_of(const draw::ShapeDraw& shape, std::uint32_t tint) {
    const std::uint32_t fill = shape.fill_color;
    const std::uint32_t stroke = shape.stroke_color;
    const std::uint32_t both = stroke + image::multiply(fill, (255 - image::channel(stroke, 3)) * 0x01010101);
    const auto ink = [tint](std::uint32_t color) {
        return channels_of(tint == image::white ? color : image::multiply(color, tint));
    };
    return {Channels{}, ink(fill), ink(stroke), ink(both)};
}

bool is_faint(const draw::ShapeDraw& shape, const Placement& place) {
    const bool hollow = shape.type == ShapeType::line || shape.fill_color == 0;
    const Vec2 outside = shape.box.size() + Vec2(shape.stroke, shape.stroke);
    const auto squares = [&](Vec2 size) {
        return std::minmax({square_in_pixels(place, shape.box.center(), {size.x, 0}),
                            square_in_pixels(place, shape.box.center(), {0, size.y})});
    };
    return squares(hollow ? Vec2(shape.stroke, shape.stroke) : outside).first < faint_width * faint_width &&
           squares(outside).second > shortest_faint * shortest_faint;
}

void ShapeRaster::trace_box(const draw::ShapeDraw& shape) {
    const auto ring = [&](double offset, Nested role) {
        add_box(shape, offset, tracer_);
        tracer_.close(role);
    };
    if (shape.stroke == 0) {
        ring(0, lone_outline);
        return;
    }
    ring(shape.stroke / 2, outer_edge);
    ring(-shape.stroke / 2, inner_edge);
    if (shape.fill_color != 0 && image::channel(shape.stroke_color, 3) != 255) {
        ring(0, outline);
    }
}

void ShapeRaster::trace_path(const draw::ShapeDraw& shape, std::span<const Vec2> points) {
    const bool closed = shape.type == ShapeType::polygon;
    if (closed && shape.fill_color != 0) {
        for (const Vec2 point : points) {
            tracer_.add(point);
        }
        tracer_.close(tangled_ ? int{Overlay::fill} : int{lone_outline});
    }
    if (shape.stroke > 0 && points.size() >= 2) {
        add_side(points, closed, shape.stroke / 2, tracer_);
        if (closed) {
            tracer_.close(Overlay::stroke);
        }
        add_side(points | std::views::reverse, closed, shape.stroke / 2, tracer_);
        tracer_.close(tangled_ ? int{Overlay::stroke} : int{outer_edge});
    }
}

PixelRect ShapeRaster::begin(const draw::ShapeDraw& shape, std::span<const Vec2> points, std::uint32_t tint,
                             const Placement& place, Size canvas) {
    inks_ = inks_of(shape, tint);
    faint_ = is_faint(shape, place);
    // One segment cannot cross itself, and nor can a triangle.
    tangled_ = points.size() > (shape.stroke == 0 ? 3U : shape.type == ShapeType::line ? 2U : 0U);
    tracer_.begin(place, canvas, shape.stroke > 0 ? shape.stroke : draw::Bounds::endless);
    points.empty() ? trace_box(shape) : trace_path(shape, points);
    if (tangled_) {
        overlay_.begin(tracer_, inks_);
    }
    return tracer_.box();
}

Strip& ShapeRaster::paint(const PixelRect& window) {
    cells_.begin(window);
    for (const Ring& ring : faint_ ? tracer_.rings() : std::span<const Ring>()) {
        cells_.dither(tracer_.points(ring));
    }
    if (tangled_) {
        overlay_.paint(cells_);
    } else {
        const auto& [nothing, fill, stroke, both] = inks_;
        const std::array<Channels, 4> by_role{stroke, both - stroke, fill - both, fill};
        for (const Ring& ring : tracer_.rings()) {
            cells_.add(ring, tracer_.points(ring), by_role[ring.role]);
        }
    }
    return cells_;
}

} // namespace diorama::internal::plan
