#include "vulkan/lights.hpp"

#include "vulkan/splats.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace diorama::internal::vulkan {
namespace {

static_assert(sizeof(plan::Light) == 112 && sizeof(plan::ShadowEdge) == 32 && sizeof(plan::TileLight) == 16 &&
                  sizeof(plan::LightTile) == 8 && plan::light_tile_side == 64,
              "as shaders/lights.glsl declares them");

/// In all the light maps of one pass. Lightings past it add up their lights for each draw.
constexpr std::int64_t most_mapped_pixels = std::int64_t{1} << 24;

Traits traits_of(const plan::Lighting& lighting) {
    return trait::lit | (lighting.whiten != 0 ? trait::whitened : 0);
}

} // namespace

std::size_t Lights::begin(const plan::Plan& plan, Flight& flight) {
    plan_ = &plan;
    flight_ = &flight;
    unlit_ = VK_NULL_HANDLE;
    light_maps_.begin(flight);
    sent_.assign(plan.light.lightings.size(), {});
    draws_.assign(sent_.size(), 0);
    if (plan.light.tiles.empty()) {
        return 0;
    }
    kinds_ = plan.light.masks.empty() ? 0 : trait::masked_lights;
    for (const plan::Light& light : plan.light.lights) {
        kinds_ |= kind_of(light);
    }
    cookies_.clear();
    if ((kinds_ & trait::cookie_lights) != 0) {
        for (const plan::Light& light : plan.light.lights) {
            cookies_.push_back(light.cookie != plan::none
                                   ? textures_.whole_frame(light.cookie, plan.textures[light.cookie])
                                   : shader::Frame());
        }
    }
    // A GPU skips what a light does not have, and so is spared pipelines that differ only in this.
    kinds_ = device_.is_software() ? kinds_ : trait::light_kinds;
    const std::size_t before = flight.uploaded_bytes();
    upload();
    return flight.uploaded_bytes() - before;
}

void Lights::upload() {
    const plan::LightLists& lists = plan_->light;
    // Each list starts at a multiple of its record's size, so that a shader can find a record by its index.
    const auto lay_out = [&](auto&& put) {
        std::size_t end = 0;
        const auto add = [&]<class Record>(const std::vector<Record>& list) {
            const std::size_t start = round_up(end, sizeof(Record));
            put(std::as_bytes(std::span(list)), start);
            end = start + list.size() * sizeof(Record);
            return static_cast<std::uint32_t>(start / sizeof(Record));
        };
        places_ = {.tiles_at = add(lists.tiles),
                   .tile_lights_at = add(lists.tile_lights),
                   .lights_at = add(lists.lights),
                   .mask_words_at = add(lists.masks) * std::uint32_t{sizeof(plan::TileMask) / 4},
                   .edges_at = add(lists.edges),
                   .cookies_at = add(cookies_)};
        return end;
    };
    const std::size_t bytes = lay_out([](std::span<const std::byte>, std::size_t) {});
    const std::size_t limit = device_.limits().maxStorageBufferRange;
    if (bytes > limit) {
        throw Error(fmt::format("the frame's lights and shadows take {} bytes; {} can read at most {}", bytes,
                                device_.properties.deviceName, limit));
    }
    Buffer& buffer = flight_->light_buffer();
    if (buffer.size < bytes) {
        flight_->retire(std::exchange(buffer, {}));
        buffer = memory_.make_buffer(std::min(std::bit_ceil(bytes + bytes / 2), limit),
                                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                     Access::device);
    }
    lay_out(
        [&](std::span<const std::byte> list, std::size_t start) { flight_->upload(list, buffer, start); });
}

