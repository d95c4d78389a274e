#include "viewport/pivot.hpp"

#include "viewport/sight.hpp"

#include <diorama/draw/caster.hpp>
#include <diorama/draw/shape.hpp>

#include <utility>

namespace diorama::editor {

PivotMove::PivotMove(const Document& document, Entity entity)
    : entity_(entity), transform_(document.scene().transform(entity)),
      world_(document.scene().world(entity)) {
    const Scene& scene = document.scene();
    const auto& sprite = scene.get<Sprite>(entity);
    size_ = drawn_size(sprite, scene.resources());
    pivot_ = sprite.pivot;
    for (const Entity child : scene.children(entity)) {
        children_.push_back({child, scene.transform(child)});
    }
    const auto add = [&](const char* component, bool pointed, const std::vector<Vec2>& points, Vec2 size,
                         Vec2 pivot) {
        outlines_.push_back(
            {component, pointed ? points : std::vector<Vec2>(), pointed ? Vec2() : size, pivot});
    };
    if (const auto* shape = scene.find<Shape>(entity)) {
        add("shape", shape->type == ShapeType::polygon || shape->type == ShapeType::line, shape->points,
            shape->size, shape->pivot);
    }
    if (const auto* area = scene.find<HitArea>(entity)) {
        add("hit_area", area->type == HitAreaType::polygon, area->points, area->size, area->pivot);
    }
    // A caster with no size or pivot of its own follows the sprite.
    if (const auto* caster = scene.find<Caster>(entity);
        caster != nullptr && (caster->type == CasterType::polygon || caster->size || caster->pivot)) {
        add("caster", caster->type == CasterType::polygon, caster->points, caster->size.value_or(size_),
            caster->pivot.value_or(Vec2(0.5, 0.5)));
    }
}

std::optional<Vec2> PivotMove::pivot_at(Vec2 pixel, const Projector& projector, const Snapping& snapping,
                                        double slack) const {
    for (const double y : {0.0, 0.5, 1.0}) {
        for (const double x : {0.0, 0.5, 1.0}) {
            const auto seen = projector.to_screen(world_.apply((Vec2(x, y) - pivot_) * size_));
            if (seen && length(*seen - pixel) <= slack) {
                return Vec2(x, y);
            }
        }
    }
    const auto point = projector.to_plane(pixel, world_.position.z);
    const auto to_local = world_.inverse();
    if (!point || !to_local || size_.x == 0 || size_.y == 0) {
        return std::nullopt;
    }
    const Vec2 from_corner = to_local->apply(*point).xy() + pivot_ * size_;
    const double step =
        snapping.fine_step(projector.units_per_pixel(world_.position) / length(world_.x_axis));
    return Vec2(round_to(from_corner.x, step), round_to(from_corner.y, step)) / size_;
}

void PivotMove::move_to(Document& document, Vec2 pivot) const {
    const Vec3 offset = (pivot - pivot_) * size_;
    const auto shifted = [](Transform transform, Vec3 by) {
        transform.position = by == Vec3() ? transform.position : tidy(transform.position + by);
        return transform;
    };
    document.step("Move pivot", [&] {
        document.set(entity_, "sprite.pivot", pivot);
        document.set_transform(entity_, shifted(transform_, Affine(transform_).apply_offset(offset.xy())));
        for (const auto& [child, transform] : children_) {
            document.set_transform(child, shifted(transform, offset * -1));
        }
        for (Outline outline : outlines_) {
            for (Vec2& point : outline.points) {
                point = tidy(point - offset.xy()).xy();
            }
            if (!outline.points.empty()) {
                document.set(entity_, outline.component + ".points", std::move(outline.points));
            } else if (outline.size.x != 0 && outline.size.y != 0) {
                document.set(entity_, outline.component + ".pivot",
                             outline.pivot + offset.xy() / outline.size);
            }
        }
    });
}

} // namespace diorama::editor
