#pragma once

#include "vulkan/instance.hpp"

namespace diorama::internal::vulkan {

/// Texels, as a Picture holds them.
inline constexpr VkFormat texel_format = VK_FORMAT_R8G8B8A8_UNORM;
/// What passes draw into: the order that windows take.
inline constexpr VkFormat color_format = VK_FORMAT_B8G8R8A8_UNORM;
/// Equal depths are settled by the last bits of a float, which a fixed-point format would lose.
inline constexpr VkFormat depth_stencil_format = VK_FORMAT_D32_SFLOAT_S8_UINT;

/// The best device that can do the job, and its one queue.
class Device {
public:
    /// Throws an Error that says what each device lacks.
    Device(const Instance& instance, bool hardware_only);
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    /// Calls one of the vkCreate* functions, and pairs the object with its vkDestroy*.
    template <class Object, class Info>
    Owned<Object> make(VkResult(VKAPI_PTR* create)(VkDevice, const Info*, const VkAllocationCallbacks*,
                                                   Object*),
                       typename Owned<Object>::Destroy destroy, const std::type_identity_t<Info>& info,
                       const char* doing) const {
        Object object = VK_NULL_HANDLE;
        check(create(handle, &info, nullptr, &object), doing);
        return {handle, object, destroy};
    }

    [[nodiscard]] Owned<VkSemaphore> make_semaphore() const;

    [[nodiscard]] const VkPhysicalDeviceLimits& limits() const { return properties.limits; }

    [[nodiscard]] bool is_software() const { return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }

    /// A shader that reads the processor's memory then waits for the bus at every step.
    [[nodiscard]] bool has_own_memory() const {
        return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    }

    /// Halves hold a finished sum of light well enough, but not one that is rounded after each of many terms.
    [[nodiscard]] VkFormat light_format() const {
        return blends_light ? VK_FORMAT_R32G32B32A32_SFLOAT : VK_FORMAT_R16G16B16A16_SFLOAT;
    }

    Api vk;
    VkPhysicalDevice physical = nullptr;
    VkPhysicalDeviceProperties properties{};
    std::uint32_t queue_family = 0;
    std::uint32_t timestamp_bits = 0; ///< 0 when the queue has no clock.
    int viewport_side = 0;            ///< The largest power of two that a picture and its viewport can be.
    /// Light maps are made by blending in one light at a time. That suits a software device, where a loop
    /// over a buffer is many times slower.
    bool blends_light = false;
    VkDevice handle = nullptr;
    VkQueue queue = nullptr;
};

} // namespace diorama::internal::vulkan
