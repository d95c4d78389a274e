#include "support/errors.hpp"
#include "support/numbered.hpp"
#include "vulkan/shim.hpp"

#include <diorama/draw/effect.hpp>
#include <diorama/draw/light.hpp>
#include <diorama/draw/sprite_chunk.hpp>

#include <set>

// The software device has one kind of memory, which is everything at once. Here it passes for a graphics card
// with several, and with the least limits that Vulkan allows.
namespace diorama::test {
namespace {

enum Kind : std::uint8_t { host, own, needs_flushing, coherent, cached };

constexpr VkMemoryPropertyFlags visible = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
constexpr std::array<VkMemoryType, 5> kinds{
    {{0, 1},
     {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0},
     {visible | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 1},
     {visible | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT, 1},
     {visible | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 1}}};

struct Pretence {
    Shim shim;
    bool own_memory_is_full = false;
    std::map<VkDeviceMemory, Kind> kind_of;
    std::set<Kind> mapped;
    std::set<Kind> under_images;
    std::set<Kind> under_geometry; ///< Storage buffers, but for that of the uniform blocks.
    std::map<VkBuffer, VkBufferUsageFlags> usage_of;
};

Pretence* card = nullptr;

void describe(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
    card->shim.real.GetPhysicalDeviceProperties(device, properties);
    properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    VkPhysicalDeviceLimits& limits = properties->limits;
    limits.maxImageDimension2D = limits.maxFramebufferWidth = limits.maxFramebufferHeight = 4096;
    limits.maxViewportDimensions[0] = limits.maxViewportDimensions[1] = 4096;
    limits.minUniformBufferOffsetAlignment = 256;
}

void describe_memory(VkPhysicalDevice /*device*/, VkPhysicalDeviceMemoryProperties* memory) {
    *memory = {.memoryTypeCount = kinds.size(),
               .memoryHeapCount = 2,
               .memoryHeaps = {{1 << 30, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}, {1 << 30, 0}}};
    std::ranges::copy(kinds, memory->memoryTypes);
}

VkResult make_buffer(VkDevice device, const VkBufferCreateInfo* info, const VkAllocationCallbacks* heap,
                     VkBuffer* buffer) {
    const VkResult result = card->shim.real.CreateBuffer(device, info, heap, buffer);
    card->usage_of[*buffer] = info->usage;
    return result;
}

void buffer_needs(VkDevice device, VkBuffer buffer, VkMemoryRequirements* needs) {
    card->shim.real.GetBufferMemoryRequirements(device, buffer, needs);
    needs->memoryTypeBits = (1U << kinds.size()) - 1;
}

void image_needs(VkDevice device, VkImage image, VkMemoryRequirements* needs) {
    card->shim.real.GetImageMemoryRequirements(device, image, needs);
    needs->memoryTypeBits = 1U << host | 1U << own;
    needs->alignment = 65536;
}

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* info, const VkAllocationCallbacks* heap,
                  VkDeviceMemory* memory) {
    if (info->memoryTypeIndex == own && card->own_memory_is_full) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    VkMemoryAllocateInfo actual = *info;
    actual.memoryTypeIndex = 0;
    const VkResult result = card->shim.real.AllocateMemory(device, &actual, heap, memory);
    card->kind_of[*memory] = static_cast<Kind>(info->memoryTypeIndex);
    return result;
}

VkResult map(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
             VkMemoryMapFlags flags, void** place) {
    card->mapped.insert(card->kind_of.at(memory));
    return card->shim.real.MapMemory(device, memory, offset, size, flags, place);
}

VkResult bind_buffer(VkDevice device, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset) {
    constexpr VkFlags shaders = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    if ((card->usage_of.at(buffer) & shaders) == VK_BUFFER_USAGE_STORAGE_BUFFER_BIT) {
        card->under_geometry.insert(card->kind_of.at(memory));
    }
    return card->shim.real.BindBufferMemory(device, buffer, memory, offset);
}

VkResult bind_image(VkDevice device, VkImage image, VkDeviceMemory memory, VkDeviceSize offset) {
    EXPECT_EQ(offset % 65536, 0);
    card->under_images.insert(card->kind_of.at(memory));
    return card->shim.real.BindImageMemory(device, image, memory, offset);
}

class Card : public ::testing::Test, protected Pretence {
protected:
    Card() {
        card = this;
        const auto replace = [&](const char* name, auto* call) {
            shim.replacements[name] = reinterpret_cast<PFN_vkVoidFunction>(call);
        };
        replace("vkGetPhysicalDeviceProperties", describe);
        replace("vkGetPhysicalDeviceMemoryProperties", describe_memory);
        replace("vkCreateBuffer", make_buffer);
        replace("vkGetBufferMemoryRequirements", buffer_needs);
        replace("vkGetImageMemoryRequirements", image_needs);
        replace("vkAllocateMemory", allocate);
        replace("vkMapMemory", map);
        replace("vkBindBufferMemory", bind_buffer);
        replace("vkBindImageMemory", bind_image);
        shim.start({.hardware_only = true});
    }

