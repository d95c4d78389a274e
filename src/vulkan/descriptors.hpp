#pragma once

#include "vulkan/device.hpp"

#include <array>
#include <span>

namespace diorama::vulkan {

/// What a draw reads. A buffer that its shaders do not use may be null.
struct Bindings {
    VkImageView pages = VK_NULL_HANDLE;
    VkImageView lone = VK_NULL_HANDLE;
    VkBuffer stream = VK_NULL_HANDLE;
    VkBuffer retained = VK_NULL_HANDLE;
    VkBuffer cells = VK_NULL_HANDLE;

    friend bool operator==(const Bindings&, const Bindings&) = default;
};

/// The one descriptor set layout: the Bindings in their order, then a nearest and a linear sampler.
class BindingLayout {
public:
    explicit BindingLayout(const Device& device);

    [[nodiscard]] const Owned<VkDescriptorSetLayout>& handle() const { return layout_; }

private:
    Owned<VkSampler> nearest_;
    Owned<VkSampler> linear_;
    Owned<VkDescriptorSetLayout> layout_;
};

/// One frame's descriptor sets.
class Descriptors {
public:
    Descriptors(const Device& device, const BindingLayout& layout) : device_(device), layout_(layout) {}

    /// The device must have finished with them all.
    void rewind();

    VkDescriptorSet set_for(const Bindings& bindings);

private:
    struct Made {
        Bindings bindings;
        VkDescriptorSet set = VK_NULL_HANDLE;
    };

    VkDescriptorSet allocate();
    void write(VkDescriptorSet set, const Bindings& bindings) const;

    const Device& device_;
    const BindingLayout& layout_;
    std::vector<Owned<VkDescriptorPool>> pools_;
    std::size_t count_ = 0;
    std::array<Made, 32> recent_;
};

} // namespace diorama::vulkan
