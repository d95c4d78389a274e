#include "vulkan/encoder.hpp"

#include "image/premultiply.hpp"

namespace diorama::internal::vulkan {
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
    traits &= ~trait::maps | paint.maps();
    if (paint.light != nullptr) {
        traits |= has(trait::normal_mapped) ? paint.light->mapped_traits : paint.light->flat_traits;
        // Under the ambient light alone, normals change nothing.
        traits &= has(trait::lit_by_tiles) ? ~0U : ~trait::normal_mapped;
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
                 const Textures& textures, Shadings& shadings, Lights& lights, const Buffer& quad_indices)
    : device_(device), pipelines_(pipelines), flight_(flight), plan_(plan), textures_(textures),
      shadings_(shadings), lights_(lights), quad_indices_(quad_indices), commands_(flight.drawing()) {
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
    begin(pass, framebuffer, depth_stencil ? Attachments::color_and_depth : Attachments::color,
          clear_color(pass.clear));
}

void Encoder::begin_light_map(const plan::Pass& pass, VkFramebuffer framebuffer,
                              const std::array<float, 3>& ambient) {
    begin(pass, framebuffer, Attachments::light, {.color = {{ambient[0], ambient[1], ambient[2], 1}}});
}

void Encoder::begin(const plan::Pass& pass, VkFramebuffer framebuffer, Attachments attachments,
                    VkClearValue color) {
    pass_ = &pass;
    region_ = pass.region;
    attachments_ = attachments;
    constants_.reach = static_cast<float>(std::max(region_.width, region_.height));
    const std::array<VkClearValue, 2> clears{color, {}};
    const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = pipelines_.render_pass(attachments),
                                     .framebuffer = framebuffer,
                                     .renderArea = in_region(region_),
                                     .clearValueCount = attachments == Attachments::color_and_depth ? 2U : 1U,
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

void Encoder::bind(Set which, VkDescriptorSet set) {
    const auto number = static_cast<std::uint32_t>(which);
    if (std::exchange(bound_sets_[number], set) != set) {
        device_.vk.CmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.layout(),
                                         number, 1, &set, 0, nullptr);
    }
}

void Encoder::bind_pipeline(const Call& call) {
    PipelineKey key{.source = call.source,
                    .traits = call.source == Source::splats ? call.traits : pipeline_traits(call, paint_),
                    .blend = paint_.blend,
                    .stencil = paint_.stencil,
                    .depth = paint_.depth,
                    .attachments = attachments_};
    const diorama::internal::shader::Program* program = nullptr;
    // A shader's sets must be bound even where its traits leave out all that reads them.
    if ((key.traits & (trait::rich | trait::lit)) != 0 || paint_.light != nullptr) {
        const Shadings::Sent& sent = shadings_.send(paint_.shading, *pass_);
        bind(Set::program, sent.set);
        bind(Set::light, paint_.light != nullptr ? paint_.light->set : lights_.unlit());
        key.image_traits = sent.image_traits;
    }
    if (paint_.shaded()) {
        const plan::Shading& shading = plan_.shadings[paint_.shading];
        program = shading.program;
        key.traits |= shading.straight ? trait::straight : 0;
    }
    if (key != bound_pipeline_ || program != bound_program_) {
        device_.vk.CmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.find(key, program));
        bound_pipeline_ = key;
        bound_program_ = program;
    }
}

Bindings Encoder::bindings_of(const Call& call) const {
    const plan::Texture lone =
        call.lone_texture != plan::none ? plan_.textures[call.lone_texture] : plan::Texture();
    return {.pages = textures_.pages().view,
            .lone = textures_.lone_image(call.lone_texture).view,
            .stream = flight_.stream().buffer(),
            .retained = call.retained,
            .cells = call.cells,
            .lone_normals = textures_.lone_image(lone.normal).view,
            .lone_emission = textures_.lone_image(lone.emission).view};
}

void Encoder::draw(const Call& call) {
    const Api& vk = device_.vk;
    bind_pipeline(call);

    if (const Bindings bindings = bindings_of(call); bindings != bound_) {
        bind(Set::draw, flight_.descriptors().set_for(bindings));
        bound_ = bindings;
    }

    const bool mesh = call.source == Source::mesh;
    if (VkBuffer indices = mesh ? call.retained : quad_indices_.handle; mesh || indices != bound_indices_) {
        vk.CmdBindIndexBuffer(commands_, indices, call.indices_at,
                              mesh ? VK_INDEX_TYPE_UINT32 : VK_INDEX_TYPE_UINT16);
        bound_indices_ = indices;
    }

    constants_.lone_texel = texel_size(textures_.lone_image(call.lone_texture));
    constants_.first = call.first;
    constants_.cutoff = paint_.cutoff;
    vk.CmdPushConstants(commands_, pipelines_.layout(), Pipelines::stages, 0, sizeof(constants_),
                        &constants_);
    const std::uint32_t indices = mesh ? call.count : call.count * 6;
    // Mesa's software device fills an upright quad as one rectangle, a third faster than as two triangles,
    // but only in a draw that it has no need to split.
    constexpr std::uint32_t unsplit = 170 * 6;
    const std::uint32_t step = device_.is_software() && !mesh ? unsplit : indices;
    for (std::uint32_t first = 0; first < indices; first += step) {
        vk.CmdDrawIndexed(commands_, std::min(step, indices - first), 1, first, 0, 0);
    }
}

} // namespace diorama::internal::vulkan
