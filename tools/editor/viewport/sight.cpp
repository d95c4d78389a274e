#include "viewport/sight.hpp"

#include <diorama/content/particles.hpp>
#include <diorama/content/text.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/draw/shape.hpp>
#include <diorama/scene/scene_mesh.hpp>
#include <diorama/scene/scene_tile_map.hpp>

#include <algorithm>

namespace diorama::editor {
namespace {

template <class T>
const T* in_use(const Scene& scene, Entity entity) {
    const T* component = scene.find<T>(entity);
    return component != nullptr && scene.enabled<T>(entity) ? component : nullptr;
}

/// Two convex shapes are apart when the line of some edge has one on each side.
bool touches(const Quad& first, const Quad& second) {
    const auto spread = [](const Quad& quad, Vec2 edge) {
        return std::minmax(
            {cross(edge, quad[0]), cross(edge, quad[1]), cross(edge, quad[2]), cross(edge, quad[3])});
    };
    for (const Quad* quad : {&first, &second}) {
        for (std::size_t i = 0; i < 4; ++i) {
            const Vec2 edge = (*quad)[(i + 1) % 4] - (*quad)[i];
            const auto a = spread(first, edge);
            const auto b = spread(second, edge);
            if (a.second < b.first || b.second < a.first) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

Quad corners_of(const Rect& rect) {
    return {rect.min(), Vec2(rect.max().x, rect.y), rect.max(), Vec2(rect.x, rect.max().y)};
}

Rect box_around(std::span<const Vec2> points, const std::optional<Rect>& start) {
    const Rect first = start.value_or(Rect(points.empty() ? Vec2() : points.front(), {}));
    Vec2 least = first.min();
    Vec2 most = first.max();
    for (const Vec2 point : points) {
        least = {std::min(least.x, point.x), std::min(least.y, point.y)};
        most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    }
    return {least, most - least};
}

Vec2 texel_size(const Sprite& sprite, const Resources& resources) {
    if (!sprite.texture) {
        return sprite.size.value_or(Vec2(100, 100));
    }
    return (sprite.frame ? sprite.frame->size() : resources.size(sprite.texture)).vec();
}

Vec2 drawn_size(const Sprite& sprite, const Resources& resources) {
    return sprite.size ? *sprite.size : texel_size(sprite, resources);
}

/// What an entity draws, in its own units.
struct Sight::Body {
    std::optional<Rect> box;
    Style style;
    Facing facing = Facing::plane;
    bool hangs = false; ///< Its box runs down the picture, whichever way y points.
};

Sight::Sight(const Scene& scene, const Viewport& viewport)
    : scene_(scene), viewport_(viewport), world_(viewport) {}

Sight::Body Sight::body(Entity entity) const {
    Body body;
    if (const auto* sprite = in_use<Sprite>(scene_, entity)) {
        const Vec2 size = drawn_size(*sprite, scene_.resources());
        body = {Rect(-sprite->pivot * size, size), sprite->style(), sprite->facing};
    } else if (const auto* shape = in_use<Shape>(scene_, entity)) {
        const bool pointed = shape->type == ShapeType::polygon || shape->type == ShapeType::line;
        body = {pointed ? box_around(shape->points) : Rect(-shape->pivot * shape->size, shape->size),
                shape->style};
    } else if (const auto* text = in_use<Text>(scene_, entity)) {
        body = {text->measure().box, text->style, text->facing, true};
    } else if (const auto* map = in_use<SceneTileMap>(scene_, entity)) {
        body = {map->map.canvas(), map->style, Facing::plane, true};
    } else if (const auto* mesh = in_use<SceneMesh>(scene_, entity)) {
        body = {box_around(mesh->points), mesh->style};
    } else if (const auto* particles = in_use<Particles>(scene_, entity)) {
        const Vec2 size = particles->emitter_size * Vec2(1, particles->emitter == EmitterType::line ? 0 : 1);
        body = {particles->emitter == EmitterType::point ? std::nullopt
                                                         : std::optional(Rect(size / -2, size)),
                particles->style};
    }
    for (Entity above = entity; above; above = scene_.parent(above)) {
        if (const auto* group = in_use<Group>(scene_, above)) {
            body.style.layer = group->layer;
        }
    }
    if (body.hangs && projector(body.style).y_up()) {
        body.box->y = -body.box->max().y;
    }
    return body;
}

Projector Sight::projector(const Style& style) const {
    const Layer layer = scene_.layers()[style.layer];
    const Space space = style.space.value_or(layer.space);
    const Vec2 factor = layer.parallax * style.parallax;
    if (space == Space::world && factor == Vec2(1, 1)) {
        return world_;
    }
    return Projector(viewport_.with_parallax(factor, layer.parallax_origin), space);
}

Projector Sight::projector(Entity entity) const {
    return projector(body(entity).style);
}

std::optional<Vec2> Sight::origin(Entity entity) const {
    return projector(entity).to_screen(scene_.world(entity).position);
}

std::optional<Quad> Sight::outline(Entity entity) const {
    return outline(entity, scene_.world(entity));
}

std::optional<Quad> Sight::outline(Entity entity, const Affine& world) const {
    const Body drawn = body(entity);
    if (!drawn.box || !scene_.layers()[drawn.style.layer].visible) {
        return std::nullopt;
    }
    const Projector lens = projector(drawn.style);
    const bool stands = drawn.facing == Facing::camera && lens.perspective();
    Quad quad = corners_of(*drawn.box);
    for (Vec2& corner : quad) {
        const auto seen = lens.to_screen(stands ? world.position : world.apply(corner));
        if (!seen) {
            return std::nullopt;
        }
        corner = stands ? *seen + world.apply_offset(corner) * Vec2(1, lens.y_up() ? -1 : 1) /
                                      lens.units_per_pixel(world.position)
                        : *seen;
    }
    return quad;
}

bool Sight::each_shown(Entity root, const Visit& visit) const {
    return each_shown(root, root ? scene_.world(root) : Affine(), visit);
}

bool Sight::each_shown(Entity entity, const Affine& world, const Visit& visit) const {
    if (entity && !scene_.enabled(entity)) {
        return true;
    }
    return (!entity || visit(entity, world)) &&
           std::ranges::all_of(scene_.children(entity), [&](Entity child) {
               const auto* local = in_use<Transform>(scene_, child);
               return each_shown(child, local != nullptr ? world * Affine(*local) : world, visit);
           });
}

std::vector<Entity> Sight::in_box(Vec2 from, Vec2 to) const {
    const Rect box = box_around(std::array{from, to});
    std::vector<Entity> found;
    each_shown({}, [&](Entity entity, const Affine& world) {
        if (const auto quad = outline(entity, world)) {
            if (touches(*quad, corners_of(box)) && !contains(*quad, from)) {
                found.push_back(entity);
            }
        } else if (const auto point = world_.to_screen(world.position);
                   point && box.contains(*point) && !body(entity).box && scene_.children(entity).empty()) {
            found.push_back(entity);
        }
        return true;
    });
    return found;
}

std::optional<Rect> Sight::bounds(std::span<const Entity> entities) const {
    std::optional<Rect> drawn;
    std::optional<Rect> positions;
    for (const Entity root : entities) {
        each_shown(root, [&](Entity entity, const Affine& world) {
            positions = box_around(std::array{world.position.xy()}, positions);
            const Body own = body(entity);
            if (own.box && own.style.space.value_or(scene_.layers()[own.style.layer].space) == Space::world) {
                Quad quad = corners_of(*own.box);
                std::ranges::transform(quad, quad.begin(),
                                       [&](Vec2 corner) { return world.apply(corner).xy(); });
                drawn = box_around(quad, drawn);
            }
            return true;
        });
    }
    return drawn ? drawn : positions;
}

} // namespace diorama::editor
