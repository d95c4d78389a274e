#include "draw/triangles.hpp"

#include "draw/bounds.hpp"
#include "draw/checks.hpp"
#include "draw/retained.hpp"
#include "draw/shape_records.hpp"
#include "image/premultiply.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

namespace diorama {

using namespace internal;

namespace internal::draw {
namespace {

/// The unit step from a point to the next one, in either direction, that is somewhere else.
Vec2 step_from(std::span<const Vec2> points, std::size_t index, std::size_t stride) {
    for (std::size_t i = (index + stride) % points.size(); i != index; i = (i + stride) % points.size()) {
        if (const double distance = length(points[i] - points[index]); distance > 0) {
            return (points[i] - points[index]) / distance;
        }
    }
    return {};
}

} // namespace

Rect append_triangles(const Triangles& triangles, std::vector<MeshVertex>& vertices,
                      std::vector<std::uint32_t>& indices) {
    const bool indexed = !triangles.indices.empty();
    const std::size_t corners = indexed ? triangles.indices.size() : triangles.vertices.size();
    if (corners % 3 != 0) {
        throw Error(fmt::format("triangles need a multiple of three {}, but {} were given",
                                indexed ? "indices" : "vertices", corners));
    }
    for (std::size_t i = 0; i < corners; ++i) {
        const std::uint32_t index = indexed ? triangles.indices[i] : static_cast<std::uint32_t>(i);
        if (index >= triangles.vertices.size()) {
            throw Error(fmt::format("indices[{}] is {}, but there are {} vertices", i, index,
                                    triangles.vertices.size()));
        }
        indices.push_back(index);
    }
    Bounds around;
    for (const Vertex& vertex : triangles.vertices) {
        const auto u = static_cast<float>(vertex.uv.x);
        const auto v = static_cast<float>(vertex.uv.y);
        const auto [r, g, b, a] = vertex.color;
        if (vertex.position.x * 0 + vertex.position.y * 0 + (u * 0 + v * 0 + r * 0 + g * 0 + b * 0 + a * 0) !=
            0) {
            const std::string name = fmt::format("vertices[{}]", &vertex - triangles.vertices.data());
            require_finite(name + ".position", vertex.position);
            require_finite(name + ".uv", Vec2(u, v));
            require_finite(name + ".color", vertex.color);
        }
        vertices.push_back({vertex.position.x, vertex.position.y, u, v, image::premultiply(vertex.color)});
        around.add(vertex.position);
    }
    return around.rect();
}

void stroke_polygon(std::span<const Vec2> points, double width, std::vector<Vertex>& vertices,
                    std::vector<std::uint32_t>& indices) {
    vertices.clear();
    indices.clear();
    // A band of rungs, each a vertex on either side. Neighbours share them, so no pixel is covered twice.
    const auto rung = [&](Vec2 left, Vec2 right) {
        vertices.push_back({.position = left});
        vertices.push_back({.position = right});
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (points[i] == points[(i + 1) % points.size()]) {
            continue;
        }
        const Vec2 at = points[i] - points[0];
        const Vec2 in = -step_from(points, i, points.size() - 1);
        const Vec2 out = step_from(points, i, 1);
        const Vec2 in_side = Vec2(-in.y, in.x) * (width / 2);
        const Vec2 out_side = Vec2(-out.y, out.x) * (width / 2);
        // The mitre is 1 / cos(half the turn) half widths long, and twice that cosine's square is `bend`.
        const double bend = 1 + dot(in, out);
        constexpr double least_bend = 2 / (mitre_limit * mitre_limit);
        const Vec2 mitre = (in_side + out_side) / std::max(bend, least_bend);
        if (bend >= least_bend) {
            rung(at + mitre, at - mitre);
        } else if (cross(in, out) > 0) {
            rung(at + mitre, at - in_side);
            rung(at + mitre, at - out_side);
        } else {
            rung(at + in_side, at - mitre);
            rung(at + out_side, at - mitre);
        }
    }
    const auto count = static_cast<std::uint32_t>(vertices.size());
    for (std::uint32_t i = 0; i < count; i += 2) {
        const std::uint32_t next = (i + 2) % count;
        indices.insert(indices.end(), {i, i + 1, next, next, i + 1, next + 1});
    }
}

} // namespace internal::draw

Mesh::Mesh(const Triangles& triangles) : texture_(triangles.texture) {
    auto data = std::make_shared<draw::MeshData>();
    data->bounds = draw::append_triangles(triangles, data->vertices, data->indices);
    data_ = std::move(data);
}

} // namespace diorama
