#include "draw/store.hpp"

#include "draw/checks.hpp"
#include "draw/generation.hpp"
#include "draw/shadings.hpp"
#include "image/premultiply.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace diorama::internal::draw {
namespace {

/// It works on whole words, in blocks of a fixed length, which compilers make vector code of.
void premultiply_row(const Pixel* from, int count, std::uint32_t* to) {
    static_assert(std::endian::native == std::endian::little);
    constexpr int block = 16;
    int done = 0;
    for (std::array<std::uint32_t, block> words{}; done + block <= count; done += block) {
        std::memcpy(words.data(), from + done, sizeof(words));
        for (std::uint32_t& word : words) {
            const auto scaled = [alpha = static_cast<std::uint16_t>(word >> 24)](std::uint32_t two_bytes) {
                const std::uint32_t sums = (two_bytes & 0x00ff00ff) * alpha + 0x00800080;
                return (sums + (sums >> 8 & 0x00ff00ff)) & 0xff00ff00;
            };
            word = scaled(word) >> 8 | scaled(word >> 8 | 0x00ff0000);
        }
        std::ranges::copy(words, to + done);
    }
    std::transform(from + done, from + count, to + done,
                   [](Pixel pixel) { return image::premultiply(pixel); });
}

void write(Picture& picture, const Image& patch, int x, int y) {
    for (int row = 0; row < patch.height(); ++row) {
        premultiply_row(&patch(0, row), patch.width(), picture.row(y + row) + x);
    }
    picture.changed({x, y, patch.width(), patch.height()});
}

/// The texels that trimming kept, within the upright picture.
PixelRect kept(const Region& region) {
    const auto [width, height] = region.stored.size();
    return region.turn == Turn::none ? PixelRect{region.trim_left, region.trim_top, width, height}
                                     : PixelRect{region.trim_left, region.trim_top, height, width};
}

} // namespace

Picture& EditablePicture::edit() {
    if (current_.use_count() > 1) {
        const auto spare =
            std::ranges::find_if(spares_, [](const auto& old) { return old.use_count() == 1; });
        if (spare != spares_.end()) {
            (*spare)->catch_up(*current_);
            std::swap(*spare, current_);
        } else {
            auto copy = std::make_shared<Picture>(*current_);
            spares_.push_back(std::exchange(current_, std::move(copy)));
        }
    }
    return *current_;
}

Store::Store()
    : materials_{{0, {Blend::alpha}}, {0, {Blend::additive}}, {0, {Blend::multiply}}, {0, {Blend::opaque}}} {
    add_texture(Image({1, 1}, {255, 255, 255, 255}), Filter::nearest);
    texture_bytes_ = 0;
}

const TextureSlot& Store::texture(TextureId id) const {
    if (!id) {
        return textures_.front();
    }
    if (!contains(id)) {
        throw Error(
            "the texture handle is stale: the texture was destroyed, or belongs to another Resources");
    }
    return textures_[id.index];
}

TextureSlot& Store::own_texture(TextureId id, std::string_view action) {
    return textures_[whole_texture(id, action).owner];
}

const TextureSlot& Store::whole_texture(TextureId id, std::string_view action) const {
    if (!id || texture(id).owner != id.index) {
        throw Error(fmt::format("cannot {} {}", action, id ? "a region; use its texture" : "no texture"));
    }
    return textures_[id.index];
}

TextureId Store::place(TextureSlot slot, std::optional<std::uint32_t> owner) {
    auto index = static_cast<std::uint32_t>(textures_.size());
    if (!free_textures_.empty() && textures_[free_textures_.front()].lease.use_count() == 1) {
        index = free_textures_.front();
        free_textures_.pop_front();
    } else {
        textures_.emplace_back();
    }
    slot.generation = new_generation();
    slot.owner = owner.value_or(index);
    texture_bytes_ += slot.texels.bytes();
    textures_[index] = std::move(slot);
    return id_of(index);
}

Picture& Store::edit(TextureSlot& slot) {
    const std::size_t before = slot.texels.bytes();
    Picture& picture = slot.texels.edit();
    texture_bytes_ += slot.texels.bytes() - before;
    return picture;
}

TextureId Store::add_texture(const Image& image, Sampler sampler) {
    if (image.size().empty()) {
        throw Error("cannot make a texture from an empty image");
    }
    TextureSlot slot{.size = image.size(),
                     .texels = EditablePicture(image.size()),
                     .stored = {0, 0, image.width(), image.height()},
                     .sampler = sampler};
    write(slot.texels.edit(), image, 0, 0);
    return place(std::move(slot), {});
}

