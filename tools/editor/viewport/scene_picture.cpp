#include "viewport/scene_picture.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/render/pick.hpp>
#include <diorama/scene/draw_through.hpp>

#include <utility>

namespace diorama::editor {
namespace {

std::uint64_t revision_of(const Document& document) {
    return document.revision() + document.assets().revision();
}

} // namespace

ScenePicture::~ScenePicture() {
    if (texture_) {
        resources_.destroy(texture_);
    }
}

void ScenePicture::draw(Frame& window, const Document& document, const Output& output,
                        const std::function<void(Frame&)>& submit) {
    if (texture_ && resources_.size(texture_) != output.size) {
        resources_.destroy(std::exchange(texture_, {}));
    }
    if (!texture_) {
        texture_ = resources_.add_texture(Image(output.size), Filter::nearest);
    }
    frame_ = &window.add_target(texture_);
    frame_->set_output(output);
    if (suspended_at_ == revision_of(document)) {
        return;
    }
    failure_.clear();
    try {
        submit(*frame_);
    } catch (const Error& error) {
        frame_->clear();
        failure_ = error.what();
    }
}

void ScenePicture::draw(Frame& window, Document& document, const Output& game) {
    draw(window, document, game, [&](Frame& frame) { document.scene().draw(frame); });
}

void ScenePicture::draw(Frame& window, Document& document, const Output& game, const Viewport& eye,
                        Lighting lighting) {
    draw(window, document, {.size = eye.view_pixels().size()}, [&](Frame& frame) {
        frame.set_view(eye.view());
        frame.set_camera(*eye.camera());
        draw_through(document.scene(), frame, {.game = game, .post = lighting.post_effects});
        if (!lighting.ambient) {
            frame.set_ambient(colors::white);
        }
    });
}

std::vector<Entity> ScenePicture::under(const Scene& scene, Vec2 pixel) const {
    std::vector<std::uint64_t> tags = pick(*frame_, pixel, PickBy::alpha);
    const std::vector<std::uint64_t> boxes = pick(*frame_, pixel, PickBy::box);
    tags.insert(tags.end(), boxes.begin(), boxes.end());
    return scene.entities(tags);
}

void ScenePicture::suspend(const Document& document, std::string reason) {
    suspended_at_ = revision_of(document);
    failure_ = std::move(reason);
}

} // namespace diorama::editor
