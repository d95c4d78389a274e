#pragma once

#include "vulkan/device.hpp"

#include <array>
#include <span>

namespace diorama::internal::vulkan {

/// What a draw reads. A buffer that its shaders do not use may be null.
struct Bindings {
    VkImageView pages = VK_NULL_HANDLE;
    VkImageView lone = VK_NULL_HANDLE;
    VkBuffer stream = VK_NULL_HANDLE;
    VkBuffer retained = VK_NULL_HANDLE;
    VkBuffer cells = VK_NULL_HANDLE;
    VkImageView lone_normals = VK_NULL_HANDLE;
    VkImageView lone_emission = VK_NULL_HANDLE;

    friend bool operator==(const Bindings&, const Bindings&) = default;
};

/// The descriptor sets, by their numbers in the shaders.
enum class Set : std::uint8_t {
    draw,    ///< The Bindings in their order, with a nearest and a linear sampler after `cells`.
    program, ///< A user's uniform block, shader::Surroundings, and its images after the first.
    light,   ///< shader::Lighting, the buffer of lights, and a light map.
};

class BindingLayout {
public:
    static constexpr std::size_t set_count = 3;

    explicit BindingLayout(const Device& device);

    [[nodiscard]] const Owned<VkDescriptorSetLayout>& of(Set set) const {
        return layouts_[static_cast<std::size_t>(set)];
    }

private:
    Owned<VkSampler> nearest_;
    Owned<VkSampler> linear_;
    std::array<Owned<VkDescriptorSetLayout>, set_count> layouts_;
};

/// What one binding holds: an image or a range of a buffer. With neither, it is left unwritten.
struct Descriptor {
    VkImageView image = VK_NULL_HANDLE;
    VkDescriptorBufferInfo buffer{};
};

/// One frame's descriptor sets.
class Descriptors {
public:
    Descriptors(const Device& device, const BindingLayout& layout) : device_(device), layout_(layout) {}

    /// The device must have finished with them all.
    void rewind();

    /// A Set::draw, which may be one that was made before.
    VkDescriptorSet set_for(const Bindings& bindings);

    /// `contents` are by binding.
    VkDescriptorSet make(Set set, std::span<const Descriptor> contents);

private:
    struct Made {
        Bindings bindings;
        VkDescriptorSet set = VK_NULL_HANDLE;
    };
    struct Pools {
        std::vector<Owned<VkDescriptorPool>> pools;
        std::size_t sets = 0;
    };

    VkDescriptorSet allocate(Set set);

    const Device& device_;
    const BindingLayout& layout_;
    std::array<Pools, BindingLayout::set_count> pools_;
    std::array<Made, 32> recent_;
};

} // namespace diorama::internal::vulkan
