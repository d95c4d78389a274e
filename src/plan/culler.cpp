#include "plan/culler.hpp"

#include "draw/growth.hpp"
#include "plan/in_view.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace diorama::internal::plan {
namespace {

using draw::Bounds;
using draw::Quad;
using draw::QuadKind;

/// What is seen, and all that shaders can make reach into it.
Bounds widened(Bounds seen, float growth, std::span<const Quad> quads, std::span<const draw::Look> looks) {
    const double reach = growth > 0 ? growth * draw::growth_step(quads, looks) : 0;
    return {seen.min - Vec2(reach, reach), seen.max + Vec2(reach, reach)};
}

/// What a sight shows of a flat thing, in the thing's own coordinates.
Bounds seen_of(const Sight& sight, const Affine& place, double z) {
    const auto back = place.inverse();
    if (!back || std::abs(place.position.z + z) > sight.farthest) {
        return {};
    }
    const Bounds world =
        sight.placement.perspective ? sight.lens->seen(sight.window, place.position.z + z) : sight.seen;
    return world.through(*back);
}

} // namespace

void Culler::reset() {
    tile_lister_.reset();
    items_.reset();
    copies_.reset();
    quads_.reset();
}

std::size_t Culler::cull(const Stage& stage, std::span<const Texture> textures, std::optional<Vec2> pick_at,
                         bool one_by_one, DrawList& list) {
    stage_ = &stage;
    textures_ = textures;
    list_ = &list;
    one_by_one_ = one_by_one;
    any_lone_texture_ = std::ranges::any_of(stage.frame().bindings.held(),
                                            [&](std::uint32_t slot) { return textures[slot].alone; });
    culled_ = 0;
    const std::vector<Quad>& quads = stage.frame().recorder.quads;
    list.clear();
    list.sources.push_back({.run = {.looks = stage.frame().recorder.looks.data(), .quads = quads.data()}});
    for (std::uint32_t i = add_sprites(0); i < quads.size(); i = add_sprites(i + 1)) {
        const Quad& quad = quads[i];
        const Treatment& treatment = stage.treatments()[quad.style];
        if (quad.kind == QuadKind::chunk) {
            add_chunk(i);
        } else if (quad.kind == QuadKind::group || quad.kind == QuadKind::mask) {
            // These matter to draws in every space, so every stage has them.
            if (treatment.present) {
                (quad.kind == QuadKind::group ? list.has_groups : list.has_masks) = true;
                list.add({i, 0, quad.style});
            }
        } else if (treatment.drawn && quad.kind == QuadKind::crowd) {
            add_crowd(i);
        } else if (treatment.drawn && quad.kind == QuadKind::tiles) {
            add_grid(i);
        } else if (treatment.drawn && quad.kind == QuadKind::mesh) {
            add_mesh(i);
        } else if (treatment.drawn && draw::is_shape(quad.kind)) {
            add_shape(i);
        } else if (treatment.drawn && pick_at) {
            add_hit_area(i, *pick_at);
        }
    }
    return culled_;
}

void Culler::add_chunk(std::uint32_t marker) {
    const draw::FrameData& frame = stage_->frame();
    const draw::ChunkDraw& drawn = frame.chunks[frame.recorder.quads[marker].look];
    const auto& [place, shared, first_style] = drawn;
    const draw::ChunkData& chunk = *shared;
    const auto treatments = stage_->treatments().subspan(first_style, chunk.styles.size());

    // One box for all its styles: those with different parallax make it larger, never wrong.
    Bounds seen;
    std::uint32_t last_sight = none;
    for (const Treatment& treatment : treatments) {
        if (treatment.drawn && std::exchange(last_sight, treatment.sight) != treatment.sight) {
            const Sight& sight = stage_->sights()[treatment.sight];
            seen.add(sight.placement.perspective && !chunk.plane
                         ? Bounds::everything()
                         : seen_of(sight, place, chunk.plane.value_or(-place.position.z)));
        }
    }
    if (last_sight == none) {
        return;
    }
    float growth = 0;
    for (std::uint32_t i = 0; i < treatments.size(); ++i) {
        growth = std::max(growth, frame.recorder.growth(first_style + i));
    }
    seen = widened(seen, growth, chunk.quads, chunk.looks);

    std::span<std::uint64_t> found = search(drawn, seen);
    if (growth == 0) {
        found = found.first(keep_in_pyramid(drawn, found));
    }
    const std::size_t count = found.size();
    culled_ += chunk.quads.size() - count;
    sorter_.sort_by_high_half(found, static_cast<int>(std::bit_width(chunk.quads.size())));
    const auto source = static_cast<std::uint32_t>(list_->sources.size());
    list_->sources.push_back(
        {.run = {.looks = chunk.looks.data(), .marker = marker, .quads = chunk.quads.data(), .chunk = &chunk},
         .anchor = Source::Anchor::placed,
         .place = place,
         .draws = count});
    Entry* out = list_->reserve(count);
    for (const std::uint64_t word : found) {
        const auto index = static_cast<std::uint32_t>(word);
        *out++ = {index, source, first_style + chunk.quads[index].style};
    }
    list_->keep(out);
}

