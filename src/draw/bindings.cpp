#include "draw/bindings.hpp"

#include "draw/derived.hpp"

namespace diorama::draw {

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
    if (!slots_[texture.index].picture) {
        held_.push_back(texture.index);
    }
    const TextureSlot& slot = store_->texture(texture);
    slots_[texture.index] = {store_->picture(slot), store_->owner(slot).sampler, slot.lease};
    if (store_->owner(slot).maps != TextureMaps()) {
        Binding& binding = slots_[texture.index];
        binding.normal = map_picture(*store_, slot, &TextureMaps::normal);
        binding.emission = map_picture(*store_, slot, &TextureMaps::emission);
        any_normal_ = any_normal_ || binding.normal;
        any_emission_ = any_emission_ || binding.emission;
    }
    texture_bytes_ = store_->texture_bytes();
}

} // namespace diorama::draw
