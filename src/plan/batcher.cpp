#include "plan/batcher.hpp"

#include "draw/coverage.hpp"
#include "image/premultiply.hpp"

#include <algorithm>
#include <utility>

namespace diorama::internal::plan {
namespace {

/// A shorter stretch of a chunk is cheaper to send again than to end a batch for.
constexpr std::size_t shortest_retained_run = 256;

constexpr draw::Quad unit_quad{.x_axis = {1, 0}, .y_axis = {0, 1}, .color = image::white};

/// Why `next` cannot join `batch`; empty when it can.
std::string_view difference(const Plan& plan, const Batch& batch, const Batch& next) {
    if (batch.kind == BatchKind::retained || next.kind == BatchKind::retained) {
        return "retained geometry";
    }
    if (batch.kind != next.kind) {
        return batch.kind == BatchKind::fill || next.kind == BatchKind::fill ? "viewport" : "mesh";
    }
    if (batch.blend != next.blend || batch.cutoff != next.cutoff || batch.shading != next.shading ||
        batch.paints != next.paints) {
        return "material";
    }
    if (batch.lighting != next.lighting) {
        return "light";
    }
    if (batch.clip != next.clip) {
        return "clip";
    }
    if (batch.stencil != next.stencil || batch.outside != next.outside) {
        return "mask";
    }
    if (batch.depth != next.depth || next.clear_depth || batch.perspective != next.perspective) {
        return "depth";
    }
    if (batch.lone_texture != next.lone_texture && batch.lone_texture != none && next.lone_texture != none) {
        return "large texture";
    }
    // Debug views treat counted draws, composites and instruments each in its own way.
    const bool alike =
        (batch.draws == 0) == (next.draws == 0) && plan.pastes_a_pass(batch) == plan.pastes_a_pass(next);
    return alike ? "" : "end of pass";
}

} // namespace

void Batcher::reset(bool picking) {
    picking_ = picking;
    buffer_ = Buffer::color;
    step_markers_.clear();
    quads_.reset();
    looks_.reset();
    lighter_.reset();
    shapes_.reset(picking);
    mipmaps_.reset();
}

void Batcher::begin_pass(Size canvas, const PixelRect& region, std::uint32_t clear, Buffer buffer) {
    buffer_ = buffer;
    clear = buffer == Buffer::color ? clear : empty_value(buffer);
    plan_->passes.push_back({canvas, region, clear, {count(plan_->batches)}, {count(plan_->stencils)}});
    depth_layer_.reset();
}

void Batcher::open(const Batch& batch, std::string_view reason) {
    if (plan_->passes.back().batches.count++ > 0) {
        plan_->batches.back().ended = reason;
    }
    Batch& opened = plan_->batches.emplace_back(batch);
    opened.runs = {count(plan_->runs)};
    opened.draws = 0;
    opened.ended = "end of pass";
}

void Batcher::fill(const PixelRect& clip, std::uint32_t color) {
    Pass& pass = plan_->passes.back();
    if (clip == pass.region && pass.batches.count == 0) {
        pass.clear = color;
    } else if (!clip.empty()) {
        open({.kind = BatchKind::fill, .clip = clip, .color = color}, "viewport");
    }
}

void Batcher::paste(const draw::Look& look, const Placement& placement, Batch batch, std::uint32_t tint) {
    batch.lone_texture = plan_->textures[look.texture].alone ? look.texture : none;
    append(batch, {.placement = count(plan_->placements),
                   .tint = tint,
                   .looks = &looks_.keep(look),
                   .quads = &quads_.keep(unit_quad),
                   .items = {count(plan_->items), 1}});
    plan_->placements.push_back(placement);
    plan_->items.push_back(0);
}

void Batcher::begin_stage(const Stage& stage, const DrawList& list, std::span<const Entry> masks) {
    stage_ = &stage;
    list_ = &list;
    any_lone_texture_ = std::ranges::any_of(stage.frame().bindings.held(),
                                            [&](std::uint32_t slot) { return plan_->textures[slot].alone; });
    any_mipmap_ = !picking_ && Mipmapper::is_needed(stage.frame());
    any_mask_ = !masks.empty();
    reach_.begin(stage, masks);
    lighter_.begin_stage(stage, picking_ || buffer_ != Buffer::color);
    if (buffer_ == Buffer::depth) {
        depth_shares_.find_layers(stage.frame());
    }
    depth_layer_.reset();
}

void Batcher::add(std::span<const Entry> entries, const Canvas& canvas) {
    canvas_ = canvas;
    lighter_.aim(canvas.scale, canvas.corner, canvas.clip);
    by_source_.assign(list_->sources.size(), {});
    by_sight_.assign(stage_->sights().size(), {});
    shadings_.assign(stage_->frame().recorder.shadings.size(), none);
    last_standing_.reset();
    first_stencil_ = count(plan_->stencils);
    for (std::size_t first = 0, end = 1; first < entries.size(); first = end++) {
        const Entry& head = entries[first];
        const bool masked =
            any_mask_ && stage_->frame().recorder.styles[head.style].style.masked != Masked::none;
        std::uint32_t lone = lone_texture(head);
        for (; end < entries.size() && entries[end].source == head.source && entries[end].style == head.style;
             ++end) {
            const std::uint32_t next_lone = lone_texture(entries[end]);
            if ((masked && list_->quad(entries[end]).order != list_->quad(head).order) ||
                (next_lone != lone &&
                 ((next_lone != none && lone != none) || is_to_come(next_lone) || is_to_come(lone)))) {
                break;
            }
            lone = std::min(lone, next_lone);
        }
        if (!is_to_come(lone)) {
            add_alike(entries.subspan(first, end - first), lone);
        }
    }
}

/// What shows a target is left out of that target, and of those before it.
bool Batcher::is_to_come(std::uint32_t texture) const {
    return texture != none && plan_->textures[texture].pass == still_to_come;
}

inline std::uint32_t Batcher::lone_texture(const Entry& entry) const {
    if (!any_lone_texture_) {
        return none;
    }
    const Source& source = list_->sources[entry.source];
    if (source.whole) {
        return source.lone_texture;
    }
    const std::uint32_t texture = source.run.looks[list_->quad(entry).look].texture;
    return plan_->textures[texture].alone ? texture : none;
}

/// Adds draws that have one source and one style, and need one stencil.
void Batcher::add_alike(std::span<const Entry> entries, std::uint32_t lone_texture) {
    const Entry& head = entries.front();
    const Source& source = list_->sources[head.source];
    const auto& [style, material, group, anchor] = stage_->frame().recorder.styles[head.style];
    const Treatment& treatment = stage_->treatments()[head.style];
    const Sight& sight = stage_->sights()[treatment.sight];
    const std::size_t draws = source.whole ? source.draws : entries.size();
    const bool instrument = sight.space == Space::screen && style.layer >= layer::debug;
    const bool colored = buffer_ == Buffer::color;
    const bool opaque = material.blend == Blend::opaque;

    Batch batch{.clip = clip_for(style, sight),
                .blend = material.blend,
                .cutoff = opaque ? cutoff_byte(material.alpha_cutoff) : std::uint8_t{0},
                .lone_texture = lone_texture,
                .perspective = sight.placement.perspective,
                .draws = instrument || !colored ? 0 : draws,
                .layer = style.layer};
    if (batch.clip.empty() || (instrument && !colored)) {
        return;
    }
    if (source.run.kind == RunKind::mesh) {
        batch.kind = source.run.mesh != nullptr ? BatchKind::retained : BatchKind::triangles;
    } else {
        plan_->sprites += batch.draws;
        const bool kept =
            source.run.chunk != nullptr && draws >= std::min(source.draws, shortest_retained_run);
        batch.kind = kept || source.run.kind == RunKind::tiles ? BatchKind::retained : BatchKind::sprites;
    }
    if (any_mask_ && style.masked != Masked::none) {
        batch.stencil = stencil(head.style, list_->quad(head).order);
        batch.outside = batch.stencil != none && style.masked == Masked::outside;
    }
    if (treatment.lit) {
        batch.lighting = lighter_.lighting(style.layer);
    }
    if (treatment.depth_layer) {
        batch.depth = opaque && group == draw::no_group ? Depth::write : Depth::test;
        batch.clear_depth = std::exchange(depth_layer_, style.layer) != style.layer;
    }

    Run run = source.run;
    run.placement = placement(head.source, treatment.sight);
    if (material.shading != draw::no_shading) {
        batch.shading = shading(material.shading);
        run.custom = style.custom;
    }
    colored ? add_run(batch, run, entries) : add_marked(batch, run, entries);
}

void Batcher::add_run(Batch batch, Run run, std::span<const Entry> entries) {
    const Source& source = list_->sources[entries.front().source];
    if (run.kind != RunKind::copies) {
        run.items = {count(plan_->items)};
    }
    bool reducible = any_mipmap_;
    if (!source.whole) {
        run.items.count = static_cast<std::uint32_t>(entries.size());
        plan_->items.resize(plan_->items.size() + entries.size());
        std::ranges::transform(entries, plan_->items.begin() + run.items.first, &Entry::index);
    } else if (!source.items.empty()) {
        run.items.count = static_cast<std::uint32_t>(source.items.size());
        plan_->items.insert(plan_->items.end(), source.items.begin(), source.items.end());
    } else if (draw::is_shape(run.quads->kind)) {
        shapes_.paint(stage_->frame(), batch, run);
        reducible = false;
    }
    const float growth = stage_->frame().recorder.growth(entries.front().style);
    if (growth > 0 && run.kind != RunKind::mesh && !picking_) {
        grow(batch, run, growth);
    }
    reducible ? append_reduced(batch, run, entries.front()) : append(batch, run);
}

void Batcher::append_reduced(const Batch& batch, const Run& run, const Entry& head) {
    const Source& source = list_->sources[head.source];
    const Style& style = stage_->frame().recorder.styles[head.style].style;
    const bool together = !draw::sorts_by_place(style, stage_->treatments()[head.style].sort);
    for (const Mipmapper::Part& part :
         mipmaps_.reduce(stage_->frame(), batch, run, {together ? source.grid : nullptr, head.index == 0})) {
        append(part.batch, part.run);
    }
}

void Batcher::append(const Batch& wanted, const Run& run) {
    const bool first = plan_->passes.back().batches.count == 0;
    const std::string_view reason = first ? "" : difference(*plan_, plan_->batches.back(), wanted);
    if (first || !reason.empty()) {
        open(wanted, reason);
    }
    Batch& batch = plan_->batches.back();
    batch.draws += wanted.draws;
    batch.lone_texture = std::min(batch.lone_texture, wanted.lone_texture);
    if (batch.runs.count > 0 && run.items.count > 0) {
        Run& last = plan_->runs.back();
        if (last.items.count > 0 && last.quads == run.quads && last.marker == run.marker &&
            last.placement == run.placement && last.depth_bias == run.depth_bias &&
            last.custom == run.custom && last.mark == run.mark) {
            last.items.count += run.items.count;
            return;
        }
    }
    plan_->runs.push_back(run);
    ++batch.runs.count;
}

PixelRect Batcher::clip_for(const Style& style, const Sight& sight) const {
    if (!style.clip_rect) {
        return canvas_.clip;
    }
    const auto on_canvas = [&](Vec2 point) {
        return sight.space == Space::screen ? point : canvas_.corner + point * canvas_.scale;
    };
    return draw::covered_pixels(on_canvas(style.clip_rect->min()), on_canvas(style.clip_rect->max()),
                                canvas_.clip);
}

Placement Batcher::placement_on(const Canvas& canvas, const Sight& sight, const Source& source) const {
    Placement result = sight.placement;
    if (sight.space == Space::screen && !canvas.device) {
        result = rescaled(result, 1 / stage_->viewport().scale(), stage_->viewport().screen_to_view({}));
    }
    if (sight.space != Space::screen || !canvas.device) {
        result = rescaled(result, canvas.scale, canvas.corner);
    }
    // A grid is a picture as a whole: its `place` has turned it upright, so its tiles are left alone.
    result.y_up = result.y_up && source.grid == nullptr;
    return source.place == Affine() ? result : nested(result, source.place);
}

std::uint32_t Batcher::placement(std::uint32_t source, std::uint32_t sight) {
    Placed& placed = source == 0 ? by_sight_[sight] : by_source_[source];
    if (placed.sight != sight) {
        placed = {sight, count(plan_->placements)};
        plan_->placements.push_back(placement_on(canvas_, stage_->sights()[sight], list_->sources[source]));
    }
    return placed.placement;
}

} // namespace diorama::internal::plan
