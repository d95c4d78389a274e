#include <diorama/draw/frame.hpp>

#include "draw/checks.hpp"
#include "draw/frame_data.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>

// The part of Frame that takes passes of its own: effects and targets.
namespace diorama {

using namespace internal;

namespace {

using namespace draw;

PassDraw record(FrameData& frame, const EffectPass& pass, const Uniforms& shared, int index) {
    const std::uint32_t shading =
        frame.recorder.shadings.add(pass.shader, shared, pass.uniforms, frame.recorder);
    frame.bindings.follow(frame.recorder.textures);
    return {shading, index};
}

const std::shared_ptr<Picture>& drawable_picture(const FrameData& frame, TextureId texture) {
    const std::shared_ptr<Picture>& picture =
        frame.store->whole_texture(texture, "draw into").texels.current();
    if (std::ranges::any_of(frame.passes.targets, [&](const TargetDraw& target) {
            return target.picture->identity() == picture->identity();
        })) {
        throw Error("the texture is a target of this frame already");
    }
    return picture;
}

} // namespace

std::unique_ptr<Frame> FrameData::another() const {
    auto frame = std::make_unique<Frame>(Resources());
    frame->data_ = std::make_unique<FrameData>(store);
    return frame;
}

void PassData::clear() {
    for (std::size_t i = 0; i < frames_used; ++i) {
        frames[i]->clear();
    }
    effects.clear();
    passes.clear();
    post.clear();
    targets.clear();
    post_given = 0;
    frames_used = 0;
}

void Frame::set_effect(std::int32_t layer, const Effect& effect) {
    validate(effect);
    PassData& data = data_->passes;
    EffectDraw added{layer, effect.scope, data.passes.size()};
    for (const EffectPass& pass : effect.passes) {
        if (pass.enabled) {
            data.passes.push_back(
                record(*data_, pass, effect.uniforms, static_cast<int>(&pass - effect.passes.data())));
            ++added.pass_count;
        }
    }
    std::erase_if(data.effects, [&](const EffectDraw& old) { return old.layer == layer; });
    if (added.pass_count > 0) {
        data.effects.insert(std::ranges::upper_bound(data.effects, layer, {}, &EffectDraw::layer), added);
    }
}

void Frame::add_post(const EffectPass& pass) {
    validate(pass);
    PassData& data = data_->passes;
    if (pass.enabled) {
        data.post.push_back(record(*data_, pass, {}, data.post_given));
    }
    ++data.post_given;
}

Frame& Frame::add_target(TextureId texture, const View& view) {
    const std::shared_ptr<Picture>& picture = drawable_picture(*data_, texture);
    validate(view);
    PassData& data = data_->passes;
    if (data.depth == limits::nesting) {
        throw Error(fmt::format("targets are nested past the limit of {} deep", limits::nesting));
    }
    if (data.frames_used == data.frames.size()) {
        data.frames.push_back(data_->another());
    }
    Frame& inner = *data.frames[data.frames_used++];
    inner.data_->passes.depth = data.depth + 1;
    inner.set_output({.size = picture->size()});
    inner.set_view(view);
    inner.set_cameras({});
    inner.set_ambient({});
    inner.set_time(time());
    inner.layers() = layers();
    data.targets.push_back({picture, &inner});
    return inner;
}

void Frame::add_camera_target(TextureId texture, const Camera& camera) {
    validate(camera);
    data_->passes.targets.push_back({drawable_picture(*data_, texture), nullptr, camera});
    data_->passes.targets.back().camera.viewport = Camera().viewport;
}

} // namespace diorama
