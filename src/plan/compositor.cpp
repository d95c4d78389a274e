#include "plan/compositor.hpp"

#include "image/premultiply.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama::internal::plan {
namespace {

using shader::Given;

constexpr LayerRange all_layers;

PixelRect whole(Size size) {
    return {0, 0, size.width, size.height};
}

void require_drawable_whole(Size output) {
    if (std::max(output.width, output.height) > limits::picture_side) {
        throw Error(fmt::format("an output of {} x {} pixels is past the limit of {} pixels a side, and with "
                                "effects the whole of it is drawn for any region",
                                output.width, output.height, limits::picture_side));
    }
}

} // namespace

void Compositor::reset(std::optional<Vec2> pick_at) {
    picking_ = pick_at.has_value();
    batcher_.reset(picking_);
    views_.reset(pick_at);
}

void Compositor::compose(const Subject& subject, const PixelRect& region, bool with_effects) {
    subject_ = subject;
    main_ = subject.main();
    on_grid_ = subject.view.pixel_art && main_->scale() > 1;
    views_.look_at(subject);
    chain_.look_at(*subject.frame);
    const draw::PassData& passes = subject.frame->passes;
    world_.clear();
    output_.assign(1, World());
    if (!with_effects || subject.world_only || (passes.effects.empty() && passes.post.empty())) {
        world_.emplace_back(Slice{all_layers, true});
        if (!subject.world_only) {
            output_.emplace_back(Screen());
        }
        add_last(region);
        return;
    }
    require_drawable_whole(subject.output.size);
    go_through_layers(on_grid_ ? Surface::grid : Surface::view, world_);
    go_through_layers(Surface::output, output_);
    if (!passes.post.empty()) {
        Givens givens = inputs(passes.post, Surface::output, std::array<Item, 2>{Slice(), Screen()});
        const Picture picture = collapse(Surface::output, output_);
        givens.image(Given::scene_below) = picture.image;
        output_.assign(1, chain_.run(passes.post, picture, givens));
    }
    add_last(region);
}

/// Where shaders would run from an odd corner, a larger region is drawn and the one asked for is copied out.
void Compositor::add_last(const PixelRect& region) {
    const PixelRect even = from_even_corner(region);
    if (picking_ || even == region || subject_.frame->recorder.shadings.size() == 0 ||
        std::max(even.width, even.height) > limits::picture_side) {
        add_output(output_, region, Buffer::color);
        return;
    }
    add_output(output_, even, Buffer::color);
    const Picture picture = chain_.picture_of_pass(even.size());
    batcher_.begin_pass(subject_.output.size, region, 0);
    chain_.paste({picture}, {even.x, even.y}, region);
}

void Compositor::go_through_layers(Surface surface, Stack& stack) {
    const draw::FrameData& frame = *subject_.frame;
    next_layer_ = all_layers.from;
    for (const draw::EffectDraw& effect : frame.passes.effects) {
        const Layer layer = frame.layers[effect.layer];
        if (layer.visible && (layer.space == Space::screen) == (surface == Surface::output) &&
            !main_->view_pixels().empty()) {
            apply(effect, surface, stack);
        }
    }
    add_layers(surface, stack, all_layers.to);
}

/// Puts the layers up to `last` on the stack. The first slice of the world brings the backgrounds, even when
/// there are no layers in it.
void Compositor::add_layers(Surface surface, Stack& stack, std::int64_t last) {
    const LayerRange layers = last < next_layer_ ? LayerRange{0, -1}
                                                 : LayerRange{static_cast<std::int32_t>(next_layer_),
                                                              static_cast<std::int32_t>(last)};
    next_layer_ = last + 1;
    if (surface == Surface::output) {
        stack.emplace_back(Screen{layers});
    } else {
        stack.emplace_back(Slice{layers, stack.empty()});
    }
}

void Compositor::apply(const draw::EffectDraw& effect, Surface surface, Stack& stack) {
    const auto passes =
        std::span(subject_.frame->passes.passes).subspan(effect.first_pass, effect.pass_count);
    const bool alone = effect.scope == EffectScope::layer;
    const LayerRange layers{alone ? effect.layer : all_layers.from, effect.layer};
    const std::array<Item, 2> on_screen{Slice(), Screen{layers}};
    const Item in_view = Slice{layers};
    const std::span<const Item> draws =
        surface != Surface::output ? std::span(&in_view, 1) : std::span(on_screen).last(alone ? 1 : 2);

    Givens givens = inputs(passes, surface, draws);
    const bool reads_below = chain_.reads(passes, Given::scene_below);
    if (alone || reads_below) {
        add_layers(surface, stack, std::int64_t{effect.layer} - 1);
    }
    if (reads_below) {
        // On the grid, what is below goes on gliding by its own amounts, so it is drawn again.
        const bool kept_apart = alone && surface == Surface::grid;
        givens.image(Given::scene_below) =
            (kept_apart ? flatten(surface, stack) : collapse(surface, stack)).image;
    }
    if (alone) {
        next_layer_ = std::int64_t{effect.layer} + 1;
        stack.emplace_back(chain_.run(passes, flatten(surface, draws), givens));
    } else {
        add_layers(surface, stack, effect.layer);
        const Picture picture = collapse(surface, stack);
        stack.assign(1, chain_.run(passes, picture, givens));
    }
}

