#include "vulkan/encoder.hpp"

#include "image/premultiply.hpp"

namespace diorama::vulkan {
namespace {

VkClearValue clear_color(std::uint32_t color) {
    const auto part = [&](int index) { return static_cast<float>(image::channel(color, index)) / 255; };
    return {.color = {{part(0), part(1), part(2), part(3)}}};
}

/// Adds what a mixture of draws needs beyond what each does, and drops what the blend makes idle.
Traits pipeline_traits(const Call& call, const Paint& paint) {
    const Blend blend = paint.blend;
    Traits traits =
        paint.shaded() ? call.traits | trait::shaded | trait::blends : call.traits & ~trait::borders;
    traits &= ~(paint.solid ? trait::blends : 0);
    const auto has = [&](Traits some) { return (traits & some) != 0; };
    if (paint.paints != plan::Paints::color) {
        traits |= trait::paints_mark << (static_cast<int>(paint.paints) - 1);
    }
    if (has(trait::white) && has(trait::textured | trait::shaded)) {
        traits |= trait::from_pages | trait::clamps;
    }
    if (blend == Blend::opaque && has(trait::blends)) {
        traits |= trait::cuts;
    }
    if (is_free_form(call.source) || has(trait::cuts | trait::repeats | trait::rich) ||
        (has(trait::nearest) && has(trait::linear))) {
        traits |= trait::clamps;
    }
    // Each pipeline takes time to compile, so none is made only to save what is cheap beside the rest of it.
    if (has(trait::clamps)) {
        traits |= trait::tinted;
    }
    if (has(trait::wraps | trait::cuts) && has(trait::linear) && !has(trait::shaded)) {
        traits |= trait::nearest | trait::wraps | trait::repeats;
    }
    return traits & ~(trait::white | (blend == Blend::alpha ? 0 : trait::blends));
}

} // namespace

Buffer Encoder::make_quad_indices(Memory& memory, Flight& flight) {
    std::vector<std::uint16_t> indices;
    for (std::uint32_t quad = 0; quad < most_quads; ++quad) {
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) {
            indices.push_back(static_cast<std::uint16_t>(quad * 4 + corner));
        }
    }
    const auto bytes = std::as_bytes(std::span(indices));
    Buffer buffer = memory.make_buffer(
        bytes.size(), VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT, Access::device);
    flight.upload(bytes, buffer, 0);
    return buffer;
}

Encoder::Encoder(const Device& device, Pipelines& pipelines, Flight& flight, const plan::Plan& plan,
                 const Textures& textures, Shadings& shadings, const Buffer& quad_indices)
    : device_(device), pipelines_(pipelines), flight_(flight), plan_(plan), textures_(textures),
      shadings_(shadings), quad_indices_(quad_indices), commands_(flight.drawing()) {
    constants_.page_texel = texel_size(textures.pages());
    constants_.to_clip = 2 / static_cast<float>(device.viewport_side);
}

VkRect2D Encoder::in_region(const PixelRect& pixels) const {
    return {{pixels.x - region_.x, pixels.y - region_.y}, extent_2d(pixels.size())};
}

Vec2 Encoder::guard() const {
    const double limit = device_.viewport_side / 2.0;
    return {std::min(limit, region_.width / 2.0 + margin), std::min(limit, region_.height / 2.0 + margin)};
}

void Encoder::begin_pass(const plan::Pass& pass, VkFramebuffer framebuffer, bool depth_stencil) {
    pass_ = &pass;
    region_ = pass.region;
    depth_stencil_ = depth_stencil;
    constants_.reach = static_cast<float>(std::max(region_.width, region_.height));
    const std::array<VkClearValue, 2> clears{clear_color(pass.clear), {}};
    const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = pipelines_.render_pass(depth_stencil),
                                     .framebuffer = framebuffer,
                                     .renderArea = in_region(region_),
                                     .clearValueCount = depth_stencil ? 2U : 1U,
                                     .pClearValues = clears.data()};
    device_.vk.CmdBeginRenderPass(commands_, &info, VK_SUBPASS_CONTENTS_INLINE);

    // A viewport whose side is a power of two gives rounded corners back exactly, and its size spares
    // sprites at the picture's edge from clipping.
    const auto side = static_cast<float>(device_.viewport_side);
    const Vec2 middle = center() - Vec2(region_.x, region_.y);
    const VkViewport viewport{
        static_cast<float>(middle.x) - side / 2, static_cast<float>(middle.y) - side / 2, side, side, 0, 1};
    device_.vk.CmdSetViewport(commands_, 0, 1, &viewport);
}

