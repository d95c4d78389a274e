#include <diorama/draw/frame.hpp>

#include "draw/checks.hpp"
#include "draw/frame_data.hpp"
#include "draw/triangles.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>
#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/draw/tile_grid.hpp>

#include <fmt/core.h>

namespace diorama {

using namespace internal;

namespace {

using namespace draw;

/// Adds something other than a sprite: its record, and the quad that stands for it in the sequence.
template <class Record>
void add(FrameData& frame, QuadKind kind, std::vector<Record>& list, Record record, const Style& style) {
    require_finite("the transform", record.place);
    frame.recorder.add_marker(kind, list.size(), record.place.position, style);
    list.push_back(std::move(record));
    frame.bindings.follow(frame.recorder.textures);
}

void require_same_store(const FrameData& frame, std::uint64_t store, std::string_view what) {
    if (store != frame.store->identity()) {
        throw Error(fmt::format("the {} was made with another Resources than the frame", what));
    }
}

void enter(FrameData& frame, std::uint32_t group) {
    frame.open_group = group;
    frame.recorder.enter(group, group == no_group ? 0 : frame.groups[group].layer);
}

} // namespace

Frame::Frame(const Resources& resources, const Output& output, const View& view)
    : data_(std::make_unique<FrameData>(Store::of(resources))) {
    set_output(output);
    set_view(view);
}

Frame::~Frame() = default;
Frame::Frame(Frame&&) noexcept = default;
Frame& Frame::operator=(Frame&&) noexcept = default;

void Frame::clear() {
    FrameData& d = *data_;
    const auto clear_each = [](auto&... lists) { (lists.clear(), ...); };
    clear_each(d.recorder, d.bindings, d.crowds, d.meshes, d.vertices, d.indices, d.shapes, d.chunks, d.grids,
               d.groups, d.masks, d.mask_quads, d.hit_areas, d.hit_points, d.tags, d.passes, d.illumination);
    d.open_group = no_group;
}

int Frame::threads() const {
    return data_->crowds.threads();
}

void Frame::set_threads(int threads) {
    data_->crowds.set_threads(threads);
}

void Frame::draw(const Sprite& sprite) {
    data_->recorder.add(sprite);
    data_->bindings.follow(data_->recorder.textures);
}

void Frame::draw(const Sprite& sprite, const Affine& parent) {
    data_->recorder.add(sprite, parent);
    data_->bindings.follow(data_->recorder.textures);
}

void Frame::draw(std::span<const Sprite> sprites) {
    const std::size_t before = data_->recorder.quads.size();
    for (const Sprite& sprite : sprites) {
        try {
            draw(sprite);
        } catch (const Error& error) {
            data_->recorder.quads.resize(before);
            throw Error({}, fmt::format("sprite {}", &sprite - sprites.data()), error.cause());
        }
    }
}

void Frame::draw(std::span<const Sprite> kinds, std::span<const Instance> instances) {
    data_->crowds.add(*data_, kinds, instances);
    data_->bindings.follow(data_->recorder.textures);
}

void FrameData::add_chunk(const std::shared_ptr<const ChunkData>& chunk, const Affine& place) {
    require_same_store(*this, chunk->store, "chunk");
    for (const TextureId texture : chunk->textures) {
        recorder.use(texture);
    }
    const auto first_style = static_cast<std::uint32_t>(recorder.styles.size());
    for (const StyleRecord& record : chunk->styles) {
        recorder.append_style(record.style);
    }
    // Any other style would bring in a layer that the sprites are not on.
    add(*this, QuadKind::chunk, chunks, {place, chunk, first_style},
        chunk->styles.empty() ? Style() : chunk->styles.front().style);
}

void Frame::draw(const SpriteChunk& chunk, const Affine& place) {
    data_->add_chunk(chunk.current(*data_->store), place);
}

void Frame::draw(const TileGrid& grid, const Affine& place, const Style& style) {
    require_same_store(*data_, grid.data_->store->identity(), "grid");
    grid.follow_textures();
    for (const TextureId texture : grid.data_->kinds->textures) {
        data_->recorder.use(texture);
    }
    grid.data_->shared_up_to = new_identity();
    add(*data_, QuadKind::tiles, data_->grids, {place, grid.data_}, style);
}

void Frame::draw(const Mesh& mesh, const Affine& place, const Style& style) {
    add(*data_, QuadKind::mesh, data_->meshes,
        {place, data_->recorder.whole_texture(mesh.texture_), mesh.data_->bounds, mesh.data_}, style);
}

void Frame::draw_triangles(const Triangles& triangles, const Affine& place, const Style& style) {
    MeshDraw mesh{.place = place,
                  .look = data_->recorder.whole_texture(triangles.texture),
                  .first_vertex = data_->vertices.size(),
                  .vertex_count = triangles.vertices.size(),
                  .first_index = data_->indices.size()};
    mesh.bounds = append_triangles(triangles, data_->vertices, data_->indices);
    mesh.index_count = data_->indices.size() - mesh.first_index;
    add(*data_, QuadKind::mesh, data_->meshes, std::move(mesh), style);
}

void Frame::begin_group(const Group& group, Vec3 position) {
    GroupDraw record{group.sort, group.layer, group.order, data_->open_group};
    if (record.parent != no_group) {
        record.layer = data_->groups[record.parent].layer;
        record.depth = data_->groups[record.parent].depth + 1;
    }
    if (record.depth > limits::nesting) {
        throw Error(fmt::format("groups are nested past the limit of {} deep", limits::nesting));
    }
    const std::size_t index = data_->groups.size();
    data_->recorder.add_marker(QuadKind::group, index, position,
                               {.layer = group.layer, .order = group.order});
    data_->groups.push_back(record);
    enter(*data_, static_cast<std::uint32_t>(index));
}

void Frame::end_group() {
    if (data_->open_group == no_group) {
        throw Error("end_group() has no begin_group() to match");
    }
    enter(*data_, data_->groups[data_->open_group].parent);
}

void Frame::add_mask(const Sprite& sprite, const Mask& mask, const Affine& parent) {
    require_fraction("the mask's alpha_cutoff", mask.alpha_cutoff);
    std::vector<Quad>& quads = data_->recorder.quads;
    const auto before = static_cast<std::ptrdiff_t>(quads.size());
    Sprite shape = sprite;
    if (mask.alpha_cutoff == 0) {
        draw::require_not_negative("tile_spacing", {shape.tile_spacing.x, shape.tile_spacing.y});
        shape.tile_spacing = {}; // A box has no gaps.
    }
    draw(shape, parent);
    const auto first = static_cast<std::uint32_t>(data_->mask_quads.size());
    data_->mask_quads.insert(data_->mask_quads.end(), quads.begin() + before, quads.end());
    quads.erase(quads.begin() + before, quads.end());
    data_->recorder.add_marker(QuadKind::mask, data_->masks.size(), parent.apply(sprite.position),
                               sprite.style());
    data_->masks.push_back({mask, first, static_cast<std::uint32_t>(data_->mask_quads.size()) - first});
}

void Frame::set_tag(std::uint64_t tag) {
    const auto next = static_cast<std::uint32_t>(data_->recorder.quads.size());
    if (data_->tags.empty() || data_->tags.back().first_quad != next) {
        data_->tags.emplace_back().first_quad = next;
    }
    data_->tags.back().tag = tag;
}

void Frame::add_hit_area(const HitArea& area, const Affine& place, const Style& style) {
    require_not_negative("the hit area's size", {area.size.x, area.size.y});
    require_finite("the hit area's pivot", area.pivot);
    if (area.type == HitAreaType::polygon && area.points.size() < 3) {
        throw Error(
            fmt::format("a hit area's polygon needs at least 3 points, but has {}", area.points.size()));
    }
    const std::size_t first = data_->hit_points.size();
    for (const Vec2 point : area.points) {
        require_finite("the hit area's points", point);
        data_->hit_points.push_back(point);
    }
    add(*data_, QuadKind::hit_area, data_->hit_areas,
        {place, area.type, area.size, area.pivot, first, area.points.size()}, style);
}

} // namespace diorama