VkDescriptorSet Lights::make_set(const plan::Lighting& lighting, VkImageView light_map) const {
    shader::Lighting block = places_;
    block.ambient = lighting.ambient;
    block.layer = lighting.layer;
    for (std::size_t row = 0; row < block.to_ground.size(); ++row) {
        std::ranges::copy(lighting.to_ground[row], block.to_ground[row].begin());
    }
    block.corner = {static_cast<float>(lighting.x), static_cast<float>(lighting.y)};
    block.columns = lighting.columns;
    block.tiles_at += lighting.first_tile;

    const VkDescriptorBufferInfo uniforms = flight_->blocks().add_aligned(
        std::as_bytes(std::span(&block, 1)), device_.limits().minUniformBufferOffsetAlignment);
    const std::array contents{
        Descriptor{.buffer = uniforms},
        Descriptor{.buffer = lighting.columns > 0
                                 ? VkDescriptorBufferInfo{flight_->light_buffer().handle, 0, VK_WHOLE_SIZE}
                                 : VkDescriptorBufferInfo{uniforms.buffer, 0, sizeof(block)}},
        Descriptor{light_map != VK_NULL_HANDLE ? light_map : textures_.lone_image(plan::none).view}};
    return flight_->descriptors().make(Set::light, contents);
}

VkDescriptorSet Lights::unlit() {
    if (unlit_ == VK_NULL_HANDLE) {
        unlit_ = make_set({}, VK_NULL_HANDLE);
    }
    return unlit_;
}

Lights::Sent Lights::send(const plan::Lighting& lighting, const Canvas* light_map) const {
    const Traits plain = traits_of(lighting) | (light_map != nullptr ? trait::lit_by_map : 0);
    const Traits gathered = lighting.columns > 0 ? plain | trait::lit_by_tiles | kinds_ |
                                                       (lighting.perspective != 0 ? trait::tilted : 0)
                                                 : plain;
    return {.set = make_set(lighting,
                            light_map != nullptr ? VkImageView{light_map->color().view} : VK_NULL_HANDLE),
            .flat_traits = light_map != nullptr ? plain : gathered,
            .mapped_traits = gathered};
}

const Canvas& Lights::draw_light_map(const plan::Lighting& lighting, std::size_t pass, Encoder& encoder) {
    const Size size = plan_->passes[pass].region.size();
    Canvas& canvas = light_maps_.take(size, pass, pass);
    encoder.begin_light_map(plan_->passes[pass],
                            canvas.prepare(size, Attachments::light, device_, memory_, pipelines_, *flight_),
                            lighting.ambient);
    const Sent unmapped = send(lighting, nullptr);
    encoder.set_clip(encoder.region());
    encoder.set_paint({.blend = device_.blends_light ? Blend::additive : Blend::opaque, .light = &unmapped});
    const Traits traits = unmapped.flat_traits & ~(trait::lit | trait::whitened);
    if (device_.blends_light) {
        splat_each_light(lighting, traits, encoder);
    } else {
        splat_all_lights(traits, encoder);
    }
    encoder.end_pass();
    return canvas;
}

void Lights::prepare(std::size_t pass, Encoder& encoder) {
    if (sent_.empty()) {
        return;
    }
    wanted_.clear();
    for (const plan::Batch& batch : plan_->passes[pass].batches.of(plan_->batches)) {
        if (batch.lighting != plan::none) {
            if (draws_[batch.lighting] == 0) {
                wanted_.push_back(batch.lighting);
            }
            draws_[batch.lighting] += 1 + batch.draws;
        }
    }
    std::ranges::sort(wanted_, std::greater(), [&](std::uint32_t index) { return draws_[index]; });
    std::int64_t room = most_mapped_pixels;
    for (const std::uint32_t index : wanted_) {
        const plan::Lighting& lighting = plan_->light.lightings[index];
        room -= lighting.columns > 0 ? plan_->passes[pass].region.size().area() : 0;
        sent_[index] = send(
            lighting, lighting.columns > 0 && room >= 0 ? &draw_light_map(lighting, pass, encoder) : nullptr);
    }
}

} // namespace diorama::internal::vulkan
