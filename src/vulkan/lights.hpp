#pragma once

#include "vulkan/canvas_pool.hpp"
#include "vulkan/textures.hpp"

namespace diorama::internal::vulkan {

class Encoder;

/// Sends the device a plan's lights, and works out once for each pixel the light that flat surfaces get.
class Lights {
public:
    Lights(const Device& device, Memory& memory, const Pipelines& pipelines, const Textures& textures)
        : device_(device), memory_(memory), pipelines_(pipelines), textures_(textures) {}

    /// A plan::Lighting, ready to draw with.
    struct Sent {
        VkDescriptorSet set = VK_NULL_HANDLE; ///< A Set::light.
        Traits flat_traits = 0;
        Traits mapped_traits = 0; ///< For calls with normal maps.
    };

    /// Starts a frame, whose textures are up to date. Returns the bytes that it uploaded.
    std::size_t begin(const plan::Plan& plan, Flight& flight);

    /// Comes just before a pass, and draws its light maps.
    void prepare(std::size_t pass, Encoder& encoder);

    /// For the pass that was prepared last.
    [[nodiscard]] const Sent& sent(std::uint32_t lighting) const { return sent_[lighting]; }

    /// To bind and never read.
    VkDescriptorSet unlit();

private:
    void upload();
    [[nodiscard]] VkDescriptorSet make_set(const plan::Lighting& lighting, VkImageView light_map) const;
    [[nodiscard]] Sent send(const plan::Lighting& lighting, const Canvas* light_map) const;
    const Canvas& draw_light_map(const plan::Lighting& lighting, std::size_t pass, Encoder& encoder);

    const Device& device_;
    Memory& memory_;
    const Pipelines& pipelines_;
    const Textures& textures_;
    const plan::Plan* plan_ = nullptr;
    Flight* flight_ = nullptr;
    shader::Lighting places_{}; ///< Only where the lists lie.
    Traits kinds_ = 0;          ///< The trait::light_kinds that the frame has.
    std::vector<shader::Frame> cookies_;
    std::vector<Sent> sent_; ///< By lighting.
    VkDescriptorSet unlit_ = VK_NULL_HANDLE;
    CanvasPool light_maps_;
    std::vector<std::uint32_t> wanted_; ///< The pass's lightings.
    std::vector<std::size_t> draws_;    ///< By lighting.
};

} // namespace diorama::internal::vulkan