/// For each of a chunk's quads that is drawn and touches `seen`, its sequence and below that its index.
std::span<std::uint64_t> Culler::search(const draw::ChunkDraw& drawn, const Bounds& seen) {
    const draw::ChunkData& chunk = *drawn.chunk;
    const auto treatments = stage_->treatments().subspan(drawn.first_style);
    const double height = drawn.place.position.z;
    std::size_t count = 0;
    for (std::uint32_t n = 0; n < chunk.nodes.size();) {
        const draw::ChunkNode& node = chunk.nodes[n];
        const bool touched = seen.touches(Bounds::of(node.bounds));
        if (touched && node.next == n + 1) {
            const std::span<std::uint64_t> found = room(found_, count + node.count);
            for (std::uint32_t i = node.first; i < node.first + node.count; ++i) {
                const Quad& quad = chunk.quads[i];
                const Treatment& treatment = treatments[quad.style];
                const Sight& sight = stage_->sights()[treatment.sight];
                found[count] = std::uint64_t{chunk.sequence[i]} << 32 | i;
                const bool kept = treatment.drawn && std::abs(quad.z + height) <= sight.farthest &&
                                  is_in_view(quad, chunk.looks[quad.look], seen, sight.placement.y_up);
                count += kept ? 1 : 0;
            }
        }
        n = touched ? n + 1 : node.next;
    }
    return room(found_, count);
}

/// A box says little of what perspective shows. Moves to the front those that are seen, and counts them.
std::size_t Culler::keep_in_pyramid(const draw::ChunkDraw& drawn, std::span<std::uint64_t> found) const {
    if (std::ranges::none_of(stage_->sights(),
                             [](const Sight& sight) { return sight.placement.perspective; })) {
        return found.size();
    }
    const Sight* last = nullptr;
    Placement place;
    const auto is_unseen = [&](std::uint64_t word) {
        const Quad& quad = drawn.chunk->quads[static_cast<std::uint32_t>(word)];
        const Sight& sight = stage_->sight_of(drawn.first_style + quad.style);
        if (std::exchange(last, &sight) != &sight) {
            place = drawn.place == Affine() ? sight.placement : nested(sight.placement, drawn.place);
        }
        return place.perspective &&
               !in_pyramid(corners(quad, drawn.chunk->looks[quad.look], place), place, sight.window);
    };
    return found.size() - std::ranges::remove_if(found, is_unseen).size();
}

Source& Culler::add_whole(std::uint32_t marker, const Affine& place) {
    const Quad& quad = stage_->frame().recorder.quads[marker];
    list_->add({0, static_cast<std::uint32_t>(list_->sources.size()), quad.style});
    return list_->sources.emplace_back(
        Source{.run = {.tint = quad.color, .marker = marker, .quads = &quad}, .whole = true, .place = place});
}

void Culler::add_grid(std::uint32_t marker) {
    const draw::FrameData& frame = stage_->frame();
    const Quad& quad = frame.recorder.quads[marker];
    const draw::GridData& grid = *frame.grids[quad.look].grid;
    const Sight& sight = stage_->sight_of(quad.style);
    Affine place = frame.grids[quad.look].place;
    if (sight.placement.y_up) {
        place.y_axis = -place.y_axis;
    }
    const SeenCells seen =
        seen_cells(grid, widened(seen_of(sight, place, 0), frame.recorder.growth(quad.style),
                                 grid.kinds->quads, grid.kinds->looks));
    culled_ += grid.used - seen.tiles;
    if (seen.tiles == 0) {
        return;
    }
    Source& source = add_whole(marker, place);
    source.draws = seen.tiles;
    source.grid = &grid;
    source.run.looks = grid.kinds->looks.data();
    source.run.cells = seen.cells;
    int lone_textures = 0;
    for (const TextureId texture : grid.kinds->textures) {
        if (textures_[texture.index].alone) {
            source.lone_texture = texture.index;
            ++lone_textures;
        }
    }
    if (lone_textures > 1 || !is_plain(grid, seen) ||
        draw::sorts_by_place(frame.recorder.styles[quad.style].style,
                             stage_->treatments()[quad.style].sort)) {
        add_each_tile(source, quad, seen);
    } else {
        source.run.kind = RunKind::tiles;
        source.run.grid = &grid;
        source.place.position = place.apply(grid.options.cell_size * -grid.bias);
    }
}

