#include "vulkan/geometry.hpp"

#include <cmath>

namespace diorama::internal::vulkan {
namespace {

constexpr VkBufferUsageFlags usage =
    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;

/// 64 MiB of cells. Past it, blocks that are out of view go.
constexpr std::size_t block_budget = 4096;

Vec2 whole_point(double x, double y) {
    return {std::floor(x), std::floor(y)};
}

double extent_of(const draw::Quad& quad, const draw::Look& look) {
    return (std::abs(quad.x_axis[0]) + std::abs(quad.x_axis[1])) * std::abs(look.right - look.left) +
           (std::abs(quad.y_axis[0]) + std::abs(quad.y_axis[1])) * std::abs(look.bottom - look.top);
}

/// 0 unless its texels are upright squares.
double texel_side(const draw::Quad& quad, const draw::Look& look) {
    const auto side = [](const float(&axis)[2], double steps, double texels) {
        return axis[0] * axis[1] == 0 && texels != 0 ? std::abs((axis[0] + axis[1]) * steps / texels) : 0;
    };
    const double across = side(quad.x_axis, look.right - look.left, look.u_right - look.u_left);
    return across == side(quad.y_axis, look.bottom - look.top, look.v_bottom - look.v_top) ? across : 0;
}

bool has_whole_corners(const draw::Quad& quad, const draw::Look& look) {
    return std::ranges::all_of(std::array{false, true}, [&](bool y_up) {
        const auto corners = plan::corners(quad, look, {.y_up = y_up});
        return std::ranges::all_of(
            corners, [](const plan::Corner& at) { return whole_point(at.x, at.y) == Vec2(at.x, at.y); });
    });
}

} // namespace

// Every device can index 2^24 vertices.
Geometry::Geometry(const Device& device, Memory& memory, Inks& inks)
    : memory_(memory), inks_(inks),
      largest_buffer_(
          std::min<std::size_t>(device.limits().maxStorageBufferRange, sizeof(shader::KeptVertex) << 24)) {}

void Geometry::begin(const plan::Plan& plan, Flight& flight) {
    plan_ = &plan;
    flight_ = &flight;
    const auto drop = [&](Entries& entries, std::uint64_t unseen_since) {
        for (auto each = entries.begin(); each != entries.end();) {
            if (each->second.owner.expired() || each->second.last_seen < unseen_since) {
                flight.retire(std::move(each->second.kept.buffer));
                each = entries.erase(each);
            } else {
                ++each;
            }
        }
    };
    drop(things_, 0);
    drop(blocks_, blocks_.size() > block_budget ? frame_ : 0);
    ++frame_;
}

template <class Thing, class Make>
const Kept& Geometry::find(Entries& entries, const Thing& thing, Make&& make) {
    Entry& entry = entries[&thing];
    if (entry.identity != thing.identity) {
        flight_->retire(std::move(entry.kept.buffer));
        entry = {.owner = thing.weak_from_this(), .identity = thing.identity, .kept = make()};
    }
    entry.last_seen = frame_;
    return entry.kept;
}

template <class First, class Second>
void Geometry::upload(Kept& kept, const std::vector<First>& first, const std::vector<Second>& second) {
    kept.second_at = round_up(first.size() * sizeof(First), sizeof(Second));
    const std::size_t bytes = kept.second_at + second.size() * sizeof(Second);
    if (bytes > 0 && bytes <= largest_buffer_) {
        kept.buffer = memory_.make_buffer(bytes, usage, Access::device);
        flight_->upload(std::as_bytes(std::span(first)), kept.buffer, 0);
        flight_->upload(std::as_bytes(std::span(second)), kept.buffer, kept.second_at);
    }
}

shader::KeptLook Geometry::keep_look(const draw::Look& look, Kept& kept) {
    const draw::Picture* picture =
        look.texture < plan_->textures.size() ? plan_->textures[look.texture].picture : nullptr;
    const Ink ink = picture != nullptr ? inks_.find(look, *picture) : Ink{readable(look)};
    auto shown = std::ranges::lower_bound(kept.shown, look.texture, {}, &Kept::Shown::texture);
    if (shown == kept.shown.end() || shown->texture != look.texture) {
        shown = kept.shown.insert(
            shown, {look.texture, picture != nullptr ? std::optional(picture->version()) : std::nullopt});
    }
    shown->use.add(look, ink);
    return {.look = to_shader(look, ink),
            .across = {look.left, look.right},
            .down = {look.top, look.bottom, look.mirror - look.top, look.mirror - look.bottom}};
}

Kept Geometry::keep_quads(std::span<const draw::Quad> quads, std::span<const draw::Look> looks) {
    Kept kept;
    if (!quads.empty()) {
        kept.anchor = whole_point(quads[0].x, quads[0].y);
        kept.texel = texel_side(quads[0], looks[quads[0].look]);
    }
    std::vector<shader::KeptQuad> kept_quads;
    kept_quads.reserve(quads.size());
    for (const draw::Quad& quad : quads) {
        kept_quads.push_back({.x = quad.x - kept.anchor.x,
                              .y = quad.y - kept.anchor.y,
                              .axes = {quad.x_axis[0], quad.x_axis[1], quad.y_axis[0], quad.y_axis[1]},
                              .color = quad.color,
                              .look = quad.look});
        kept.extent = std::max(kept.extent, extent_of(quad, looks[quad.look]));
        kept.color_traits |= trait::of_color(quad.color);
        kept.texel = texel_side(quad, looks[quad.look]) == kept.texel ? kept.texel : 0;
        kept.whole = kept.whole && has_whole_corners(quad, looks[quad.look]);
    }
    std::vector<shader::KeptLook> kept_looks;
    kept_looks.reserve(looks.size());
    for (const draw::Look& look : looks) {
        kept_looks.push_back(keep_look(look, kept));
    }
    upload(kept, kept_quads, kept_looks);
    return kept;
}

const Kept& Geometry::keep(const draw::ChunkData& chunk) {
    return find(things_, chunk, [&] { return keep_quads(chunk.quads, chunk.looks); });
}

const Kept& Geometry::keep(const draw::TileKinds& kinds) {
    return find(things_, kinds, [&] { return keep_quads(kinds.quads, kinds.looks); });
}

const Kept& Geometry::keep(const draw::CellBlock& block) {
    return find(blocks_, block, [&] {
        constexpr int side = draw::CellBlock::side;
        const std::vector<std::uint32_t> cells = block.spread_over({0, 0, side, block.held.bottom()});
        Kept kept{.buffer = memory_.make_buffer(std::span(cells).size_bytes(), usage, Access::device)};
        flight_->upload(std::as_bytes(std::span(cells)), kept.buffer, 0);
        return kept;
    });
}

const Kept& Geometry::keep(const draw::MeshData& mesh) {
    return find(things_, mesh, [&] {
        Kept kept{.anchor = whole_point(mesh.bounds.x, mesh.bounds.y),
                  .extent = std::max(mesh.bounds.width, mesh.bounds.height)};
        std::vector<shader::KeptVertex> vertices;
        vertices.reserve(mesh.vertices.size());
        for (const draw::MeshVertex& vertex : mesh.vertices) {
            vertices.push_back(
                {vertex.x - kept.anchor.x, vertex.y - kept.anchor.y, vertex.u, vertex.v, vertex.color});
            kept.color_traits |= trait::of_color(vertex.color);
        }
        upload(kept, vertices, mesh.indices);
        return kept;
    });
}

} // namespace diorama::internal::vulkan
