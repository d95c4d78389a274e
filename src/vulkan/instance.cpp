#include "vulkan/instance.hpp"

#include <diorama/core/error.hpp>

#include <bit>

namespace diorama::internal::vulkan {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                      VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                      const VkDebugUtilsMessengerCallbackDataEXT* data, void* user) noexcept {
    if (const Log& log = *static_cast<const Log*>(user)) {
        log(Severity::error, data->pMessage);
    }
    return VK_FALSE;
}

void require_validation_layer(const Api& vk) {
    const auto layers = enumerate<VkLayerProperties>("listing layers", vk.EnumerateInstanceLayerProperties);
    if (std::ranges::none_of(layers, [](const auto& layer) {
            return std::string_view(layer.layerName) == validation_layer;
        })) {
        throw Error(std::string("the Vulkan validation layer, ") + validation_layer + ", is not installed");
    }
}

std::vector<const char*> extensions_for(const Api& vk, const Options& options) {
    const auto offered = enumerate<VkExtensionProperties>("listing extensions",
                                                          vk.EnumerateInstanceExtensionProperties, nullptr);
    std::vector<const char*> names;
    for (const std::string& name : options.surface_extensions) {
        if (!has_extension(offered, name)) {
            throw Error("no Vulkan driver has " + name + ", which the window needs");
        }
        names.push_back(name.c_str());
    }
    if (options.validate) {
        names.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        names.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    }
    return names;
}

} // namespace

Instance::Instance(const Options& options, PFN_vkGetInstanceProcAddr entry) : log_(options.log) {
    vk_.load(entry);
    if (options.validate) {
        require_validation_layer(vk_);
    }
    const std::vector<const char*> extensions = extensions_for(vk_, options);

    const VkDebugUtilsMessengerCreateInfoEXT messages{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType =
            VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = report,
        .pUserData = &log_};
    const auto synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT checks{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                         .pNext = &messages,
                                         .enabledValidationFeatureCount = 1,
                                         .pEnabledValidationFeatures = &synchronisation};
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .pEngineName = "Diorama",
                                        .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = options.validate ? &checks : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = options.validate ? 1U : 0U,
                                    .ppEnabledLayerNames = &validation_layer,
                                    .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                    .ppEnabledExtensionNames = extensions.data()};
    VkInstance instance = nullptr;
    check(vk_.CreateInstance(&info, nullptr, &instance), "starting");
    vk_.load(entry, instance);
    handle_.reset(instance);

    if (options.validate) {
        VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
        check(vk_.CreateDebugUtilsMessengerEXT(instance, &messages, nullptr, &messenger),
              "starting validation");
        messenger_ = {instance, messenger, vk_.DestroyDebugUtilsMessengerEXT};
    }
    if (options.create_surface) {
        const std::uint64_t surface = options.create_surface(instance);
        if (surface == 0) {
            throw Error("the window gave no Vulkan surface");
        }
        surface_ = {instance, std::bit_cast<VkSurfaceKHR>(surface), vk_.DestroySurfaceKHR};
    }
}

} // namespace diorama::internal::vulkan
