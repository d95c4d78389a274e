#include "vulkan/descriptors.hpp"

#include "vulkan/shader_data.hpp"

namespace diorama::internal::vulkan {
namespace {

constexpr std::uint32_t sets_per_pool = 128;
constexpr std::size_t most_bindings = 16;
constexpr VkShaderStageFlags both_stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

/// Consecutive bindings that are alike.
struct Stretch {
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    std::uint32_t count = 0;
    VkShaderStageFlags stage = VK_SHADER_STAGE_FRAGMENT_BIT;
};

// Each stage is sure of 16 sampled images, 12 uniform buffers and 4 storage buffers, over all sets.
constexpr std::array<std::array<Stretch, 4>, BindingLayout::set_count> stretches{{
    {{{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 2},
      {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 3, VK_SHADER_STAGE_VERTEX_BIT},
      {VK_DESCRIPTOR_TYPE_SAMPLER, 2},
      {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 2}}},
    {{{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 2}, {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, shader::most_other_images}}},
    {{{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, both_stages},
      {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, both_stages},
      {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1}}},
}};

/// Calls visit(binding, stretch) for each of a set's bindings.
template <class Visit>
void for_each_binding(Set set, Visit&& visit) {
    std::uint32_t binding = 0;
    for (const Stretch& stretch : stretches[static_cast<std::size_t>(set)]) {
        for (std::uint32_t i = 0; i < stretch.count; ++i) {
            visit(binding++, stretch);
        }
    }
}

Owned<VkDescriptorPool> make_pool(const Device& device, Set set) {
    std::vector<VkDescriptorPoolSize> sizes;
    for (const Stretch& stretch : stretches[static_cast<std::size_t>(set)]) {
        if (stretch.count > 0) {
            sizes.push_back({stretch.type, stretch.count * sets_per_pool});
        }
    }
    return device.make(device.vk.CreateDescriptorPool, device.vk.DestroyDescriptorPool,
                       {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                        .maxSets = sets_per_pool,
                        .poolSizeCount = static_cast<std::uint32_t>(sizes.size()),
                        .pPoolSizes = sizes.data()},
                       "making descriptors");
}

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
    const std::array<VkSampler, 2> samplers{nearest_, linear_};
    for (std::size_t set = 0; set < set_count; ++set) {
        std::vector<VkDescriptorSetLayoutBinding> bindings;
        const VkSampler* next_sampler = samplers.data();
        for_each_binding(static_cast<Set>(set), [&](std::uint32_t binding, const Stretch& stretch) {
            bindings.push_back({binding, stretch.type, 1, stretch.stage,
                                stretch.type == VK_DESCRIPTOR_TYPE_SAMPLER ? next_sampler++ : nullptr});
        });
        layouts_[set] = device.make(device.vk.CreateDescriptorSetLayout, device.vk.DestroyDescriptorSetLayout,
                                    {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                     .bindingCount = static_cast<std::uint32_t>(bindings.size()),
                                     .pBindings = bindings.data()},
                                    "laying out descriptors");
    }
}

void Descriptors::rewind() {
    for (Pools& each : pools_) {
        for (VkDescriptorPool pool : each.pools) {
            check(device_.vk.ResetDescriptorPool(device_.handle, pool, 0), "freeing descriptors");
        }
        each.sets = 0;
    }
}

VkDescriptorSet Descriptors::set_for(const Bindings& bindings) {
    const std::size_t count = pools_[static_cast<std::size_t>(Set::draw)].sets;
    for (const Made& made : std::span(recent_).first(std::min(count, recent_.size()))) {
        if (made.bindings == bindings) {
            return made.set;
        }
    }
    const auto whole = [&](VkBuffer buffer) {
        return Descriptor{.buffer = {buffer != VK_NULL_HANDLE ? buffer : bindings.stream, 0, VK_WHOLE_SIZE}};
    };
    const std::array contents{Descriptor{bindings.pages},
                              Descriptor{bindings.lone},
                              whole(bindings.stream),
                              whole(bindings.retained),
                              whole(bindings.cells),
                              Descriptor(),
                              Descriptor(),
                              Descriptor{bindings.lone_normals},
                              Descriptor{bindings.lone_emission}};
    return (recent_[count % recent_.size()] = {bindings, make(Set::draw, contents)}).set;
}

VkDescriptorSet Descriptors::allocate(Set set) {
    auto& [pools, sets] = pools_[static_cast<std::size_t>(set)];
    if (sets == pools.size() * sets_per_pool) {
        pools.push_back(make_pool(device_, set));
    }
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = pools[sets / sets_per_pool],
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = layout_.of(set).address()};
    VkDescriptorSet made = VK_NULL_HANDLE;
    check(device_.vk.AllocateDescriptorSets(device_.handle, &info, &made), "making descriptors");
    ++sets;
    return made;
}

VkDescriptorSet Descriptors::make(Set set, std::span<const Descriptor> contents) {
    VkDescriptorSet made = allocate(set);
    std::array<VkDescriptorImageInfo, most_bindings> images;
    std::array<VkWriteDescriptorSet, most_bindings> writes;
    std::uint32_t count = 0;
    for_each_binding(set, [&](std::uint32_t binding, const Stretch& stretch) {
        if (binding >= contents.size()) {
            return;
        }
        const auto& [image, buffer] = contents[binding];
        if (image != VK_NULL_HANDLE || buffer.buffer != VK_NULL_HANDLE) {
            images[binding] = {VK_NULL_HANDLE, image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
            writes[count++] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                               .dstSet = made,
                               .dstBinding = binding,
                               .descriptorCount = 1,
                               .descriptorType = stretch.type,
                               .pImageInfo = &images[binding],
                               .pBufferInfo = &buffer};
        }
    });
    device_.vk.UpdateDescriptorSets(device_.handle, count, writes.data(), 0, nullptr);
    return made;
}

} // namespace diorama::internal::vulkan
