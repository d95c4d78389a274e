#include <diorama/draw/caster.hpp>

#include "draw/checks.hpp"
#include "draw/derived.hpp"
#include "draw/light_records.hpp"
#include "draw/looks.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <utility>

namespace diorama::internal::draw {
namespace {

using Form = CasterRecord::Form;

constexpr Bounds unit_bounds{{0, 0}, {1, 1}};

/// From the unit square to a rectangle whose `pivot` is at the origin.
Affine rectangle(Vec2 size, Vec2 pivot) {
    return {{size.x, 0}, {0, size.y}, -pivot * size};
}

/// Whether a sprite shows its frame once, over all its rectangle.
bool shows_frame_plainly(const Sprite& sprite) {
    return sprite.texture && !sprite.slice && sprite.tile_size == Vec2() && sprite.uv_offset == Vec2() &&
           sprite.uv_scale == Vec2(1, 1);
}

void fit_to_sprite(const Store& store, const Caster& caster, const Sprite& sprite, CasterRecord& record) {
    validate_pose(sprite);
    const TextureSlot& texture = store.texture(sprite.texture);
    const PixelRect frame = checked_frame(sprite, texture);
    const Vec2 size = sprite.size.value_or(sprite.texture ? frame.size().vec() : untextured_size);
    const bool traced = caster.type == CasterType::sprite;
    record.place = record.place * Transform{sprite.position, sprite.rotation, sprite.scale} *
                   rectangle(size, traced ? sprite.pivot : caster.pivot.value_or(sprite.pivot));
    if (traced && shows_frame_plainly(sprite)) {
        const Vec2 flip(sprite.flip_x ? 1 : 0, sprite.flip_y ? 1 : 0);
        record.place = record.place * Affine({1 - 2 * flip.x, 0}, {0, 1 - 2 * flip.y}, flip);
        record.form = Form::picture;
        record.contour = alpha_contour(store, texture, frame);
        record.convex = record.contour->edges.size() <= 4;
    }
}

/// What a closed line is like.
struct Polygon {
    Bounds box;      ///< Empty if it is around nothing.
    double area = 0; ///< Twice it; above 0 if the line turns from +x toward +y.
    bool convex = false;
};

/// Adds the edges of a closed line, as for a shape that it turns around from +x toward +y.
Polygon add_edges(std::span<const Vec2> points, std::vector<Segment>& edges) {
    const std::size_t first = edges.size();
    Polygon polygon;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 next = points[(i + 1) % points.size()];
        polygon.box.add(next);
        polygon.area += cross(points[i] - points[0], next - points[0]);
        if (next != points[i]) {
            edges.push_back({next, points[i]});
        }
    }
    const std::span<const Segment> added = std::span(edges).subspan(first);
    int left_turns = 0;
    int right_turns = 0;
    int reversals = 0;
    for (std::size_t i = 0; i < added.size(); ++i) {
        const Segment& next = added[(i + 1) % added.size()];
        const Vec2 a = added[i].to - added[i].from;
        const Vec2 b = next.to - next.from;
        left_turns += cross(a, b) < 0 ? 1 : 0;
        right_turns += cross(a, b) > 0 ? 1 : 0;
        reversals += (a.x > 0) != (b.x > 0) ? 1 : 0;
    }
    polygon.convex = (left_turns == 0 || right_turns == 0) && reversals <= 2;
    polygon.box = left_turns + right_turns > 0 ? polygon.box : Bounds();
    return polygon;
}

Bounds add_polygon(std::span<const Vec2> points, CasterRecord& record, std::vector<Segment>& edges) {
    record.form = Form::polygon;
    record.first_edge = static_cast<std::uint32_t>(edges.size());
    const Polygon polygon = add_edges(points, edges);
    record.edge_count = static_cast<std::uint32_t>(edges.size()) - record.first_edge;
    record.convex = polygon.convex;
    for (std::size_t i = record.first_edge; polygon.area < 0 && i < edges.size(); ++i) {
        std::swap(edges[i].from, edges[i].to);
    }
    return polygon.box;
}

struct Loop : Polygon {
    std::vector<Segment> edges;
};

void finish(CasterSetData& set) {
    for (std::uint32_t i = 0; i < set.list.casters.size(); ++i) {
        set.tree.add(i, set.list.casters[i].bounds);
        set.tallest = std::max(set.tallest, set.list.casters[i].height);
    }
    set.tree.build();
}

/// Gives each hole's edges to the smallest shape around it. A hole in nothing is left out.
void fill_in_holes(std::vector<Loop>& shapes, std::span<const Loop> holes) {
    std::vector<Contour> rims;
    BoxTree tree;
    for (const Loop& shape : shapes) {
        tree.add(static_cast<std::uint32_t>(rims.size()), shape.box);
        rims.emplace_back(shape.edges);
    }
    tree.build();
    for (const Loop& hole : holes) {
        const Vec2 point = (hole.edges.front().from + hole.edges.front().to) / 2;
        Loop* around = nullptr;
        tree.search(Bounds{point, point}, [&](std::uint32_t i) {
            if ((around == nullptr || shapes[i].area < around->area) && rims[i].contains(point)) {
                around = &shapes[i];
            }
        });
        if (around != nullptr) {
            around->edges.insert(around->edges.end(), hole.edges.begin(), hole.edges.end());
            around->convex = false;
        }
    }
}

} // namespace

