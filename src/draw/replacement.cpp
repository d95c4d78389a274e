#include "draw/store.hpp"

#include <algorithm>
#include <utility>

// The part of Store that gives textures and regions other pictures under the same handles.
namespace diorama::internal::draw {

bool Store::replaced_since(std::span<const TextureId> textures, std::uint64_t count) const {
    return count != replacements_ && std::ranges::any_of(textures, [&](TextureId id) {
               return contains(id) && textures_[id.index].replaced > count;
           });
}

void Store::note_replaced(TextureSlot& slot) {
    slot.derived.reset();
    slot.replaced = ++replacements_;
    ++revision_;
}

void Store::take_texels(TextureSlot& slot, TextureSlot& from) {
    texture_bytes_ += from.texels.bytes() - slot.texels.bytes();
    slot.largest = {std::max({slot.largest.width, slot.size.width, from.size.width}),
                    std::max({slot.largest.height, slot.size.height, from.size.height})};
    slot.size = from.size;
    slot.texels = std::exchange(from.texels, {});
    slot.offset_x = from.offset_x;
    slot.offset_y = from.offset_y;
    slot.stored = from.stored;
    slot.region = from.region;
    slot.outgrown = {};
    note_replaced(slot);
}

TextureId Store::take_texture(Store& from, TextureId texture, TextureId old) {
    TextureSlot& fresh = from.textures_[texture.index];
    const TextureId id = old ? old : place({.sampler = fresh.sampler}, {});
    TextureSlot& slot = textures_[id.index];
    for (const auto& [name, index] : slot.regions) {
        if (const PixelRect at = textures_[index].region.stored; !at.empty() && !at.fits(fresh.size)) {
            detach(id_of(index));
            textures_[index].outgrown = at;
        }
    }
    take_texels(slot, fresh);
    for (const auto& [name, index] : slot.regions) {
        TextureSlot& region = textures_[index];
        if (region.outgrown.fits(slot.size)) {
            region.region.stored = std::exchange(region.outgrown, {});
        }
        if (region.texels.current() && !region.region.stored.empty()) {
            copy_upright(region);
        }
        note_replaced(region);
    }
    return id;
}

TextureId Store::take_region(Store& from, TextureId region, TextureId atlas, const std::string& name,
                             TextureId old) {
    const TextureId id = old ? old : place({}, atlas.index);
    TextureSlot& slot = textures_[id.index];
    if (slot.owner != atlas.index) {
        TextureSlot& left = textures_[std::exchange(slot.owner, atlas.index)];
        left.regions.erase(name);
        std::erase(left.region_names, name);
    }
    if (textures_[atlas.index].regions.emplace(name, id.index).second) {
        textures_[atlas.index].region_names.push_back(name);
    }
    take_texels(slot, from.textures_[region.index]);
    return id;
}

void Store::detach(TextureId region) {
    TextureSlot& slot = textures_[region.index];
    if (!slot.texels.current()) {
        slot.texels = EditablePicture(slot.size);
        slot.offset_x = slot.offset_y = 0;
        texture_bytes_ += slot.texels.bytes();
        copy_upright(slot);
    }
    slot.region.stored = slot.outgrown = {};
    note_replaced(slot);
}

} // namespace diorama::internal::draw
