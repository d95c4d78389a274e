#include "support/errors.hpp"
#include "vulkan/shim.hpp"

namespace diorama::test {

using namespace internal;

namespace {

/// A Shim whose loader answers one call in its own way.
template <class Call>
::testing::AssertionResult start_fails(const char* name, Call* call,
                                       std::initializer_list<std::string_view> words,
                                       const vulkan::Options& options = {}) {
    Shim shim;
    shim.replacements[name] = reinterpret_cast<PFN_vkVoidFunction>(call);
    return fails_with([&] { shim.start(options); }, words);
}

TEST(Starting, NamesAMissingLoader) {
    EXPECT_TRUE(fails_with([] { vulkan::open_loader("libvulkan-absent.so.1"); },
                           {"no Vulkan loader", "libvulkan-absent.so.1"}));
}

TEST(Starting, NamesAMissingDriver) {
    const auto refuse = [](const VkInstanceCreateInfo*, const VkAllocationCallbacks*, VkInstance*) {
        return VK_ERROR_INCOMPATIBLE_DRIVER;
    };
    EXPECT_TRUE(start_fails("vkCreateInstance", +refuse, {"no Vulkan driver"}));
}

TEST(Starting, SaysWhenDriversFindNoDevice) {
    const auto refuse = [](VkInstance, std::uint32_t*, VkPhysicalDevice*) {
        return VK_ERROR_INITIALIZATION_FAILED;
    };
    EXPECT_TRUE(start_fails("vkEnumeratePhysicalDevices", +refuse, {"no Vulkan driver has found a device"}));
}

TEST(Starting, NamesAMissingValidationLayer) {
    const auto none = [](std::uint32_t* count, VkLayerProperties*) {
        *count = 0;
        return VK_SUCCESS;
    };
    EXPECT_TRUE(start_fails("vkEnumerateInstanceLayerProperties", +none, {"VK_LAYER_KHRONOS_validation"}));
}

TEST(Starting, NamesASoftwareDeviceWhenHardwareIsWanted) {
    const auto software = [](VkPhysicalDevice, VkPhysicalDeviceProperties* properties) {
        *properties = {.apiVersion = VK_API_VERSION_1_1,
                       .deviceType = VK_PHYSICAL_DEVICE_TYPE_CPU,
                       .deviceName = "Slowpoke"};
    };
    EXPECT_TRUE(start_fails("vkGetPhysicalDeviceProperties", +software, {"Slowpoke", "software"},
                            {.hardware_only = true}));
}

TEST(Starting, SaysWhatADeviceLacks) {
    const auto nothing = [](VkPhysicalDevice, VkFormat, VkFormatProperties* properties) { *properties = {}; };
    EXPECT_TRUE(start_fails("vkGetPhysicalDeviceFormatProperties", +nothing, {"has no 32-bit depth"}));
}

TEST(Starting, NamesAnExtensionThatTheWindowNeeds) {
    EXPECT_TRUE(fails_with([] { vulkan::make_executor({.surface_extensions = {"VK_KHR_porthole_surface"}}); },
                           {"VK_KHR_porthole_surface"}));
}

TEST(Starting, SaysWhenTheWindowGivesNoSurface) {
    EXPECT_TRUE(fails_with([] { vulkan::make_executor({.create_surface = [](void*) { return 0; }}); },
                           {"no Vulkan surface"}));
}

TEST(Validation, ReportsMissingSynchronisationAsErrors) {
    // Each copy is made twice, with no barrier between.
    static PFN_vkGetDeviceProcAddr find_in_device = nullptr;
    const auto entry = [](VkInstance instance, const char* name) {
        const PFN_vkVoidFunction real = vulkan::open_loader()(instance, name);
        if (std::string_view(name) != "vkGetDeviceProcAddr") {
            return real;
        }
        find_in_device = reinterpret_cast<PFN_vkGetDeviceProcAddr>(real);
        return reinterpret_cast<PFN_vkVoidFunction>(+[](VkDevice device, const char* call) {
            static PFN_vkCmdCopyBuffer copy = nullptr;
            if (std::string_view(call) != "vkCmdCopyBuffer") {
                return find_in_device(device, call);
            }
            copy = reinterpret_cast<PFN_vkCmdCopyBuffer>(find_in_device(device, call));
            return reinterpret_cast<PFN_vkVoidFunction>(+[](VkCommandBuffer commands, VkBuffer from,
                                                            VkBuffer to, std::uint32_t count,
                                                            const VkBufferCopy* parts) {
                copy(commands, from, to, count, parts);
                copy(commands, from, to, count, parts);
            });
        });
    };
    std::string errors;
    const Log log = [&](Severity severity, std::string_view line) {
        errors += severity == Severity::error ? line : "";
    };
    plan::Plan plan;
    plan.passes.push_back({{4, 4}, {0, 0, 4, 4}});
    vulkan::make_executor({.validate = true, .log = log}, +entry)->execute(plan);
    EXPECT_NE(errors.find("SYNC-HAZARD-WRITE-AFTER-WRITE"), std::string::npos) << errors;
}

TEST(Renderers, LiveSideBySideAndOutliveEachOther) {
    Resources resources;
    const Image texels({2, 2}, {10, 20, 30, 255});
    Frame frame(resources, {.size = {2, 2}});
    frame.draw({.texture = resources.add_texture(texels), .pivot = {0, 0}});
    std::optional<Renderer> first(options_for(Painter::vulkan));
    Renderer second(options_for(Painter::vulkan));
    first->draw(frame);
    second.draw(frame);
    EXPECT_EQ(first->read(), texels);
    first.reset();
    EXPECT_EQ(second.render(frame), texels);
}

} // namespace
} // namespace diorama::test
