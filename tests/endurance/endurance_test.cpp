#include "endurance/churn.hpp"
#include "support/allocations.hpp"
#include "support/backends.hpp"

#ifdef DIORAMA_HAS_VULKAN
#include "vulkan/shim.hpp"
#endif

#include <malloc.h>

#include <cstdlib>
#include <functional>
#include <map>

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace diorama::test {
namespace {

/// How much of each thing is held.
using Held = std::map<std::string, std::int64_t>;

/// Taken and not given back, by this program and all its libraries.
std::int64_t heap_bytes() {
    if (__sanitizer_get_current_allocated_bytes != nullptr) {
        return static_cast<std::int64_t>(__sanitizer_get_current_allocated_bytes());
    }
    const auto heap = mallinfo2();
    return static_cast<std::int64_t>(heap.uordblks + heap.hblkhd);
}

/// Plays three equal stretches of rounds, of which the first fills the caches. The most that is held in the
/// last must be no more than in the second.
void expect_flat(const std::function<void(const Frame&)>& draw, const std::function<void(Held&)>& measure,
                 int kept_for_each_program = 0) {
    const char* asked = std::getenv("DIORAMA_ROUNDS");
    const int stretch = asked != nullptr ? (std::stoi(asked) + 2) / 3 : 400;
    Churn churn;
    Held now;
    std::array<Held, 3> peaks;
    for (Held& peak : peaks) {
        for (int round = 0; round < stretch; ++round) {
            draw(churn.play());
            now["allocations"] = static_cast<std::int64_t>(allocations_so_far - frees_so_far);
            now["heap bytes"] = heap_bytes();
            now["texture bytes"] = static_cast<std::int64_t>(churn.resources().texture_bytes());
            measure(now);
            for (const auto& [name, amount] : now) {
                peak[name] = std::max(peak[name], amount);
            }
        }
    }
    // Threads and the allocator's own caches make these vary a little, however many the rounds.
    Held wobble{{"allocations", 32}, {"heap bytes", 1 << 20}};
    wobble["allocations"] += std::int64_t{kept_for_each_program} * stretch / Churn::period;
    for (const auto& [name, last] : peaks[2]) {
        fmt::print("{}: at most {}, {} and {} in three stretches of {} rounds\n", name, peaks[0][name],
                   peaks[1][name], last, stretch);
        EXPECT_GT(last, 0) << name;
        EXPECT_LE(last, peaks[1][name] + wobble[name]) << name;
    }
}

TEST(MakingAndFreeing, HoldsNoMoreAsItGoesOnWithTheCpu) {
    Renderer renderer(options_for(Painter::cpu));
    expect_flat([&](const Frame& frame) { renderer.draw(frame); }, [](Held&) {});
}

#ifdef DIORAMA_HAS_VULKAN

Shim* running = nullptr;
std::int64_t page_bytes = 0;

/// Only the pages of textures are viewed as an array.
VkResult note_pages(VkDevice device, const VkImageViewCreateInfo* info, const VkAllocationCallbacks* heap,
                    VkImageView* view) {
    if (info->viewType == VK_IMAGE_VIEW_TYPE_2D_ARRAY) {
        VkMemoryRequirements needs{};
        running->real.GetImageMemoryRequirements(device, info->image, &needs);
        page_bytes = static_cast<std::int64_t>(needs.size);
    }
    ++running->calls["vkCreateImageView"];
    return running->real.CreateImageView(device, info, heap, view);
}

TEST(MakingAndFreeing, HoldsNoMoreAsItGoesOnWithVulkan) {
    Shim shim;
    running = &shim;
    shim.validates = false; // The layer keeps records of its own.
    shim.replacements["vkCreateImageView"] = reinterpret_cast<PFN_vkVoidFunction>(note_pages);
    shim.start();
    // Mesa's software device keeps about ten blocks for each program that it does not find in its disk cache.
    constexpr int kept_by_the_driver = 20;
    expect_flat(
        [&](const Frame& frame) {
            shim.draw(frame);
            shim.backend().finish();
        },
        [&](Held& held) {
            held["bytes of pages"] = page_bytes;
            held["blocks of device memory"] = shim.calls["vkAllocateMemory"] - shim.calls["vkFreeMemory"];
            held["pipelines"] = shim.calls["vkCreateGraphicsPipelines"] - shim.calls["vkDestroyPipeline"];
            for (const char* kind : {"Buffer", "Image", "ImageView", "Framebuffer", "DescriptorPool"}) {
                held[kind] = shim.live(kind);
            }
        },
        kept_by_the_driver);
}

#endif

} // namespace
} // namespace diorama::test
