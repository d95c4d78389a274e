#include "plan/batcher.hpp"

#include "draw/growth.hpp"
#include "plan/shadings.hpp"

#include <algorithm>
#include <numeric>

// The part of Batcher that serves shaders: their values, their larger quads, and the pictures they read.
namespace diorama::internal::plan {
namespace {

constexpr std::uint32_t flat_normal = 0x00ff8080;
constexpr std::uint32_t black = 0xff000000;

/// The pictures other than colour are written where alpha is at least a half.
constexpr std::uint8_t half_alpha = 128;

} // namespace

std::uint32_t Batcher::empty_value(Buffer buffer) {
    return buffer == Buffer::depth ? DepthShares::empty : buffer == Buffer::normal ? flat_normal : black;
}

/// Adds draws to a pass of depth, normals or emission.
void Batcher::add_marked(Batch batch, Run run, std::span<const Entry> entries) {
    batch.paints = Paints::mark;
    batch.cutoff = std::max(batch.cutoff, half_alpha);
    batch.blend = Blend::alpha;
    if (buffer_ != Buffer::depth) {
        const draw::Bindings& bindings = stage_->frame().bindings;
        const bool lit = stage_->treatments()[entries.front().style].lit;
        const bool normals = buffer_ == Buffer::normal;
        run.mark = !normals ? black : lit ? flat_normal | black : flat_normal;
        if (lit && (normals ? bindings.any_normal() : bindings.any_emission())) {
            batch.paints = normals ? Paints::normal : Paints::emission;
        }
        add_run(batch, run, entries);
        return;
    }
    if (entries.size() > 1) {
        batch.kind = BatchKind::sprites;
    }
    for (const Entry& entry : entries) {
        run.mark = depth_shares_.mark(*stage_, entry.style, list_->position(entry));
        add_run(batch, run, {&entry, 1});
        batch.clear_depth = false;
    }
}

/// Makes a run that is the last in Plan::items one of larger copies of its quads.
void Batcher::grow(Batch& batch, Run& run, float texels) {
    grown_quads_.clear();
    grown_looks_.clear();
    std::array<draw::Look, 9> room;
    plan_->for_each_quad(run, [&](const draw::Quad& quad, const draw::Look& look) {
        const Texture& texture = plan_->textures[look.texture];
        for (const draw::Look& piece :
             draw::grown_pieces(quad, look, texels, texture.wrap_x, texture.wrap_y, room)) {
            grown_quads_.emplace_back(quad).look = static_cast<std::uint32_t>(grown_looks_.size());
            grown_looks_.push_back(piece);
        }
    });
    const auto size = static_cast<std::uint32_t>(grown_quads_.size());
    plan_->items.resize(run.items.first + size);
    std::iota(plan_->items.begin() + run.items.first, plan_->items.end(), 0U);
    batch.kind = BatchKind::sprites;
    run.kind = RunKind::quads;
    run.items.count = size;
    run.quads = quads_.keep_all(grown_quads_).data();
    run.looks = looks_.keep_all(grown_looks_).data();
    run.chunk = nullptr;
    run.grid = nullptr;
}

std::uint32_t Batcher::shading(std::uint32_t of_frame) {
    if (shadings_[of_frame] == none) {
        const Size canvas = plan_->passes.back().canvas;
        const int margin = canvas_.margin;
        shadings_[of_frame] =
            add_shading(*plan_, stage_->frame(), of_frame,
                        {.resolution = {canvas.width - 2 * margin, canvas.height - 2 * margin},
                         .pixel_offset = {-margin, -margin}});
    }
    return shadings_[of_frame];
}

} // namespace diorama::internal::plan
