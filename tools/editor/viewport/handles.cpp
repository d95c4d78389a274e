#include "viewport/handles.hpp"

#include <diorama/draw/light.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::editor {
namespace {

constexpr double turn_step = 15;
constexpr double scale_step = 0.1;

double distance_to_line(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 run = to - from;
    const double part = run == Vec2() ? 0 : std::clamp(dot(point - from, run) / dot(run, run), 0.0, 1.0);
    return length(point - from - run * part);
}

Affine parent_of(const Scene& scene, Entity entity) {
    const Entity parent = scene.parent(entity);
    return parent ? scene.world(parent) : Affine();
}

/// An entity's place with its own scale left out: the axes that the scale is along.
Affine unscaled(const Affine& parent, const Transform& transform) {
    return parent * Affine(Transform{transform.position, transform.rotation});
}

bool mirrors(const Affine& place) {
    return cross(place.x_axis, place.y_axis) < 0;
}

} // namespace

double round_to(double value, double step) {
    const double rounded = std::round(value / step) * step;
    return (std::abs(rounded) < 1e9 ? std::round(rounded * 1e6) / 1e6 : rounded) + 0.0;
}

Vec3 tidy(Vec3 point) {
    return {round_to(point.x, 1e-6), round_to(point.y, 1e-6), round_to(point.z, 1e-6)};
}

double Snapping::fine_step(double units_per_pixel) const {
    return whole_units || units_per_pixel >= 0.2 ? 1 : units_per_pixel >= 0.02 ? 0.1 : 0.01;
}

Vec2 Snapping::place(Vec2 point, double units_per_pixel) const {
    const double step = on ? grid : fine_step(units_per_pixel);
    return {round_to(point.x, step), round_to(point.y, step)};
}

Grip Handles::grip_at(Vec2 pixel) const {
    const double slack = reach / 8;
    for (const Knob& knob : knobs) {
        if (distance_to_line(pixel, knob.stalk ? centre : knob.point, knob.point) <= slack) {
            return knob.grip;
        }
    }
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (distance_to_line(pixel, ring[i], ring[(i + 1) % ring.size()]) <= slack) {
            return Grip::turn;
        }
    }
    return Grip::none;
}

std::optional<Handles> lay_out_handles(const Scene& scene, Entity entity, Tool tool,
                                       const Projector& projector, double reach) {
    const Affine frame = unscaled(parent_of(scene, entity), scene.transform(entity));
    const auto centre = projector.to_screen(frame.position);
    if (!centre) {
        return std::nullopt;
    }
    Handles handles{*centre, reach};
    const double pixel = projector.units_per_pixel(frame.position);
    const auto add_stalk = [&](Grip grip, Vec3 direction) {
        // One that points nearly at the eye would move a long way for a pixel.
        const auto step = projector.to_screen(frame.position + direction * pixel);
        if (step && length(*step - *centre) > 0.15) {
            handles.knobs.push_back({grip, *centre + normalized(*step - *centre) * reach, true});
        }
    };
    if (tool == Tool::move) {
        handles.knobs.push_back({Grip::move, *centre});
        add_stalk(Grip::move_x, {1, 0});
        add_stalk(Grip::move_y, {0, 1});
        add_stalk(Grip::move_z, {0, 0, 1});
    } else if (tool == Tool::scale) {
        handles.knobs.push_back({Grip::scale, *centre});
        add_stalk(Grip::scale_x, normalized(frame.x_axis));
        add_stalk(Grip::scale_y, normalized(frame.y_axis));
    } else if (tool == Tool::rotate) {
        for (int angle = 0; angle < 360; angle += 6) {
            if (const auto point = projector.to_screen(frame.position +
                                                       Vec3(degrees(angle).direction() * (reach * pixel)))) {
                handles.ring.push_back(*point);
            }
        }
    }
    if (const auto* light = scene.find<Light>(entity);
        light != nullptr && light->type != LightType::directional) {
        if (const auto rim =
                projector.to_screen(frame.position + Vec3(normalized(frame.x_axis) * light->radius))) {
            handles.knobs.insert(handles.knobs.begin() + (handles.knobs.empty() ? 0 : 1),
                                 {Grip::radius, *rim});
        }
    }
    return handles;
}

TransformDrag::TransformDrag(const Scene& scene, std::span<const Entity> entities, Entity lead,
                             const Projector& projector, Grip grip, Vec2 start, double reach)
    : projector_(projector), grip_(grip), start_(start), reach_(reach), origin_(scene.world(lead).position) {
    for (const Entity entity : entities) {
        const Affine parent = parent_of(scene, entity);
        // Under a parent with no size, no position would be anywhere else.
        if (const auto to_parent = parent.inverse()) {
            starts_.push_back({entity, scene.transform(entity), parent, *to_parent});
            lead_ = entity == lead ? starts_.back() : lead_;
        }
    }
}