TextureId Store::add_region(TextureId atlas, std::string name, const Region& region) {
    const TextureSlot& whole = whole_texture(atlas, "add a region to");
    if (whole.regions.contains(name)) {
        throw Error(fmt::format("the texture already has a region named \"{}\"", name));
    }
    // Trimming leaves nothing of a clear picture.
    const bool clear = region.stored == PixelRect() && !region.size.empty();
    if (!clear) {
        require_within(fmt::format("the region \"{}\" at", name), region.stored, whole.size);
    }
    const PixelRect ink = clear ? PixelRect() : kept(region);
    const Size size = region.size.empty() ? ink.size() : region.size;
    if ((!clear && !ink.fits(size)) || std::max(size.width, size.height) > limits::picture_side) {
        throw Error(
            fmt::format("the region \"{}\" keeps {} of an untrimmed {} x {} picture, which must hold it "
                        "and be within the limit of {} pixels a side",
                        name, describe(ink), size.width, size.height, limits::picture_side));
    }

    TextureSlot slot{.size = size,
                     .offset_x = region.stored.x,
                     .offset_y = region.stored.y,
                     .stored = ink,
                     .region = region};
    const bool copied = region.turn != Turn::none || ink.size() != size;
    if (copied) {
        slot.stored = intersection({ink.x - 1, ink.y - 1, ink.width + 2, ink.height + 2},
                                   {0, 0, size.width, size.height});
        slot.texels = EditablePicture(slot.stored.size());
        slot.offset_x = -slot.stored.x;
        slot.offset_y = -slot.stored.y;
    }
    const TextureId id = place(std::move(slot), atlas.index);
    if (copied) {
        copy_upright(textures_[id.index]);
    }
    textures_[atlas.index].regions.emplace(name, id.index);
    textures_[atlas.index].region_names.push_back(std::move(name));
    return id;
}

void Store::copy_upright(TextureSlot& region) {
    lay_upright(region, *owner(region).texels.current(), edit(region));
}

void lay_upright(const TextureSlot& region, const Picture& atlas, Picture& copy) {
    const PixelRect from = region.region.stored;
    const auto texel = [&](int x, int y) {
        switch (region.region.turn) {
        case Turn::clockwise:
            return atlas.row(from.y + x)[from.right() - 1 - y];
        case Turn::counterclockwise:
            return atlas.row(from.bottom() - 1 - x)[from.x + y];
        default:
            return atlas.row(from.y + y)[from.x + x];
        }
    };
    PixelRect to = kept(region.region);
    to.x += region.offset_x;
    to.y += region.offset_y;
    for (int y = 0; y < to.height; ++y) {
        for (int x = 0; x < to.width; ++x) {
            copy.row(to.y + y)[to.x + x] = texel(x, y);
        }
    }
    copy.changed(to);
}

void Store::update_texture(TextureId id, const Image& patch, int x, int y) {
    TextureSlot& slot = own_texture(id, "update");
    const PixelRect part{x, y, patch.width(), patch.height()};
    require_within("the update", part, slot.size);
    ++revision_;
    write(edit(slot), patch, x, y);
    follow_texture(slot, part);
}

void Store::overwrite(TextureId id, std::span<const std::uint32_t> texels) {
    TextureSlot& slot = own_texture(id, "draw into");
    const PixelRect all{0, 0, slot.size.width, slot.size.height};
    ++revision_;
    Picture& picture = edit(slot);
    for (int y = 0; y < all.height; ++y) {
        std::ranges::copy(texels.subspan(static_cast<std::size_t>(y) * all.width, all.width), picture.row(y));
    }
    picture.changed(all);
    follow_texture(slot, all);
}

/// Brings up to date the regions that have copies of their own.
void Store::follow_texture(const TextureSlot& texture, const PixelRect& changed) {
    for (const auto& [name, index] : texture.regions) {
        TextureSlot& region = textures_[index];
        if (region.texels.current() && !intersection(region.region.stored, changed).empty()) {
            copy_upright(region);
        }
    }
}

void Store::set_sampler(TextureId id, Sampler sampler) {
    if (!id) {
        throw Error("cannot set the sampler of no texture");
    }
    textures_[texture(id).owner].sampler = sampler;
    ++revision_;
}

void Store::release(std::uint32_t slot) {
    texture_bytes_ -= textures_[slot].texels.bytes();
    textures_[slot] = {.lease = textures_[slot].lease};
    free_textures_.push_back(slot);
}

void Store::destroy(TextureId id) {
    for (const auto& [name, index] : whole_texture(id, "destroy").regions) {
        release(index);
    }
    release(id.index);
    ++revision_;
}

bool Store::contains(MaterialId id) const {
    const bool built_in = id.index <= static_cast<std::uint32_t>(Blend::opaque);
    return id.index < materials_.size() && materials_[id.index].generation == id.generation &&
           (built_in || id.generation != 0);
}

const Material& Store::material(MaterialId id) const {
    if (!contains(id)) {
        throw Error(
            "the material handle is stale: the material was destroyed, or belongs to another Resources");
    }
    return materials_[id.index].material;
}

MaterialSlot& Store::own_material(MaterialId id) {
    static_cast<void>(material(id));
    if (id.generation == 0) {
        throw Error("a built-in material cannot be changed or destroyed");
    }
    ++revision_;
    return materials_[id.index];
}

MaterialId Store::add_material(const Material& material) {
    validate(material);
    if (free_materials_.empty()) {
        free_materials_.push_back(static_cast<std::uint32_t>(materials_.size()));
        materials_.emplace_back();
    }
    MaterialId id;
    id.index = free_materials_.back();
    id.generation = new_generation();
    free_materials_.pop_back();
    materials_[id.index] = {id.generation, material};
    return id;
}

void Store::set_material(MaterialId id, const Material& material) {
    validate(material);
    own_material(id).material = material;
}

void Store::set_uniform(MaterialId id, std::string_view name, const UniformValue& value) {
    Material& material = own_material(id).material;
    trial_.set(name, value);
    try {
        validate(material.shader, *trial_.find(name));
    } catch (const Error&) {
        trial_.remove(name);
        throw;
    }
    material.uniforms.set(name, value);
}

void Store::destroy(MaterialId id) {
    own_material(id) = {};
    free_materials_.push_back(id.index);
}

} // namespace diorama::internal::draw
