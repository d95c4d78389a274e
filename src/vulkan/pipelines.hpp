#pragma once

#include "vulkan/descriptors.hpp"
#include "vulkan/looks.hpp"

#include <map>

namespace diorama::vulkan {

/// Where a draw's corners come from. Each has its own vertex shader.
enum class Source : std::uint8_t { sprites, pieces, chunk, tiles, mesh };

constexpr bool is_free_form(Source source) {
    return source == Source::pieces || source == Source::mesh;
}

/// The stencil holds 1 where a pixel is in it, and 0 elsewhere.
enum class StencilUse : std::uint8_t {
    none,
    inside,
    outside,
    unite,     ///< Sets covered pixels to 1. This and those after it paint nothing.
    intersect, ///< Raises covered pixels from 1 to 2.
    lower,     ///< Takes 1 from every pixel above 0, which completes an intersection.
};

struct PipelineKey {
    Source source = Source::sprites;
    Traits traits = 0;
    Blend blend = Blend::alpha;
    StencilUse stencil = StencilUse::none;
    plan::Depth depth = plan::Depth::unused;
    bool depth_stencil = false; ///< The pass has that attachment.

    friend auto operator<=>(const PipelineKey&, const PipelineKey&) = default;
};

/// The render passes, and a pipeline for each kind of draw, made when it is first needed.
class Pipelines {
public:
    explicit Pipelines(const Device& device);

    VkPipeline find(const PipelineKey& key);

    /// It clears its attachments, and leaves the colour one ready for use::sampled.
    [[nodiscard]] VkRenderPass render_pass(bool depth_stencil) const {
        return passes_[depth_stencil ? 1 : 0];
    }
    [[nodiscard]] VkPipelineLayout layout() const { return layout_; }
    [[nodiscard]] const BindingLayout& bindings() const { return bindings_; }

    static constexpr VkShaderStageFlags stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

private:
    [[nodiscard]] Owned<VkPipeline> make(const PipelineKey& key) const;

    const Device& device_;
    BindingLayout bindings_;
    Owned<VkPipelineLayout> layout_;
    std::array<Owned<VkRenderPass>, 2> passes_;
    Owned<VkPipelineCache> cache_;
    std::map<PipelineKey, Owned<VkPipeline>> made_;
};

} // namespace diorama::vulkan
