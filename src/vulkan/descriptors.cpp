#include "vulkan/descriptors.hpp"

namespace diorama::vulkan {
namespace {

constexpr std::uint32_t sets_per_pool = 128;

Owned<VkSampler> make_sampler(const Device& device, VkFilter filter) {
    return device.make(device.vk.CreateSampler, device.vk.DestroySampler,
                       {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                        .magFilter = filter,
                        .minFilter = filter,
                        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                        .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                        .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE},
                       "making a sampler");
}

} // namespace

BindingLayout::BindingLayout(const Device& device)
    : nearest_(make_sampler(device, VK_FILTER_NEAREST)), linear_(make_sampler(device, VK_FILTER_LINEAR)) {
    const std::array<VkDescriptorSetLayoutBinding, 7> bindings{{
        {0, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, VK_SHADER_STAGE_FRAGMENT_BIT},
        {1, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, VK_SHADER_STAGE_FRAGMENT_BIT},
        {2, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_VERTEX_BIT},
        {3, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_VERTEX_BIT},
        {4, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_VERTEX_BIT},
        {5, VK_DESCRIPTOR_TYPE_SAMPLER, 1, VK_SHADER_STAGE_FRAGMENT_BIT, nearest_.address()},
        {6, VK_DESCRIPTOR_TYPE_SAMPLER, 1, VK_SHADER_STAGE_FRAGMENT_BIT, linear_.address()},
    }};
    layout_ = device.make(device.vk.CreateDescriptorSetLayout, device.vk.DestroyDescriptorSetLayout,
                          {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                           .bindingCount = static_cast<std::uint32_t>(bindings.size()),
                           .pBindings = bindings.data()},
                          "laying out descriptors");
}

void Descriptors::rewind() {
    for (VkDescriptorPool pool : pools_) {
        check(device_.vk.ResetDescriptorPool(device_.handle, pool, 0), "freeing descriptors");
    }
    count_ = 0;
}

VkDescriptorSet Descriptors::set_for(const Bindings& bindings) {
    for (const Made& made : std::span(recent_).first(std::min(count_, recent_.size()))) {
        if (made.bindings == bindings) {
            return made.set;
        }
    }
    VkDescriptorSet set = allocate();
    write(set, bindings);
    recent_[count_++ % recent_.size()] = {bindings, set};
    return set;
}

VkDescriptorSet Descriptors::allocate() {
    const Api& vk = device_.vk;
    if (count_ == pools_.size() * sets_per_pool) {
        const std::array<VkDescriptorPoolSize, 3> sizes{
            {{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 2 * sets_per_pool},
             {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 3 * sets_per_pool},
             {VK_DESCRIPTOR_TYPE_SAMPLER, 2 * sets_per_pool}}};
        pools_.push_back(device_.make(vk.CreateDescriptorPool, vk.DestroyDescriptorPool,
                                      {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = sets_per_pool,
                                       .poolSizeCount = static_cast<std::uint32_t>(sizes.size()),
                                       .pPoolSizes = sizes.data()},
                                      "making descriptors"));
    }
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = pools_[count_ / sets_per_pool],
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = layout_.handle().address()};
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(vk.AllocateDescriptorSets(device_.handle, &info, &set), "making descriptors");
    return set;
}

void Descriptors::write(VkDescriptorSet set, const Bindings& bindings) const {
    const auto image = [](VkImageView view) {
        return VkDescriptorImageInfo{VK_NULL_HANDLE, view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    };
    const auto buffer = [&](VkBuffer handle) {
        return VkDescriptorBufferInfo{handle != VK_NULL_HANDLE ? handle : bindings.stream, 0, VK_WHOLE_SIZE};
    };
    const std::array images{image(bindings.pages), image(bindings.lone)};
    const std::array buffers{buffer(bindings.stream), buffer(bindings.retained), buffer(bindings.cells)};
    std::array<VkWriteDescriptorSet, images.size() + buffers.size()> writes{};
    for (std::uint32_t i = 0; i < writes.size(); ++i) {
        const bool is_image = i < images.size();
        writes[i] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                     .dstSet = set,
                     .dstBinding = i,
                     .descriptorCount = 1,
                     .descriptorType =
                         is_image ? VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                     .pImageInfo = is_image ? &images[i] : nullptr,
                     .pBufferInfo = is_image ? nullptr : &buffers[i - images.size()]};
    }
    device_.vk.UpdateDescriptorSets(device_.handle, static_cast<std::uint32_t>(writes.size()), writes.data(),
                                    0, nullptr);
}

} // namespace diorama::vulkan
