#pragma once

#include "vulkan/pipeline_key.hpp"
#include "vulkan/textures.hpp"

namespace diorama::internal::vulkan {

/// Sends the device what users' programs read: their uniforms, and where their images lie.
class Shadings {
public:
    Shadings(const Device& device, const Textures& textures) : device_(device), textures_(textures) {}

    /// A plan::Shading, ready to draw with in one pass.
    struct Sent {
        const plan::Pass* pass = nullptr;
        VkDescriptorSet set = VK_NULL_HANDLE; ///< A Set::program.
        ImageTraits image_traits{};
    };

    /// Starts a frame.
    void begin(const plan::Plan& plan, Flight& flight);

    /// For plan::none it gives a set that a rich pipeline with no program can be bound with.
    const Sent& send(std::uint32_t shading, const plan::Pass& pass);

private:
    const Device& device_;
    const Textures& textures_;
    const plan::Plan* plan_ = nullptr;
    Flight* flight_ = nullptr;
    std::vector<Sent> sent_; ///< By shading, and then for none.
};

} // namespace diorama::internal::vulkan
