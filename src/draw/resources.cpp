#include <diorama/draw/resources.hpp>

#include "draw/checks.hpp"
#include "draw/store.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace diorama {

using namespace internal;

Resources::Resources() : store_(std::make_shared<draw::Store>()) {}

Resources::~Resources() = default;

TextureId Resources::add_texture(const Image& image, Sampler sampler) {
    return store_->add_texture(image, sampler);
}

void Resources::update_texture(TextureId texture, const Image& patch, int x, int y) {
    store_->update_texture(texture, patch, x, y);
}

void Resources::replace_texture(TextureId texture, const Image& image) {
    draw::Store scratch;
    static_cast<void>(store_->whole_texture(texture, "replace"));
    store_->take_texture(scratch, scratch.add_texture(image, {}), texture);
}

void Resources::destroy(TextureId texture) {
    store_->destroy(texture);
}

bool Resources::contains(TextureId texture) const {
    return store_->contains(texture);
}

bool Resources::contains(MaterialId material) const {
    return store_->contains(material);
}

Size Resources::size(TextureId texture) const {
    return store_->texture(texture).size;
}

Sampler Resources::sampler(TextureId texture) const {
    return store_->owner(store_->texture(texture)).sampler;
}

void Resources::set_sampler(TextureId texture, Sampler sampler) {
    store_->set_sampler(texture, sampler);
}

TextureId Resources::add_region(TextureId atlas, std::string name, const Region& region) {
    return store_->add_region(atlas, std::move(name), region);
}

std::optional<TextureId> Resources::find_region(TextureId atlas, std::string_view name) const {
    const auto& regions = store_->texture(atlas).regions;
    const auto found = regions.find(name);
    return found == regions.end() ? std::nullopt : std::optional(store_->id_of(found->second));
}

TextureId Resources::region(TextureId atlas, std::string_view name) const {
    if (const auto found = find_region(atlas, name)) {
        return *found;
    }
    const auto& names = store_->texture(atlas).region_names;
    throw Error(fmt::format("the texture has no region named \"{}\"; {}", name,
                            names.empty()
                                ? "it has no regions"
                                : fmt::format("it has {}, such as \"{}\"", names.size(), names[0])));
}

std::vector<std::string> Resources::region_names(TextureId atlas) const {
    return store_->texture(atlas).region_names;
}

std::size_t Resources::texture_bytes() const {
    return store_->texture_bytes();
}

MaterialId Resources::add_material(const Material& material) {
    return store_->add_material(material);
}

const Material& Resources::material(MaterialId id) const {
    return store_->material(id);
}

void Resources::set_material(MaterialId id, const Material& material) {
    store_->set_material(id, material);
}

void Resources::set_uniform(MaterialId id, std::string_view name, const UniformValue& value) {
    store_->set_uniform(id, name, value);
}

void Resources::destroy(MaterialId id) {
    store_->destroy(id);
}

PixelRect frame_from_uv(Size texture, const Rect& uv) {
    draw::require_finite("uv", uv);
    const auto texel = [](double fraction, int size) {
        constexpr double far_outside = limits::output_side;
        return static_cast<int>(std::lround(std::clamp(fraction * size, -far_outside, far_outside)));
    };
    const int left = texel(uv.x, texture.width);
    const int top = texel(uv.y, texture.height);
    return {left, top, texel(uv.max().x, texture.width) - left, texel(uv.max().y, texture.height) - top};
}

} // namespace diorama