void CasterList::add(const Store& store, const Caster& caster, const Affine& place) {
    validate(caster);
    require_finite("the caster's transform", place);
    CasterRecord record{.place = place,
                        .height = caster.height.value_or(Bounds::endless),
                        .form = caster.type == CasterType::circle ? Form::disc : Form::square};
    Bounds own = unit_bounds;
    if (caster.type == CasterType::polygon) {
        own = add_polygon(caster.points, record, edges);
    } else if (caster.sprite && (caster.type == CasterType::sprite || !caster.size)) {
        fit_to_sprite(store, caster, *caster.sprite, record);
    } else if (caster.type == CasterType::sprite) {
        throw Error("a caster of the type \"sprite\" needs a sprite");
    } else {
        record.place =
            place * rectangle(caster.size.value_or(untextured_size), caster.pivot.value_or(Vec2(0.5, 0.5)));
    }
    record.bounds = own.through(record.place);
    if (!own.empty() && record.height > 0 && record.place.inverse()) {
        require_finite("the caster's corners", Rect(record.bounds.min, record.bounds.max));
        casters.push_back(std::move(record));
    }
}

} // namespace diorama::internal::draw

namespace diorama {

using namespace internal;

void validate(const Caster& caster) {
    const Vec2 size = caster.size.value_or(Vec2());
    draw::require_not_negative("the caster's size", {size.x, size.y});
    draw::require_finite("the caster's pivot", caster.pivot.value_or(Vec2()));
    draw::require_not_negative("the caster's height", {caster.height.value_or(0)});
    if (caster.type == CasterType::polygon && caster.points.size() < 3) {
        throw Error(
            fmt::format("a caster's polygon needs at least 3 points, but has {}", caster.points.size()));
    }
    for (const Vec2 point : caster.points) {
        draw::require_finite("the caster's points", point);
    }
}

CasterSet::CasterSet(const Resources& resources, std::span<const PlacedCaster> casters) {
    auto set = std::make_shared<draw::CasterSetData>();
    for (const PlacedCaster& member : casters) {
        try {
            set->list.add(*draw::Store::of(resources), member.caster, member.place);
        } catch (const Error& error) {
            throw Error({}, fmt::format("caster {}", &member - casters.data()), error.cause());
        }
    }
    draw::finish(*set);
    data_ = std::move(set);
}

CasterSet::CasterSet(std::span<const std::vector<Vec2>> loops, std::optional<double> height) {
    validate(Caster{.height = height});
    std::vector<draw::Loop> shapes;
    std::vector<draw::Loop> holes;
    for (const std::vector<Vec2>& points : loops) {
        for (const Vec2 point : points) {
            draw::require_finite("the caster's points", point);
        }
        std::vector<draw::Segment> edges;
        const draw::Polygon polygon = draw::add_edges(points, edges);
        if (!polygon.box.empty() && height != 0.0) {
            (polygon.area < 0 ? holes : shapes).push_back({polygon, std::move(edges)});
        }
    }
    if (!holes.empty()) {
        draw::fill_in_holes(shapes, holes);
    }
    auto set = std::make_shared<draw::CasterSetData>();
    for (draw::Loop& shape : shapes) {
        set->list.casters.push_back({.bounds = shape.box,
                                     .height = height.value_or(draw::Bounds::endless),
                                     .form = draw::Form::contour,
                                     .convex = shape.convex,
                                     .contour = std::make_shared<draw::Contour>(std::move(shape.edges))});
    }
    draw::finish(*set);
    data_ = std::move(set);
}

std::size_t CasterSet::edges() const {
    std::size_t count = 0;
    for (std::size_t i = 0; data_ && i < data_->list.casters.size(); ++i) {
        const draw::CasterRecord& caster = data_->list.casters[i];
        count += caster.contour ? caster.contour->edges.size() : caster.edge_count;
        count += (caster.form == draw::Form::square ? 4 : 0) + (caster.form == draw::Form::disc ? 1 : 0);
    }
    return count;
}

} // namespace diorama
