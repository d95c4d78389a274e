#include "plan/culler.hpp"

#include "draw/growth.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace diorama::plan {
namespace {

using draw::Bounds;
using draw::Quad;
using draw::QuadKind;

/// False when all four corners are beyond one side of the camera's pyramid.
bool in_pyramid(const std::array<Corner, 4>& points, const Placement& place, const Rect& window) {
    unsigned beyond = ~0U;
    for (const auto [x, y, w] : points) {
        beyond &= (x < window.x * w ? 1U : 0U) | (x > window.max().x * w ? 2U : 0U) |
                  (y < window.y * w ? 4U : 0U) | (y > window.max().y * w ? 8U : 0U) |
                  (w < place.near ? 16U : 0U) | (w > place.far ? 32U : 0U);
    }
    return (place.perspective ? beyond : beyond % 16) == 0;
}

bool in_pyramid(const Quad& quad, const draw::Look& look, const Placement& place, const Rect& window) {
    return in_pyramid(corners(quad, look, place), place, window);
}

bool in_view(const Quad& quad, const draw::Look& look, const Sight& sight) {
    return sight.placement.perspective ? in_pyramid(quad, look, sight.placement, sight.window)
                                       : sight.seen.touches(bounds(quad, look, sight.placement.y_up));
}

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

std::size_t Culler::cull(const Stage& stage, std::span<const Texture> textures, std::optional<Vec2> pick_at,
                         DrawList& list) {
    stage_ = &stage;
    textures_ = textures;
    list_ = &list;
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

/// Takes plain sprites from `first` on, and returns the place of the first quad that is not one.
std::uint32_t Culler::add_sprites(std::uint32_t first) {
    const std::span<const Quad> quads = stage_->frame().recorder.quads;
    const draw::Look* looks = stage_->frame().recorder.looks.data();
    Entry* out = list_->reserve(quads.size() - first);
    std::uint32_t i = first;
    while (i < quads.size() && quads[i].kind == QuadKind::sprite) {
        const std::uint32_t style = quads[i].style;
        const Sight& sight = stage_->sight_of(style);
        const auto take_while_alike = [&](auto&& is_seen) {
            const std::uint32_t start = i;
            const Entry* before = out;
            for (; i < quads.size() && quads[i].style == style && quads[i].kind == QuadKind::sprite; ++i) {
                *out = {i, 0, style};
                out += is_seen(quads[i], looks[quads[i].look]) ? 1 : 0;
            }
            return (i - start) - static_cast<std::size_t>(out - before);
        };
        if (!stage_->treatments()[style].drawn) {
            take_while_alike([](const Quad&, const draw::Look&) { return false; });
        } else if (const float growth = stage_->frame().recorder.growth(style); growth > 0) {
            culled_ += take_while_alike([&](const Quad& quad, const draw::Look& look) {
                return (sight.placement.perspective || std::abs(quad.z) <= sight.farthest) &&
                       in_view(quad, draw::grown(quad, look, growth), sight);
            });
        } else if (sight.placement.perspective) {
            culled_ += take_while_alike([&](const Quad& quad, const draw::Look& look) {
                return in_pyramid(quad, look, sight.placement, sight.window);
            });
        } else {
            culled_ += take_while_alike([seen = sight.seen, y_up = sight.placement.y_up,
                                         farthest = sight.farthest](const Quad& quad,
                                                                    const draw::Look& look) {
                // Most sprites whose position is in view are, and keeping one that is not does no harm.
                return std::abs(quad.z) <= farthest && (seen.touches({{quad.x, quad.y}, {quad.x, quad.y}}) ||
                                                        seen.touches(bounds(quad, look, y_up)));
            });
        }
    }
    list_->keep(out);
    return i;
}

void Culler::add_chunk(std::uint32_t marker) {
    const draw::FrameData& frame = stage_->frame();
    const auto& [place, shared, first_style] = frame.chunks[frame.recorder.quads[marker].look];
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
                const bool kept = treatment.drawn && std::abs(quad.z + place.position.z) <= sight.farthest &&
                                  seen.touches(bounds(quad, chunk.looks[quad.look], sight.placement.y_up));
                count += kept ? 1 : 0;
            }
        }
        n = touched ? n + 1 : node.next;
    }
    culled_ += chunk.quads.size() - count;

    const std::span<std::uint64_t> found = room(found_, count);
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
        sorts_by_place(frame.recorder.styles[quad.style].style, stage_->treatments()[quad.style].sort)) {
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

} // namespace diorama::plan
