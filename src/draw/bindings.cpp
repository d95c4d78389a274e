#include "draw/bindings.hpp"

#include "draw/derived.hpp"

#include <algorithm>

namespace diorama::internal::draw {
namespace {

/// A copy that is at least `least` on each side.
std::shared_ptr<const Picture> padded(const Picture& picture, Size least) {
    const Size size = picture.size();
    const auto copy = std::make_shared<Picture>(
        Size{std::max(size.width, least.width), std::max(size.height, least.height)});
    for (int y = 0; y < size.height; ++y) {
        std::copy_n(picture.row(y), size.width, copy->row(y));
    }
    copy->changed({0, 0, size.width, size.height});
    return copy;
}

} // namespace

void Bindings::clear() {
    for (const std::uint32_t slot : held_) {
        slots_[slot] = {};
    }
    held_.clear();
    followed_ = 0;
    any_normal_ = any_emission_ = false;
    hold({});
}

void Bindings::catch_up(std::span<const TextureId> used) {
    // Regions share pictures, and a backend keeps one version of each, so they all move on together.
    for (const TextureId texture : used.subspan(store_->revision() == revision_ ? followed_ : 0)) {
        if (store_->contains(texture)) {
            hold(texture);
        }
    }
    revision_ = store_->revision();
    followed_ = used.size();
}

void Bindings::hold(TextureId texture) {
    if (texture.index >= slots_.size()) {
        slots_.resize(texture.index + 1);
    }
    const Size before = slots_[texture.index].picture ? slots_[texture.index].picture->size() : Size();
    if (before.empty()) {
        held_.push_back(texture.index);
    }
    const TextureSlot& slot = store_->texture(texture);
    slots_[texture.index] = {store_->picture(slot), store_->owner(slot).sampler, slot.lease};
    Binding& binding = slots_[texture.index];
    if (const Size now = binding.picture->size(); now.width < before.width || now.height < before.height) {
        // It was replaced in the middle of the frame, whose earlier draws still reach as far as they did.
        binding.picture = padded(*binding.picture, before);
    } else if (store_->owner(slot).maps != TextureMaps()) {
        binding.normal = map_picture(*store_, slot, &TextureMaps::normal);
        binding.emission = map_picture(*store_, slot, &TextureMaps::emission);
        any_normal_ = any_normal_ || binding.normal;
        any_emission_ = any_emission_ || binding.emission;
    }
    texture_bytes_ = store_->texture_bytes();
}

} // namespace diorama::internal::draw
