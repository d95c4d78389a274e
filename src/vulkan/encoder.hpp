#pragma once

#include "vulkan/lights.hpp"
#include "vulkan/shadings.hpp"

namespace diorama::internal::vulkan {

/// One draw call.
struct Call {
    Source source = Source::sprites;
    Traits traits = 0;
    std::uint32_t lone_texture = plan::none;
    std::uint32_t first = 0; ///< The index of its first record in the stream.
    std::uint32_t count = 0; ///< Of quads; for a mesh, of indices.
    VkBuffer retained = VK_NULL_HANDLE;
    VkBuffer cells = VK_NULL_HANDLE;
    VkDeviceSize indices_at = 0; ///< For a mesh, in `retained`.
};

/// How calls meet the picture.
struct Paint {
    Blend blend = Blend::alpha;
    std::uint8_t cutoff = 0;
    StencilUse stencil = StencilUse::none;
    plan::Depth depth = plan::Depth::unused;
    bool solid = false; ///< Blending would change no pixel, whatever the calls say.
    plan::Paints paints = plan::Paints::color;
    std::uint32_t shading = plan::none;
    const Lights::Sent* light = nullptr; ///< Null when unlit.

    [[nodiscard]] bool shaded() const { return shading != plan::none; }
    /// Whether its calls need a shader::Extra for each run.
    [[nodiscard]] bool has_extras() const { return shaded() || paints == plan::Paints::mark; }
    /// The trait::maps that it reads.
    [[nodiscard]] Traits maps() const {
        return paints == plan::Paints::normal     ? trait::normal_mapped
               : paints == plan::Paints::emission ? trait::emissive
               : light != nullptr                 ? trait::maps
                                                  : 0;
    }
};

/// Records one frame's commands, and leaves out those that would change nothing.
class Encoder {
public:
    /// The most quads in one call: what 16-bit indices reach.
    static constexpr std::uint32_t most_quads = 16384;

    /// Two triangles for each of `most_quads`.
    static Buffer make_quad_indices(Memory& memory, Flight& flight);

    Encoder(const Device& device, Pipelines& pipelines, Flight& flight, const plan::Plan& plan,
            const Textures& textures, Shadings& shadings, Lights& lights, const Buffer& quad_indices);

    void begin_pass(const plan::Pass& pass, VkFramebuffer framebuffer, bool depth_stencil);
    /// Begins a light map over the pass's region, which comes before the pass itself.
    void begin_light_map(const plan::Pass& pass, VkFramebuffer framebuffer,
                         const std::array<float, 3>& ambient);
    void end_pass();

    /// Rectangles are on the pass's canvas.
    void set_clip(const PixelRect& clip);
    void set_paint(const Paint& paint) { paint_ = paint; }
    [[nodiscard]] const Paint& paint() const { return paint_; }
    void fill(const PixelRect& pixels, std::uint32_t color);
    /// Zeroes the whole pass's depth or stencil.
    void clear(VkImageAspectFlags aspect);

    /// The stream, with that much room. When `!has_room(bytes)`, this moves to a new block, where earlier
    /// indices mean nothing.
    Stream& reserve(std::size_t bytes);
    [[nodiscard]] bool has_room(std::size_t bytes) const { return flight_.stream().room() >= bytes; }

    /// The caller sets those that place retained things.
    [[nodiscard]] shader::Constants& constants() { return constants_; }
    void draw(const Call& call);

    [[nodiscard]] const plan::Plan& plan() const { return plan_; }
    [[nodiscard]] Flight& flight() const { return flight_; }
    [[nodiscard]] Size canvas() const { return pass_->canvas; }
    [[nodiscard]] const PixelRect& region() const { return region_; }
    /// The point of the canvas that the shaders measure pixels from; whole.
    [[nodiscard]] Vec2 center() const {
        return {region_.x + region_.width / 2, region_.y + region_.height / 2};
    }
    /// How far from center() a corner may lie. The device would clip one beyond, which moves edges.
    [[nodiscard]] Vec2 guard() const;
    /// How far outside the region a corner may lie, in pixels. Floats lose texel boundaries on larger quads.
    static constexpr double margin = 2048;

private:
    [[nodiscard]] VkRect2D in_region(const PixelRect& pixels) const;
    void begin(const plan::Pass& pass, VkFramebuffer framebuffer, Attachments attachments,
               VkClearValue color);
    [[nodiscard]] Bindings bindings_of(const Call& call) const;
    void bind(Set which, VkDescriptorSet set);
    void bind_pipeline(const Call& call);

    const Device& device_;
    Pipelines& pipelines_;
    Flight& flight_;
    const plan::Plan& plan_;
    const Textures& textures_;
    Shadings& shadings_;
    Lights& lights_;
    const Buffer& quad_indices_;
    VkCommandBuffer commands_;

    const plan::Pass* pass_ = nullptr;
    PixelRect region_;
    Attachments attachments_ = Attachments::color;
    Paint paint_;
    shader::Constants constants_;
    std::optional<PipelineKey> bound_pipeline_;
    const diorama::internal::shader::Program* bound_program_ = nullptr;
    Bindings bound_;
    std::array<VkDescriptorSet, BindingLayout::set_count> bound_sets_{};
    VkBuffer bound_indices_ = VK_NULL_HANDLE;
};

} // namespace diorama::internal::vulkan
