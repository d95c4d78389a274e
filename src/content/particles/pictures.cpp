#include "content/particles/pictures.hpp"

#include "content/grid_cell.hpp"
#include "draw/looks.hpp"
#include "draw/styled.hpp"

#include <diorama/content/animation.hpp>
#include <diorama/core/error.hpp>

namespace diorama::internal::content {

ParticlePictures::ParticlePictures(const Particles& settings, const draw::Store& store)
    : settings_(settings), texture_(store.texture(settings.texture)) {
    const bool grid = settings.frame_size != Size();
    if (!grid && settings.frames != 1 && settings.clip.empty()) {
        throw Error({}, "frames", R"(a grid of frames needs a "frame_size")");
    }
    if (!settings.texture) {
        if (grid || !settings.clip.empty()) {
            throw Error({}, "texture", "frames need a texture to be in");
        }
        return;
    }
    if (!settings.clip.empty()) {
        sheet_ = stored_sheet(store, settings.texture);
        clip_ = &sheet_->clip(settings.clip);
        return;
    }
    area_ = draw::checked_frame({.texture = settings.texture, .frame = settings.frame}, texture_);
    // Frames run along rows that fit, so the last is the first to leave.
    static_cast<void>(cell(settings.frames - 1));
}

int ParticlePictures::count() const {
    return clip_ != nullptr ? static_cast<int>(clip_->frames.size()) : settings_.frames;
}

PixelRect ParticlePictures::cell(int index) const {
    const Particles& p = settings_;
    if (p.frame_size == Size()) {
        return area_;
    }
    const PixelRect within = grid_cell({p.frame_size, p.row, p.first, p.frames, p.margin, p.spacing}, index,
                                       area_.size(), p.frame ? Size() : texture_.largest);
    return {area_.x + within.x, area_.y + within.y, within.width, within.height};
}

Sprite ParticlePictures::operator[](int index) const {
    Sprite sprite = draw::styled({.texture = settings_.texture, .size = settings_.size}, settings_.style);
    if (clip_ != nullptr) {
        const bool reversed = clip_->direction == ClipDirection::reverse ||
                              clip_->direction == ClipDirection::ping_pong_reverse;
        sprite.texture = clip_->frames[reversed ? count() - 1 - index : index].texture;
    } else if (sprite.texture) {
        sprite.frame = cell(index);
        if (intersection(*sprite.frame, {0, 0, texture_.size.width, texture_.size.height}).empty()) {
            sprite.frame.reset();
            sprite.size = Vec2();
        }
    } else {
        sprite.size = sprite.size.value_or(Vec2(8, 8));
    }
    return sprite;
}

} // namespace diorama::internal::content
