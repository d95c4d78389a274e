#include "plan/effect_chain.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::internal::plan {
namespace {

using shader::Given;

draw::FrameAxis axis(int size, int start, int lead) {
    return {.offset = start, .size = size, .first = -lead, .last = size - 1, .clamp = true};
}

} // namespace

Picture EffectChain::picture_of_pass(Size size, Size start, Size lead) {
    plan_->textures.push_back({.pass = count(plan_->passes) - 1, .alone = true});
    return {{count(plan_->textures) - 1, axis(size.width, start.width, lead.width),
             axis(size.height, start.height, lead.height)}};
}

bool EffectChain::reads(std::span<const draw::PassDraw> passes, Given picture) const {
    return std::ranges::any_of(passes, [&](const draw::PassDraw& pass) {
        return std::ranges::any_of(
            frame_->recorder.shadings[pass.shading].program->images,
            [&](const shader::Image& image) { return image.read && image.given == picture; });
    });
}

Unfinished EffectChain::run(std::span<const draw::PassDraw> passes, const Picture& input, Givens givens) {
    givens.effect = true;
    Unfinished result{input};
    for (const draw::PassDraw& pass : passes) {
        const std::vector<float>& steps = frame_->recorder.shadings[pass.shading].program->steps;
        Picture picture = finish(result);
        givens.pass_index = pass.index;
        givens.image(Given::first_input) = picture.image;
        for (givens.step = 0; givens.step + 1 < std::ssize(steps); ++givens.step) {
            picture = step({picture, pass.shading, givens}, input, steps[givens.step]);
        }
        result = {picture, pass.shading, givens};
        result.source.glide = input.glide;
    }
    return result;
}

Picture EffectChain::finish(const Unfinished& unfinished) {
    if (unfinished.shading == draw::no_shading) {
        return unfinished.source;
    }
    return step(unfinished, {unfinished.givens.image(Given::first_input), unfinished.source.glide}, 1);
}

Picture EffectChain::step(const Unfinished& unfinished, const Picture& full, float scale) {
    const auto scaled = [&](int side) {
        return std::max(1, static_cast<int>(std::ceil(side * double{scale})));
    };
    const Size size{scaled(full.size().width), scaled(full.size().height)};
    const Size lead = size == full.size() ? full.lead() : Size();
    const PixelRect all{0, 0, lead.width + size.width, lead.height + size.height};
    batcher_->begin_pass(all.size(), all, 0);
    paste(unfinished, size, lead, lead, all);
    Picture result = picture_of_pass(size, lead, lead);
    result.glide = full.glide;
    return result;
}

void EffectChain::paste(const Unfinished& unfinished, Size corner, const PixelRect& clip) {
    const Picture full = unfinished.shading == draw::no_shading
                             ? unfinished.source
                             : Picture{unfinished.givens.image(Given::first_input)};
    paste(unfinished, full.size(), full.lead(), corner, clip);
}

/// Stretches the source over `size` pixels from `corner`, and `lead` more before them.
void EffectChain::paste(const Unfinished& unfinished, Size size, Size lead, Size corner,
                        const PixelRect& clip) {
    const Picture& source = unfinished.source;
    std::uint32_t shading = none;
    if (unfinished.shading != draw::no_shading) {
        Givens givens = unfinished.givens;
        givens.resolution = size;
        givens.pixel_offset = -corner.vec();
        shading = add_shading(*plan_, *frame_, unfinished.shading, givens);
    }
    const Vec2 before = -lead.vec() * source.size().vec() / size.vec();
    batcher_->paste({.left = -lead.vec().x,
                     .top = -lead.vec().y,
                     .right = size.vec().x,
                     .bottom = size.vec().y,
                     .u_left = before.x,
                     .v_top = before.y,
                     .u_right = source.size().vec().x,
                     .v_bottom = source.size().vec().y,
                     .x = source.image.x,
                     .y = source.image.y,
                     .texture = source.image.texture},
                    rescaled({}, 1, corner.vec()), {.clip = clip, .shading = shading});
}

} // namespace diorama::internal::plan