std::span<const TransformDrag::Moved> TransformDrag::drag_to(Vec2 pixel, const Snapping& snapping) {
    moved_.clear();
    if (grip_ == Grip::turn) {
        if (const auto angle = turn(pixel, snapping)) {
            apply(lead_.parent * Affine(Transform{lead_.transform.position}), Transform{.rotation = *angle},
                  *angle, {1, 1});
        }
    } else if (grip_ == Grip::scale || grip_ == Grip::scale_x || grip_ == Grip::scale_y) {
        if (const auto factor = stretch(pixel, snapping)) {
            apply(unscaled(lead_.parent, lead_.transform), Transform{.scale = *factor}, {}, *factor);
        }
    } else if (const auto change = shift(pixel, snapping)) {
        apply({}, *change, {}, {1, 1});
    }
    return moved_;
}

std::optional<Affine> TransformDrag::shift(Vec2 pixel, const Snapping& snapping) const {
    const Vec3 free(grip_ == Grip::move || grip_ == Grip::move_x ? 1 : 0,
                    grip_ == Grip::move || grip_ == Grip::move_y ? 1 : 0, grip_ == Grip::move_z ? 1 : 0);
    const auto held_at = [&](Vec2 point) -> std::optional<Vec3> {
        if (grip_ == Grip::move) {
            return projector_.to_plane(point, origin_.z);
        }
        const auto steps = projector_.along(origin_, free, point);
        return steps ? std::optional(free * *steps) : std::nullopt;
    };
    const auto from = held_at(start_);
    const auto to = held_at(pixel);
    if (!from || !to) {
        return std::nullopt;
    }
    const double fine = snapping.fine_step(projector_.units_per_pixel(origin_));
    const auto part = [&](double Vec3::* axis) {
        const double distance = (*to).*axis - (*from).*axis;
        return free.*axis * (snapping.on ? round_to(origin_.*axis + distance, snapping.grid) - origin_.*axis
                                         : round_to(distance, fine));
    };
    return Transform{{part(&Vec3::x), part(&Vec3::y), part(&Vec3::z)}};
}

std::optional<Angle> TransformDrag::turn(Vec2 pixel, const Snapping& snapping) {
    const auto from = projector_.to_plane(start_, origin_.z);
    const auto to = projector_.to_plane(pixel, origin_.z);
    if (!from || !to) {
        return std::nullopt;
    }
    const Vec2 a = lead_.to_parent.apply_offset(*from - origin_.xy());
    const Vec2 b = lead_.to_parent.apply_offset(*to - origin_.xy());
    turned_ += std::remainder(angle_of({dot(a, b), cross(a, b)}).degrees() - turned_, 360);
    const double before = lead_.transform.rotation.degrees();
    return degrees(snapping.on ? round_to(before + turned_, turn_step) - before : round_to(turned_, 1));
}

std::optional<Vec2> TransformDrag::stretch(Vec2 pixel, const Snapping& snapping) const {
    const Vec2 moved = pixel - start_;
    double factor = std::exp2(std::clamp((moved.x - moved.y) / (2 * reach_), -20.0, 20.0));
    if (grip_ != Grip::scale) {
        const Affine frame = unscaled(lead_.parent, lead_.transform);
        const Vec2 axis = normalized(grip_ == Grip::scale_x ? frame.x_axis : frame.y_axis);
        const auto from = projector_.along(origin_, axis, start_);
        const auto to = projector_.along(origin_, axis, pixel);
        if (!from || !to || *from == 0) {
            return std::nullopt;
        }
        factor = *to / *from;
    }
    // It is the lead's scale that comes out round, and never as 0, from which no drag would bring it back.
    if (const double before = grip_ == Grip::scale_y ? lead_.transform.scale.y : lead_.transform.scale.x;
        before != 0) {
        const double step = snapping.on
                                ? scale_step
                                : std::min(0.01, std::pow(10, std::floor(std::log10(std::abs(before))) - 1));
        factor = std::copysign(std::max(round_to(std::abs(before * factor), step), step), before * factor) /
                 before;
    }
    return Vec2(grip_ == Grip::scale_y ? 1 : factor, grip_ == Grip::scale_x ? 1 : factor);
}

void TransformDrag::apply(const Affine& frame, const Affine& change, Angle turned, Vec2 stretched) {
    const Affine in_world = frame * change * frame.inverse().value_or(Affine());
    for (const Start& start : starts_) {
        Transform now = start.transform;
        const Vec3 before = start.parent.apply(now.position);
        const Vec3 moved = in_world.apply(before) - before;
        const Vec3 offset(start.to_parent.apply_offset(moved.xy()), moved.z);
        // What has not changed keeps all its digits.
        for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
            if (std::abs(offset.*axis) > 1e-6) {
                now.position.*axis = tidy(now.position + offset).*axis;
            }
        }
        if (turned != Angle()) {
            const Angle own = mirrors(start.parent) == mirrors(lead_.parent) ? turned : -turned;
            now.rotation = degrees(round_to((now.rotation + own).degrees(), 1e-6));
        }
        if (stretched != Vec2(1, 1)) {
            now.scale = tidy(now.scale * stretched).xy();
        }
        moved_.push_back({start.entity, now});
    }
}

} // namespace diorama::editor
