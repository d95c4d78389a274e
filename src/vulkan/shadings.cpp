#include "vulkan/shadings.hpp"

#include "shader/program.hpp"

namespace diorama::internal::vulkan {

static_assert(diorama::internal::shader::most_images == 1 + shader::most_other_images);
static_assert(diorama::internal::shader::most_words * 4 <= 16384,
              "all that Vulkan guarantees of a uniform block");

void Shadings::begin(const plan::Plan& plan, Flight& flight) {
    plan_ = &plan;
    flight_ = &flight;
    sent_.assign(plan.shadings.size() + 1, {});
}

const Shadings::Sent& Shadings::send(std::uint32_t shading, const plan::Pass& pass) {
    Sent& sent = shading != plan::none ? sent_[shading] : sent_.back();
    if (sent.pass == &pass) {
        return sent;
    }
    const plan::Shading values = shading != plan::none ? plan_->shadings[shading] : plan::Shading();
    shader::Surroundings surroundings{
        .region_corner = {static_cast<float>(pass.region.x), static_cast<float>(pass.region.y)}};
    std::array<Descriptor, 2 + shader::most_other_images> contents{};
    const std::span<const plan::ShaderImage> images = values.images.of(plan_->images);
    for (std::size_t i = 0; i < images.size(); ++i) {
        const plan::ShaderImage& image = images[i];
        plan::Texture texture = plan_->textures[image.texture];
        texture.min = texture.mag =
            texture.mag == plan::Sampling::area ? plan::Sampling::linear : texture.mag;
        const draw::Look look{.x = image.x, .y = image.y, .texture = image.texture};
        const LookUse use{.bordered = image.x.bordered || image.y.bordered};
        sent.image_traits[i] = (traits_of(texture, use.shaded(), Fit::loose) & ~trait::maps) |
                               (values.straight && !image.raw ? trait::straight : 0);
        surroundings.frames[i] = textures_.frame_of(look, texture);
        contents[2 + i].image = textures_.lone_image(texture.alone ? image.texture : plan::none).view;
    }

    const std::size_t alignment = std::max<std::size_t>(device_.limits().minUniformBufferOffsetAlignment, 16);
    if (values.words.count > 0) {
        contents[0].buffer =
            flight_->blocks().add_aligned(std::as_bytes(values.words.of(plan_->words)), alignment);
        // A device may read a block in whole vec4s.
        contents[0].buffer.range = round_up(contents[0].buffer.range, 16);
    }
    contents[1].buffer = flight_->blocks().add_aligned(std::as_bytes(std::span(&surroundings, 1)), alignment);
    sent.set = flight_->descriptors().make(Set::program, contents);
    sent.pass = &pass;
    return sent;
}

} // namespace diorama::internal::vulkan
