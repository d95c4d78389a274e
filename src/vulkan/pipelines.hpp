#pragma once

#include "vulkan/flight.hpp"
#include "vulkan/shader_code.hpp"

#include <map>

namespace diorama::internal::vulkan {

/// The render passes, and a pipeline for each kind of draw, made when it is first needed.
class Pipelines {
public:
    explicit Pipelines(const Device& device);

    /// `program` is a user's if the key has trait::shaded, and otherwise null.
    VkPipeline find(const PipelineKey& key, const diorama::internal::shader::Program* program);

    /// Frees the pipelines of programs that have died. It must come before each frame's first find().
    void forget_the_dead(Flight& flight);

    /// It clears its attachments, and leaves the colour one ready for use::sampled.
    [[nodiscard]] VkRenderPass render_pass(Attachments attachments) const {
        return passes_[static_cast<std::size_t>(attachments)];
    }
    [[nodiscard]] VkPipelineLayout layout() const { return layout_; }
    [[nodiscard]] const BindingLayout& bindings() const { return bindings_; }

    static constexpr VkShaderStageFlags stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

private:
    using Made = std::map<PipelineKey, Owned<VkPipeline>>;

    /// What has been made for a user's program.
    struct Family {
        std::weak_ptr<const diorama::internal::shader::Program> owner;
        std::map<const std::uint32_t*, std::vector<std::uint32_t>>
            linked; ///< By the shader it was joined to.
        Made made;
    };

    [[nodiscard]] Owned<VkPipeline> make(const PipelineKey& key, Code fragment_words) const;

    const Device& device_;
    BindingLayout bindings_;
    Owned<VkPipelineLayout> layout_;
    std::array<Owned<VkRenderPass>, 3> passes_;
    Owned<VkPipelineCache> cache_;
    Made made_;
    std::map<std::uint64_t, Family> families_; ///< By Program::identity.
};

} // namespace diorama::internal::vulkan
