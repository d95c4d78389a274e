#include <diorama/draw/resources.hpp>

#include "draw/store.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

// The part of Resources that gives textures their normal and emission maps.
namespace diorama {

using namespace internal;

void draw::Store::set_maps(TextureId id, TextureMaps maps) {
    if (!id) {
        throw Error("cannot set the maps of no texture");
    }
    TextureSlot& whole = textures_[texture(id).owner];
    const auto check = [&](TextureId map, std::string_view kind) {
        const Size size =
            map ? whole_texture(map, fmt::format("take the {} map from", kind)).size : whole.size;
        if (size != whole.size) {
            throw Error(
                fmt::format("the {} map is {} x {} texels, but must be the size of its texture, {} x {}",
                            kind, size.width, size.height, whole.size.width, whole.size.height));
        }
    };
    check(maps.normal, "normal");
    check(maps.emission, "emission");
    whole.maps = maps;
    ++revision_;
}

TextureMaps Resources::maps(TextureId texture) const {
    const auto [normal, emission] = store_->owner(store_->texture(texture)).maps;
    return {contains(normal) ? normal : TextureId(), contains(emission) ? emission : TextureId()};
}

void Resources::set_maps(TextureId texture, TextureMaps maps) {
    store_->set_maps(texture, maps);
}

} // namespace diorama