/// Replaces the last entry, which is for a whole grid, with one for each of its tiles.
void Culler::add_each_tile(Source& source, const Quad& marker, const SeenCells& seen) {
    const auto [tiles, feet] = tile_lister_.list(*source.grid, seen, stage_->frame().time);
    Entry* out = list_->reserve(tiles.size()) - 1;
    const Entry whole = *out;
    for (std::uint32_t i = 0; i < tiles.size(); ++i) {
        tiles[i].order = marker.order;
        *out++ = {i, whole.source, whole.style};
    }
    list_->keep(out);
    culled_ += seen.tiles - tiles.size();
    source.run.quads = tiles.data();
    source.feet = feet.data();
    source.anchor = Source::Anchor::cell;
    source.whole = false;
}

void Culler::add_mesh(std::uint32_t marker) {
    const draw::FrameData& frame = stage_->frame();
    const Quad& quad = frame.recorder.quads[marker];
    const draw::MeshDraw& mesh = frame.meshes[quad.look];
    const draw::MeshData* retained = mesh.retained.get();
    const auto indices = retained != nullptr
                             ? std::span(retained->indices)
                             : std::span(frame.indices).subspan(mesh.first_index, mesh.index_count);
    if (indices.empty() ||
        !seen_of(stage_->sight_of(quad.style), mesh.place, 0).touches(Bounds::of(mesh.bounds))) {
        return;
    }
    Source& source = add_whole(marker, mesh.place);
    Run& run = source.run;
    run.kind = RunKind::mesh;
    run.looks = &frame.recorder.looks[mesh.look];
    run.mesh = retained;
    run.indices = indices;
    run.vertices = retained != nullptr
                       ? std::span(retained->vertices)
                       : std::span(frame.vertices).subspan(mesh.first_vertex, mesh.vertex_count);
    source.draws = indices.size() / 3;
    source.lone_texture = textures_[run.looks->texture].alone ? run.looks->texture : none;
}

void Culler::add_shape(std::uint32_t marker) {
    const draw::FrameData& frame = stage_->frame();
    const Quad& quad = frame.recorder.quads[marker];
    const draw::RibbonDraw* ribbon =
        quad.kind == QuadKind::ribbon ? &frame.shapes.ribbons[quad.look] : nullptr;
    const Affine& place = ribbon != nullptr ? ribbon->place : frame.shapes.shapes[quad.look].place;
    const auto [min, max] = ribbon != nullptr ? ribbon->reach : frame.shapes.shapes[quad.look].reach;
    const Sight& sight = stage_->sight_of(quad.style);
    const auto corner = [&](double x, double y) {
        const Vec3 point = place.apply({x, y});
        return sight.placement.project(point.x, point.y, point.z);
    };
    // It paints pixels whose centres it does not reach, and a shader may go on from there.
    const double scale = sight.space == Space::screen ? 1 : std::min(stage_->viewport().scale(), 1.0);
    const Vec2 margin = Vec2(1, 1) * ((1 + frame.recorder.growth(quad.style)) / scale);
    if (std::abs(quad.z) > sight.farthest ||
        !in_pyramid({corner(min.x, min.y), corner(max.x, min.y), corner(max.x, max.y), corner(min.x, max.y)},
                    sight.placement, {sight.window.min() - margin, sight.window.size() + margin * 2})) {
        ++culled_;
        return;
    }
    Source& source = add_whole(marker, place);
    source.draws = 1;
    const std::uint32_t texture = ribbon != nullptr ? frame.recorder.looks[ribbon->look].texture : 0;
    source.lone_texture = textures_[texture].alone ? texture : none;
}

void Culler::add_hit_area(std::uint32_t marker, Vec2 point) {
    const draw::FrameData& frame = stage_->frame();
    const Quad& quad = frame.recorder.quads[marker];
    const draw::HitAreaDraw& area = frame.hit_areas[quad.look];
    const Sight& sight = stage_->sight_of(quad.style);
    std::optional<Vec2> there =
        sight.space == Space::screen ? point : stage_->viewport().screen_to_view(point);
    if (sight.lens) {
        there = sight.lens->unproject(*there, quad.z);
    }
    const auto points = std::span(frame.hit_points).subspan(area.first_point, area.point_count);
    if (there && std::abs(quad.z) <= sight.farthest &&
        contains({area.type, area.size, area.pivot, {points.begin(), points.end()}}, *there, area.place)) {
        add_whole(marker, area.place);
    }
}

} // namespace diorama::internal::plan