void Encoder::end_pass() {
    device_.vk.CmdEndRenderPass(commands_);
}

void Encoder::set_clip(const PixelRect& clip) {
    const VkRect2D scissor = in_region(clip);
    device_.vk.CmdSetScissor(commands_, 0, 1, &scissor);
}

void Encoder::fill(const PixelRect& pixels, std::uint32_t color) {
    const VkClearAttachment what{VK_IMAGE_ASPECT_COLOR_BIT, 0, clear_color(color)};
    const VkClearRect where{in_region(pixels), 0, 1};
    device_.vk.CmdClearAttachments(commands_, 1, &what, 1, &where);
}

void Encoder::clear(VkImageAspectFlags aspect) {
    const VkClearAttachment what{aspect, 0, {}};
    const VkClearRect where{in_region(region_), 0, 1};
    device_.vk.CmdClearAttachments(commands_, 1, &what, 1, &where);
}

Stream& Encoder::reserve(std::size_t bytes) {
    Stream& stream = flight_.stream();
    if (!has_room(bytes)) {
        stream.open(2 * textures_.table().size_bytes() + bytes);
        stream.add_front(textures_.table());
    }
    return stream;
}

void Encoder::set_paint(const Paint& paint) {
    paint_ = paint;
    program_ = paint.shaded() ? plan_.shadings[paint.shading].program : nullptr;
    image_traits_ = {};
    if (paint.rich()) {
        const Shadings::Sent& sent = shadings_.send(paint.shading, *pass_);
        image_traits_ = sent.image_traits;
        bind(Set::program, sent.set);
    }
}

void Encoder::bind(Set which, VkDescriptorSet set) {
    const auto number = static_cast<std::uint32_t>(which);
    if (std::exchange(bound_sets_[number], set) != set) {
        device_.vk.CmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.layout(),
                                         number, 1, &set, 0, nullptr);
    }
}

void Encoder::bind_pipeline(const Call& call) {
    const bool straight = paint_.shaded() && plan_.shadings[paint_.shading].straight;
    const PipelineKey key{.source = call.source,
                          .traits = pipeline_traits(call, paint_) | (straight ? trait::straight : 0),
                          .blend = paint_.blend,
                          .stencil = paint_.stencil,
                          .depth = paint_.depth,
                          .depth_stencil = depth_stencil_,
                          .image_traits = image_traits_};
    if (key != bound_pipeline_ || program_ != bound_program_) {
        device_.vk.CmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                   pipelines_.find(key, program_));
        bound_pipeline_ = key;
        bound_program_ = program_;
    }
}

void Encoder::draw(const Call& call) {
    const Api& vk = device_.vk;
    bind_pipeline(call);

    const Image& lone = textures_.lone_image(call.lone_texture);
    const Bindings bindings{textures_.pages().view, lone.view, flight_.stream().buffer(), call.retained,
                            call.cells};
    if (bindings != bound_) {
        bind(Set::draw, flight_.descriptors().set_for(bindings));
        bound_ = bindings;
    }

    const bool mesh = call.source == Source::mesh;
    if (VkBuffer indices = mesh ? call.retained : quad_indices_.handle; mesh || indices != bound_indices_) {
        vk.CmdBindIndexBuffer(commands_, indices, call.indices_at,
                              mesh ? VK_INDEX_TYPE_UINT32 : VK_INDEX_TYPE_UINT16);
        bound_indices_ = indices;
    }

    constants_.lone_texel = texel_size(lone);
    constants_.first = call.first;
    constants_.cutoff = paint_.cutoff;
    vk.CmdPushConstants(commands_, pipelines_.layout(), Pipelines::stages, 0, sizeof(constants_),
                        &constants_);
    const std::uint32_t indices = mesh ? call.count : call.count * 6;
    // Mesa's software device fills an upright quad as one rectangle, a third faster than as two triangles,
    // but only in a draw that it has no need to split.
    constexpr std::uint32_t unsplit = 170 * 6;
    const bool software = device_.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    const std::uint32_t step = software && !mesh ? unsplit : indices;
    for (std::uint32_t first = 0; first < indices; first += step) {
        vk.CmdDrawIndexed(commands_, std::min(step, indices - first), 1, first, 0, 0);
    }
}

} // namespace diorama::vulkan
