#include <diorama/draw/frame.hpp>

#include "draw/checks.hpp"
#include "draw/frame_data.hpp"
#include "image/premultiply.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

// The part of Frame that records shapes and ribbons.
namespace diorama {

using namespace internal;

namespace {

using namespace draw;

void validate(const Shape& shape) {
    require_not_negative("the shape's size", {shape.size.x, shape.size.y});
    require_finite("the shape's pivot", shape.pivot);
    require_not_negative("the shape's corner_radius", {shape.corner_radius});
    require_not_negative("the shape's stroke", {shape.stroke});
    require_finite("the shape's fill_color", shape.fill_color);
    require_finite("the shape's stroke_color", shape.stroke_color);
    require_enough_points(shape);
    for (const Vec2 point : shape.points) {
        require_finite("the shape's points", point);
    }
}

void validate(const Ribbon& ribbon) {
    for (const RibbonPoint& point : ribbon.points) {
        try {
            require_finite("position", point.position);
            require_not_negative("width", {point.width});
            require_finite("color", point.color);
            require_finite("u", {point.u});
        } catch (const Error& error) {
            throw Error({}, fmt::format("ribbon point {}", &point - ribbon.points.data()), error.cause());
        }
    }
}

Bounds grown(const Bounds& bounds, double by) {
    return {bounds.min - Vec2(by, by), bounds.max + Vec2(by, by)};
}

/// Appends the points that differ from the one before, and returns the box around them.
Rect append_path(const Shape& shape, std::vector<Vec2>& points) {
    const std::size_t first = points.size();
    Bounds around;
    for (const Vec2 point : shape.points) {
        if (points.size() == first || point != points.back()) {
            points.push_back(point);
            around.add(point);
        }
    }
    if (shape.type == ShapeType::polygon && points.size() > first + 1 && points.back() == points[first]) {
        points.pop_back();
    }
    return around.rect();
}

Color clamped(Color color) {
    const auto unit = [](float part) { return std::clamp(part, 0.0F, 1.0F); };
    return {unit(color.r), unit(color.g), unit(color.b), unit(color.a)};
}

} // namespace

void draw::require_enough_points(const Shape& shape) {
    const bool line = shape.type == ShapeType::line;
    const std::size_t fewest = line ? 2 : shape.type == ShapeType::polygon ? 3 : 0;
    if (shape.points.size() < fewest) {
        throw Error({}, "points",
                    fmt::format("a {} needs at least {} points, and has {}", line ? "line" : "polygon",
                                fewest, shape.points.size()));
    }
}

void Frame::draw_shape(const Shape& shape, const Affine& place) {
    validate(shape);
    require_finite("the transform", place);
    ShapeRecords& records = data_->shapes;
    data_->recorder.add_marker(QuadKind::shape, records.shapes.size(), place.position, shape.style);
    const bool path = shape.type == ShapeType::polygon || shape.type == ShapeType::line;
    const std::size_t first = records.points.size();
    const Rect box = path ? append_path(shape, records.points) : Rect(-shape.pivot * shape.size, shape.size);
    records.shapes.push_back({.place = place,
                              .reach = grown(Bounds::of(box), shape.stroke / 2 * (path ? mitre_limit : 1)),
                              .type = shape.type,
                              .box = box,
                              .corner_radius = shape.corner_radius,
                              .stroke = shape.stroke,
                              .fill_color = image::premultiply(shape.fill_color),
                              .stroke_color = image::premultiply(shape.stroke_color),
                              .first_point = first,
                              .point_count = records.points.size() - first});
    data_->bindings.follow(data_->recorder.textures);
}

void Frame::draw_ribbon(const Ribbon& ribbon, const Affine& place) {
    validate(ribbon);
    require_finite("the transform", place);
    ShapeRecords& records = data_->shapes;
    RibbonDraw record{.place = place,
                      .look = data_->recorder.whole_texture(ribbon.texture),
                      .first_point = records.ribbon_points.size(),
                      .point_count = ribbon.points.size()};
    if (ribbon.points.size() >= 2) {
        data_->recorder.add_marker(QuadKind::ribbon, records.ribbons.size(), place.position, ribbon.style);
        for (const RibbonPoint& point : ribbon.points) {
            records.ribbon_points.push_back({point.position, point.width, clamped(point.color), point.u});
            // The inside of a join stays within a whole width of the segments that meet there.
            record.reach.add(grown({point.position, point.position}, point.width));
        }
        records.ribbons.push_back(record);
    }
    data_->bindings.follow(data_->recorder.textures);
}

} // namespace diorama