/// Makes the depth, normal and emission pictures of some draws, if any pass reads them.
Givens Compositor::inputs(std::span<const draw::PassDraw> passes, Surface surface,
                          std::span<const Item> draws) {
    Givens givens;
    for (const auto& [given, buffer] : {std::pair{Given::depth, Buffer::depth},
                                        {Given::normal, Buffer::normal},
                                        {Given::emission, Buffer::emission}}) {
        if (chain_.reads(passes, given)) {
            givens.image(given) = flatten(surface, draws, buffer).image;
            givens.image(given).raw = true;
        }
    }
    return givens;
}

Picture Compositor::collapse(Surface surface, Stack& stack) {
    const Picture picture = flatten(surface, stack);
    stack.assign(1, Unfinished{picture});
    return picture;
}

Picture Compositor::flatten(Surface surface, std::span<const Item> items, Buffer buffer) {
    const Size output = subject_.output.size;
    if (surface == Surface::output) {
        add_output(items, whole(output), buffer);
        return chain_.picture_of_pass(output);
    }
    if (surface == Surface::view) {
        const PixelRect view = main_->view_pixels();
        batcher_.begin_pass(output, from_even_corner(view), 0, buffer);
        add_items(surface, items, view);
        return chain_.picture_of_pass(view.size(), {view.x % 2, view.y % 2});
    }
    const Size size = PixelGrid::view_size(*main_);
    constexpr int margin = PixelGrid::margin;
    const PixelRect region{0, 0, margin + size.width, margin + size.height};
    batcher_.begin_pass(PixelGrid::canvas_size(*main_), region, 0, buffer);
    glide_ = {};
    add_items(surface, items, region);
    const Vec2 glide = glide_.value().value_or(Vec2());
    Picture picture =
        chain_.picture_of_pass(size, {margin, margin}, {glide.x > 0 ? 1 : 0, glide.y > 0 ? 1 : 0});
    picture.glide = glide_.value();
    return picture;
}

/// Adds a pass whose canvas is the output, and before it those that the pixel grid needs.
void Compositor::add_output(std::span<const Item> items, const PixelRect& region, Buffer buffer) {
    const bool has_world = std::holds_alternative<World>(items.front());
    if (has_world && on_grid_) {
        add_sheets(region);
    }
    batcher_.begin_pass(subject_.output.size, region, has_world ? image::premultiply(subject_.view.bars) : 0,
                        buffer);
    add_items(Surface::output, items, region);
}

void Compositor::add_sheets(const PixelRect& region) {
    grid_.reset();
    for (const Item& item : world_) {
        if (const auto* slice = std::get_if<Slice>(&item)) {
            views_.add_sheets(*slice, region);
        } else {
            const Picture picture = chain_.finish(std::get<Unfinished>(item));
            grid_.add_picture(*main_, picture.image, picture.glide.value_or(Vec2()),
                              intersection(main_->view_pixels(), region), &item == world_.data());
        }
    }
}

void Compositor::add_items(Surface surface, std::span<const Item> items, const PixelRect& region) {
    const PixelRect view = main_->view_pixels();
    const Size corner = surface == Surface::view   ? Size{view.x, view.y}
                        : surface == Surface::grid ? Size{PixelGrid::margin, PixelGrid::margin}
                                                   : Size();
    for (const Item& item : items) {
        if (const auto* slice = std::get_if<Slice>(&item)) {
            surface == Surface::grid ? views_.add_on_grid(*slice, region, glide_)
                                     : views_.add(*slice, region);
        } else if (const auto* screen = std::get_if<Screen>(&item)) {
            views_.add_screen(screen->layers, region);
        } else if (const auto* picture = std::get_if<Unfinished>(&item)) {
            glide_.add(picture->source.glide);
            chain_.paste(*picture, corner, region);
        } else if (on_grid_) {
            grid_.paste_sheets();
        } else if (const PixelRect visible = intersection(view, region); !visible.empty()) {
            if (std::holds_alternative<Unfinished>(world_.front())) {
                batcher_.fill(visible, 0);
            }
            add_items(Surface::view, world_, visible);
        }
    }
}

} // namespace diorama::internal::plan
