#include "plan/caster_view.hpp"

#include <cmath>

namespace diorama::internal::plan {

void CasterView::show(const draw::FrameData& frame, Plan& plan) {
    panes_.clear();
    vertices_.clear();
    indices_.clear();
    Pass& pass = plan.passes.back();
    for (std::size_t i = 0; i < std::max<std::size_t>(frame.stack.size(), 1); ++i) {
        const Viewport viewport(frame.output, frame.view,
                                frame.stack.empty() ? std::nullopt : std::optional(frame.stack[i]));
        if (const PixelRect clip = intersection(viewport.pixels(), pass.region); !clip.empty()) {
            const std::uint32_t first = count(indices_);
            trace(frame, viewport, clip);
            panes_.push_back({clip, {first, count(indices_) - first}});
        }
    }
    for (const Pane& pane : panes_) {
        if (pane.indices.count > 0) {
            ++pass.batches.count;
            plan.batches.push_back(
                {.kind = BatchKind::triangles, .runs = {count(plan.runs), 1}, .clip = pane.clip});
            plan.runs.push_back({.kind = RunKind::mesh,
                                 .placement = count(plan.placements),
                                 .looks = &white_,
                                 .vertices = vertices_,
                                 .indices = pane.indices.of(indices_)});
            plan.placements.emplace_back();
        }
    }
}

void CasterView::trace(const draw::FrameData& frame, const Viewport& viewport, const PixelRect& clip) {
    stage_.begin(frame, viewport, Shows::world_and_view, {}, clip, 0);
    const Vec2 corner = viewport.view_to_screen({});
    const Ground ground(stage_, viewport.scale(), corner, clip, clip);
    const Affine to_world = ground.near_origin.inverse().value_or(Affine());
    const Placement place =
        rescaled(stage_.make_sight(Space::world, {1, 1}, {}).placement, viewport.scale(), corner);
    const auto project = [&](Vec2 point) {
        const Vec2 world = to_world.apply(point).xy() + ground.origin;
        const Corner seen = place.project(world.x, world.y, 0);
        return Vec3(seen.x, seen.y, seen.w);
    };
    const Corridor area = Corridor::of(ground.seen);
    blockers_.begin(frame.illumination, ground);
    edges_.clear();
    for (const Blocker& blocker : blockers_.find(area)) {
        blocker.add_edges(area, ground.pixel / 4, edges_);
    }
    for (const draw::Segment& edge : edges_) {
        Vec3 far = project(edge.from);
        Vec3 near = project(edge.to);
        if (far.z < near.z) {
            std::swap(far, near);
        }
        if (far.z > place.near) {
            near =
                near.z > place.near ? near : far + (near - far) * ((far.z - place.near) / (far.z - near.z));
            add_line(far.xy() / far.z, near.xy() / near.z);
        }
    }
}

void CasterView::add_line(Vec2 from, Vec2 to) {
    constexpr std::uint32_t magenta = 0xffff00ff;
    const double size = length(to - from);
    if (!std::isnormal(size)) {
        return;
    }
    const Vec2 along = (to - from) / size * 0.5;
    const Vec2 aside(-along.y, along.x);
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) {
        indices_.push_back(count(vertices_) + corner);
    }
    for (const Vec2 point :
         {from - along - aside, to + along - aside, to + along + aside, from - along + aside}) {
        vertices_.push_back({point.x, point.y, 0, 0, magenta});
    }
}

} // namespace diorama::internal::plan