    /// Several frames are under way at once, and each has more sprites than one block of the stream holds.
    void expect_right_pictures() {
        const TextureId small = resources.add_texture(numbered({8, 8}));
        const TextureId large = resources.add_texture(numbered({1030, 4}));
        const SpriteChunk chunk(resources, std::array{Sprite{.texture = small, .position = {10, 10}}});
        Frame frame(resources, {.size = {64, 64}}, {.background = colors::black});
        frame.set_ambient({0.5, 0.5, 0.5});
        for (int turn = 0; turn < 3; ++turn) {
            frame.clear();
            resources.update_texture(small, Image({1, 1}, {255, 0, 0, 255}), turn, 0);
            for (int i = 0; i < 110'000; ++i) {
                frame.draw({.position = {i % 61, i / 2000},
                            .size = Vec2(1, 1),
                            .pivot = {0, 0},
                            .color = {(i + turn) % 7 / 6.0, 0, 1}});
            }
            frame.draw({.texture = large, .position = {turn, 60}, .pivot = {0, 0}});
            frame.draw(chunk);
            frame.add_light({.radius = 40}, Transform{{20 + turn, 20}});
            frame.add_post({Shader::built_in("invert")});
            shim.draw(frame);
        }
        EXPECT_TRUE(same_picture(shim.read({64, 64}), reference(frame), {2}));
        EXPECT_EQ(mapped, (std::set{coherent, cached}));
    }

    Resources resources;
};

TEST_F(Card, KeepsPicturesAndGeometryInItsOwnMemoryAndMapsOnlyWhatNeedsNoFlush) {
    expect_right_pictures();
    EXPECT_EQ(under_images, std::set{own});
    EXPECT_EQ(under_geometry, std::set{own});
}

TEST_F(Card, WhoseOwnMemoryIsFullDrawsFromTheSystems) {
    own_memory_is_full = true;
    expect_right_pictures();
    EXPECT_EQ(under_images, std::set{host});
}

TEST_F(Card, DrawsUpToItsLimitAndNamesItBeyond) {
    Frame frame(resources, {.size = {4096, 2}});
    frame.draw({.texture = resources.add_texture(numbered({4096, 2})), .pivot = {0, 0}});
    EXPECT_TRUE(same_picture(shim.render(frame), numbered({4096, 2})));
    EXPECT_TRUE(fails_with([&] { shim.draw(Frame(resources, {.size = {4097, 2}})); }, {"4097 x 2", "4096"}));
    frame.draw({.texture = resources.add_texture(numbered({4097, 1}))});
    EXPECT_TRUE(fails_with([&] { shim.draw(frame); }, {"4097 x 1", "4096"}));
}

} // namespace
} // namespace diorama::test
