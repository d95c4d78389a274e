#include "vulkan/textures.hpp"

#include "vulkan/barrier.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <bit>

namespace diorama::internal::vulkan {
namespace {

static_assert(plan::shared_texture_side <= Shelves::page_side);

std::uint32_t modes_of(const plan::Texture& texture) {
    const auto bits = [](auto mode) { return static_cast<std::uint32_t>(mode); };
    return bits(texture.min) | bits(texture.mag) << 2 | bits(texture.wrap_x) << 4 | bits(texture.wrap_y) << 6;
}

/// With a power of two, every texel's centre has an exact coordinate from 0 to 1.
int side_for(int texels) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(texels)));
}

} // namespace

Image Textures::make_image(Size size, int layers) {
    return memory_.make_image(size, texel_format,
                              VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                  VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                              layers);
}

void Textures::update(const plan::Plan& plan, const Canvases& canvases, Flight& flight) {
    if (placeholder_.size.empty()) {
        placeholder_ = make_image({1, 1}, 0);
        barrier(device_.vk, flight.uploads(), placeholder_.handle, use::fresh, use::sampled);
    }
    forget_the_dead(plan, flight);

    table_.clear();
    own_images_.clear();
    outdated_.clear();
    for (const plan::Texture& texture : plan.textures) {
        shader::Texture& entry = table_.emplace_back(
            shader::Texture{.modes = modes_of(texture),
                            .normal = texture.normal != plan::none ? texture.normal : 0,
                            .emission = texture.emission != plan::none ? texture.emission : 0});
        const Image*& own_image = own_images_.emplace_back(&placeholder_);
        if (texture.picture == nullptr) {
            own_image = texture.pass < plan.passes.size() ? &canvases.of(texture.pass).color() : own_image;
            continue;
        }
        Copy& copy = place(texture);
        if (copy.spot) {
            entry.x = static_cast<float>(copy.spot->texels.x);
            entry.y = static_cast<float>(copy.spot->texels.y);
            entry.page = static_cast<float>(copy.spot->page);
        } else {
            own_image = &copy.image;
        }
        if (copy.version != texture.picture->version()) {
            outdated_.emplace_back(texture.picture, &copy);
        }
    }

    grow_pages(flight);
    for (const auto& [picture, copy] : outdated_) {
        upload(*picture, *copy, flight);
    }
    if (std::exchange(pages_open_, false)) {
        barrier(device_.vk, flight.uploads(), pages_.handle, use::copy_to, use::sampled);
    }
}

shader::Frame Textures::frame_of(const draw::Look& look, const plan::Texture& texture) const {
    const shader::Look record = to_shader(look, {});
    const shader::Texture& place = table_[look.texture];
    return {.corner = {place.x + record.offset[0], place.y + record.offset[1]},
            .page = place.page,
            .modes = (modes_of(texture) | shader::border_modes) & record.modes_kept,
            .limits = record.limits,
            .size = record.size,
            .lone_texel = texel_size(lone_image(texture.alone ? look.texture : plan::none)),
            .before = record.before,
            .whole = record.whole};
}

shader::Frame Textures::whole_frame(std::uint32_t index, plan::Texture texture) const {
    const auto [width, height] = texture.picture->size();
    texture.min = texture.mag;
    return frame_of({.x = {.size = width, .last = width - 1},
                     .y = {.size = height, .last = height - 1},
                     .texture = index},
                    texture);
}

void Textures::forget_the_dead(const plan::Plan& plan, Flight& flight) {
    // An edited picture lives on in another object, so the plan's are looked at first.
    for (const plan::Texture& texture : plan.textures) {
        const auto copy =
            texture.picture != nullptr ? copies_.find(texture.picture->identity()) : copies_.end();
        if (copy != copies_.end() && copy->second.owner.expired()) {
            copy->second.owner = texture.picture->weak_from_this();
        }
    }
    for (auto each = copies_.begin(); each != copies_.end();) {
        Copy& copy = each->second;
        if (!copy.owner.expired()) {
            ++each;
            continue;
        }
        if (copy.spot) {
            shelves_.give_back(*copy.spot);
        } else {
            flight.retire(std::move(copy.image));
        }
        each = copies_.erase(each);
    }
}

Textures::Copy& Textures::place(const plan::Texture& texture) {
    const auto [entry, added] = copies_.try_emplace(texture.picture->identity());
    Copy& copy = entry->second;
    if (!added) {
        return copy;
    }
    copy.owner = texture.picture->weak_from_this();
    if (texture.alone) {
        copy.image = make_image(texture.picture->size(), 0);
        return copy;
    }
    copy.spot = shelves_.take(texture.picture->size());
    page_size_ = {std::max(page_size_.width, side_for(copy.spot->texels.right())),
                  std::max(page_size_.height, side_for(copy.spot->texels.bottom()))};
    page_count_ = std::max(page_count_, copy.spot->page + 1);
    return copy;
}

void Textures::grow_pages(Flight& flight) {
    if (pages_.size == page_size_ && pages_.layers >= page_count_) {
        return;
    }
    const auto limit = static_cast<int>(device_.limits().maxImageArrayLayers);
    if (page_count_ > limit) {
        throw Error(fmt::format("the textures fill more than the {} atlas pages that {} can have", limit,
                                device_.properties.deviceName));
    }
    const Api& vk = device_.vk;
    VkCommandBuffer commands = flight.uploads();
    Image old =
        std::exchange(pages_, make_image(page_size_, std::clamp(pages_.layers * 3 / 2, page_count_, limit)));
    barrier(vk, commands, pages_.handle, use::fresh, use::copy_to);
    pages_open_ = true;
    if (old.layers > 0) {
        const VkImageCopy all{.srcSubresource = color_layers(0, old.layers),
                              .dstSubresource = color_layers(0, old.layers),
                              .extent = extent_3d(old.size)};
        barrier(vk, commands, old.handle, use::sampled, use::copy_from);
        vk.CmdCopyImage(commands, old.handle, use::copy_from.layout, pages_.handle, use::copy_to.layout, 1,
                        &all);
        barrier(vk, commands, pages_.handle, use::copy_to, use::copy_to);
        flight.retire(std::move(old));
    }
}

void Textures::upload(const draw::Picture& picture, Copy& copy, Flight& flight) {
    const bool first = !copy.version;
    const PixelRect part = first ? PixelRect{0, 0, picture.size().width, picture.size().height}
                                 : picture.changes_since(*copy.version);
    copy.version = picture.version();
    if (part.empty()) {
        return;
    }
    if (!copy.spot) {
        barrier(device_.vk, flight.uploads(), copy.image.handle, first ? use::fresh : use::sampled,
                use::copy_to);
        flight.upload(picture, part, copy.image.handle, 0, {});
        barrier(device_.vk, flight.uploads(), copy.image.handle, use::copy_to, use::sampled);
        return;
    }
    if (!std::exchange(pages_open_, true)) {
        barrier(device_.vk, flight.uploads(), pages_.handle, use::sampled, use::copy_to);
    }
    flight.upload(picture, part, pages_.handle, copy.spot->page, {copy.spot->texels.x, copy.spot->texels.y});
}

} // namespace diorama::internal::vulkan
