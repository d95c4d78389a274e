#include "vulkan/pipelines.hpp"

#include "shader/program.hpp"
#include "vulkan/barrier.hpp"
#include "vulkan/linking.hpp"

#include <algorithm>

namespace diorama::internal::vulkan {
namespace {

/// Constant 0 is the draw's traits, and those after it are the traits of a program's images.
struct Specialisation {
    Specialisation(const PipelineKey& key, const Device& device)
        : values{key.traits | (device.is_software() ? trait::on_software : 0), key.traits & ~trait::cuts} {
        std::ranges::copy(key.image_traits, values.begin() + first_image_constant + 1);
        for (std::uint32_t i = 0; i < entries.size(); ++i) {
            entries[i] = {i, i * std::uint32_t{sizeof(Traits)}, sizeof(Traits)};
        }
    }

    [[nodiscard]] VkSpecializationInfo info() const {
        return {static_cast<std::uint32_t>(entries.size()), entries.data(), sizeof(values), values.data()};
    }

    static constexpr std::size_t count = first_image_constant + diorama::internal::shader::most_images;
    std::array<Traits, count> values;
    std::array<VkSpecializationMapEntry, count> entries{};
};

Owned<VkShaderModule> make_module(const Device& device, Code code) {
    return device.make(device.vk.CreateShaderModule, device.vk.DestroyShaderModule,
                       {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                        .codeSize = code.size_bytes(),
                        .pCode = code.data()},
                       "loading a shader");
}

Owned<VkRenderPass> make_render_pass(const Device& device, VkFormat format, bool depth_stencil) {
    const std::array<VkAttachmentDescription, 2> attachments{{
        {.format = format,
         .samples = VK_SAMPLE_COUNT_1_BIT,
         .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
         .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
         .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
         .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
         .finalLayout = use::sampled.layout},
        {.format = depth_stencil_format,
         .samples = VK_SAMPLE_COUNT_1_BIT,
         .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
         .storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
         .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
         .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
         .finalLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL},
    }};
    const VkAttachmentReference color{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference depth{1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1,
                                       .pColorAttachments = &color,
                                       .pDepthStencilAttachment = depth_stencil ? &depth : nullptr};

    constexpr Use drawn{
        VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT | VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
            VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
        VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT |
            VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
    // The frame before, which may still be under way, drew into the same images and then read them.
    const std::array<VkSubpassDependency, 2> dependencies{{
        {VK_SUBPASS_EXTERNAL, 0, drawn.stages | use::sampled.stages | use::copy_from.stages, drawn.stages,
         drawn.access, drawn.access},
        {0, VK_SUBPASS_EXTERNAL, drawn.stages, use::sampled.stages, drawn.access, use::sampled.access},
    }};
    return device.make(device.vk.CreateRenderPass, device.vk.DestroyRenderPass,
                       {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                        .attachmentCount = depth_stencil ? 2U : 1U,
                        .pAttachments = attachments.data(),
                        .subpassCount = 1,
                        .pSubpasses = &subpass,
                        .dependencyCount = static_cast<std::uint32_t>(dependencies.size()),
                        .pDependencies = dependencies.data()},
                       "making a render pass");
}

VkPipelineColorBlendAttachmentState blend_state(const PipelineKey& key) {
    if (key.stencil >= StencilUse::unite) {
        return {};
    }
    const bool replaces =
        key.blend == Blend::opaque || (key.blend == Blend::alpha && (key.traits & trait::blends) == 0);
    const bool multiplies = key.blend == Blend::multiply;
    const VkBlendFactor kept =
        key.blend == Blend::additive ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    return {.blendEnable = replaces ? VK_FALSE : VK_TRUE,
            .srcColorBlendFactor = multiplies ? VK_BLEND_FACTOR_DST_COLOR : VK_BLEND_FACTOR_ONE,
            .dstColorBlendFactor = kept,
            .srcAlphaBlendFactor = multiplies ? VK_BLEND_FACTOR_ZERO : VK_BLEND_FACTOR_ONE,
            .dstAlphaBlendFactor = multiplies ? VK_BLEND_FACTOR_ONE : kept,
            .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
                              VK_COLOR_COMPONENT_A_BIT};
}

VkPipelineDepthStencilStateCreateInfo depth_stencil_state(const PipelineKey& key) {
    constexpr std::array<std::pair<VkCompareOp, VkStencilOp>, 6> by_use{{
        {VK_COMPARE_OP_ALWAYS, VK_STENCIL_OP_KEEP},
        {VK_COMPARE_OP_EQUAL, VK_STENCIL_OP_KEEP},
        {VK_COMPARE_OP_NOT_EQUAL, VK_STENCIL_OP_KEEP},
        {VK_COMPARE_OP_ALWAYS, VK_STENCIL_OP_REPLACE},
        {VK_COMPARE_OP_EQUAL, VK_STENCIL_OP_INCREMENT_AND_CLAMP},
        {VK_COMPARE_OP_ALWAYS, VK_STENCIL_OP_DECREMENT_AND_CLAMP},
    }};
    const auto [test, change] = by_use[static_cast<std::size_t>(key.stencil)];
    const VkStencilOpState face{.passOp = change,
                                .compareOp = test,
                                .compareMask = 0xff,
                                .writeMask = change == VK_STENCIL_OP_KEEP ? 0U : 0xffU,
                                .reference = 1};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = key.depth != plan::Depth::unused ? VK_TRUE : VK_FALSE,
            .depthWriteEnable = key.depth == plan::Depth::write ? VK_TRUE : VK_FALSE,
            .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL,
            .stencilTestEnable = key.stencil != StencilUse::none ? VK_TRUE : VK_FALSE,
            .front = face,
            .back = face};
}

} // namespace

Pipelines::Pipelines(const Device& device)
    : device_(device), bindings_(device),
      passes_{make_render_pass(device, color_format, false), make_render_pass(device, color_format, true),
              make_render_pass(device, device.light_format(), false)} {
    const Api& vk = device.vk;
    const VkPushConstantRange constants{stages, 0, sizeof(shader::Constants)};
    const std::array<VkDescriptorSetLayout, BindingLayout::set_count> sets{
        bindings_.of(Set::draw), bindings_.of(Set::program), bindings_.of(Set::light)};
    layout_ = device.make(vk.CreatePipelineLayout, vk.DestroyPipelineLayout,
                          {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                           .setLayoutCount = BindingLayout::set_count,
                           .pSetLayouts = sets.data(),
                           .pushConstantRangeCount = 1,
                           .pPushConstantRanges = &constants},
                          "laying out pipelines");
    cache_ =
        device.make(vk.CreatePipelineCache, vk.DestroyPipelineCache,
                    {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO}, "making the pipeline cache");
}

VkPipeline Pipelines::find(const PipelineKey& key, const diorama::internal::shader::Program* program) {
    Family* family = program != nullptr ? &families_[program->identity] : nullptr;
    Made& made = family != nullptr ? family->made : made_;
    if (const auto found = made.find(key); found != made.end()) {
        return found->second;
    }
    Code fragment = fragment_code(key);
    if (family != nullptr) {
        family->owner = program->weak_from_this();
        std::vector<std::uint32_t>& linked = family->linked[fragment.data()];
        if (linked.empty()) {
            linked = link(fragment, *program);
        }
        fragment = linked;
    }
    return made.emplace(key, make(key, fragment)).first->second;
}

void Pipelines::forget_the_dead(Flight& flight) {
    for (auto each = families_.begin(); each != families_.end();) {
        if (!each->second.owner.expired()) {
            ++each;
            continue;
        }
        for (auto& [key, pipeline] : each->second.made) {
            flight.retire(std::move(pipeline));
        }
        each = families_.erase(each);
    }
}

Owned<VkPipeline> Pipelines::make(const PipelineKey& key, Code fragment_words) const {
    const Owned<VkShaderModule> vertex = make_module(device_, vertex_code(key));
    const Owned<VkShaderModule> fragment = make_module(device_, fragment_words);
    const Specialisation constants(key, device_);
    const VkSpecializationInfo traits = constants.info();
    const auto stage = [&](VkShaderStageFlagBits which, VkShaderModule module) {
        return VkPipelineShaderStageCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                               .stage = which,
                                               .module = module,
                                               .pName = "main",
                                               .pSpecializationInfo = &traits};
    };
    const std::array shaders{stage(VK_SHADER_STAGE_VERTEX_BIT, vertex),
                             stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment)};

    const VkPipelineVertexInputStateCreateInfo input{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth_stencil = depth_stencil_state(key);
    const VkPipelineColorBlendAttachmentState attachment = blend_state(key);
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &attachment};
    const std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = static_cast<std::uint32_t>(changing.size()),
        .pDynamicStates = changing.data()};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .stageCount = static_cast<std::uint32_t>(shaders.size()),
                                            .pStages = shaders.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth_stencil,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = layout_,
                                            .renderPass = render_pass(key.attachments)};
    VkPipeline pipeline = VK_NULL_HANDLE;
    // The cache would keep a user's program after its death.
    VkPipelineCache cache = (key.traits & trait::shaded) != 0 ? VK_NULL_HANDLE : VkPipelineCache{cache_};
    check(device_.vk.CreateGraphicsPipelines(device_.handle, cache, 1, &info, nullptr, &pipeline),
          "compiling a pipeline");
    return {device_.handle, pipeline, device_.vk.DestroyPipeline};
}

} // namespace diorama::internal::vulkan
