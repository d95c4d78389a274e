#include "scene/shapes.hpp"

#include "core/place.hpp"
#include "draw/shape_records.hpp"
#include "scene/table_parts.hpp"
#include "scene/world.hpp"

#include <diorama/draw/frame.hpp>

#include <fmt/core.h>

namespace diorama::internal::scene {
namespace {

void check_counts(const SceneMesh& mesh) {
    const std::size_t points = mesh.points.size();
    for (const auto& [name, count] : {std::pair("uvs", mesh.uvs.size()), {"colors", mesh.colors.size()}}) {
        if (count != 0 && count != points) {
            throw Error({}, name,
                        fmt::format("needs one for each of the {} points, and has {}", points, count));
        }
    }
    const bool indexed = !mesh.indices.empty();
    if (const std::size_t corners = indexed ? mesh.indices.size() : points; corners % 3 != 0) {
        throw Error({}, indexed ? "indices" : "points",
                    fmt::format("needs three for each triangle{}, and has {}",
                                indexed ? "" : " when there are no indices", corners));
    }
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        if (mesh.indices[i] >= points) {
            throw Error(
                {}, fmt::format("indices[{}]", i),
                fmt::format("is {}, and there are {} points, which count from 0", mesh.indices[i], points));
        }
    }
}

/// Makes the texture fill the box around the vertices, upright.
void stretch_texture(std::span<Vertex> vertices, bool y_up) {
    draw::Bounds around;
    for (const Vertex& vertex : vertices) {
        around.add(vertex.position);
    }
    const Vec2 size = around.max - around.min;
    for (Vertex& vertex : vertices) {
        const Vec2 uv = size.x > 0 && size.y > 0 ? (vertex.position - around.min) / size : Vec2();
        vertex.uv = {uv.x, y_up ? 1 - uv.y : uv.y};
    }
}

void follow(const World& world, Index index, Trail& trail) {
    trail.follow(world.place(index).position.xy(), world.clock.time);
}

} // namespace

ComponentType shape_table() {
    using T = Shape;
    ComponentType table = ComponentType::of<T>(
        "shape", "An antialiased outline, filled and stroked.",
        {{"type",
          &T::type,
          "The kind of shape.",
          {"rect", "rounded_rect", "circle", "capsule", "polygon", "line"}},
         {"size", &T::size, "In world units; a circle's is its diameter.", not_negative},
         {"pivot", &T::pivot, "The fraction of the size that sits at the position."},
         {"corner_radius", &T::corner_radius, "Of a rounded_rect; held to half its shorter side.",
          not_negative},
         {"points", &T::points, "Of a polygon or a line, from the position, in place of size and pivot."},
         {"fill_color", &T::fill_color, "Of the inside; a clear one leaves only the stroke."},
         {"stroke", &T::stroke, "A width, centred on the outline, which the transform scales.", not_negative},
         {"stroke_color", &T::stroke_color, "Of the stroke."}});
    table.check = [](const void* shape, const Scene& /*scene*/, Entity /*entity*/) {
        draw::require_enough_points(*static_cast<const T*>(shape));
    };
    return drawable<T>(std::move(table));
}

ComponentType mesh_table() {
    using T = SceneMesh;
    ComponentType table = ComponentType::of<T>(
        "mesh", "Triangles, which are not antialiased.",
        {{"points", &T::points, "Their corners, from the position."},
         {"uvs", &T::uvs, "One for each point, from 0 to 1; none stretches the texture over them all."},
         {"colors", &T::colors, "One for each point, which multiplies the texture; none is white."},
         {"indices", &T::indices, "Three for each triangle; none takes the points three at a time."},
         {"texture", &T::texture, "None is white."}});
    table.check = [](const void* mesh, const Scene& /*scene*/, Entity /*entity*/) {
        check_counts(*static_cast<const T*>(mesh));
    };
    return drawable<T>(std::move(table));
}

ComponentType trail_table() {
    using T = Trail;
    return drawable<T>(ComponentType::of<T>(
        "trail", "A strip through the places where the entity has been.",
        {{"time", &T::time, "Seconds that a place stays in it.", not_negative},
         {"min_distance", &T::min_distance,
          "Between the places that it remembers; less follows a curve more closely.", not_negative},
         {"emitting", &T::emitting, "False lets it fade where it is; true again starts a new strip."},
         {"start_width", &T::start_width, "At the head, in world units whatever the scale.", not_negative},
         {"end_width", &T::end_width, "At the tail.", not_negative},
         {"start_color", &T::start_color, "At the head."},
         {"end_color", &T::end_color, "At the tail."},
         {"texture", &T::texture, "Stretched from head to tail."}}));
}

void submit(const Shape& shape, const Submission& to) {
    to.frame.draw_shape(shape, to.place);
}

void submit(const SceneMesh& mesh, const Submission& to) {
    core::at("mesh", [&] { check_counts(mesh); });
    std::vector<Vertex>& vertices = to.world.mesh_vertices;
    vertices.clear();
    for (std::size_t i = 0; i < mesh.points.size(); ++i) {
        vertices.push_back({mesh.points[i], mesh.uvs.empty() ? Vec2() : mesh.uvs[i],
                            mesh.colors.empty() ? Color() : mesh.colors[i]});
    }
    if (mesh.uvs.empty()) {
        const Space space = mesh.style.space.value_or(to.world.layers[mesh.style.layer].space);
        stretch_texture(vertices, to.world.view.y_up && space == Space::world);
    }
    to.frame.draw_triangles({vertices, mesh.indices, mesh.texture}, to.place, mesh.style);
}

void submit(const Trail& trail, const Submission& to) {
    const Clock& clock = to.world.clock;
    trail.draw(to.frame, to.place.position, clock.time - to.back * clock.last_dt);
}

void follow_with_trails(World& world) {
    world.each<Trail>(world.trails, [&](Index index, Trail& trail) { follow(world, index, trail); });
}

void start_trails(World& world) {
    world.each<Trail>(world.trails, [&](Index index, Trail& trail) {
        if (trail.path.empty()) {
            follow(world, index, trail);
        }
    });
}

void clear_trails_under(World& world, Index root) {
    const Pool& trails = world.trails;
    for (std::uint32_t slot = 0; slot < trails.slot_count(); ++slot) {
        if (trails.owner(slot) != 0 && world.tree.within(trails.owner(slot), root)) {
            static_cast<Trail*>(trails.at(slot))->clear();
        }
    }
}

} // namespace diorama::internal::scene
